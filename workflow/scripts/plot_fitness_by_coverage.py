from undersampled.pipeline.jobs import start
from undersampled.plotting.panels import save_figure
from undersampled.studies.decampos2011 import figures, limits

settings = start(snakemake)
data = limits.fitness_by_coverage(**settings)
save_figure(figures.draw_fitness_by_coverage(data), data, snakemake.output)
