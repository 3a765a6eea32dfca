from undersampled.pipeline.jobs import start
from undersampled.plotting.panels import save_figure
from undersampled.studies.decampos2011 import figures, limits

settings = start(snakemake)
data = limits.by_sample_size(**settings)
save_figure(figures.draw_strength_by_sample_size(data), data, snakemake.output)
