from undersampled.pipeline.jobs import start
from undersampled.plotting.panels import save_figure
from undersampled.studies.extensions.simplex_regions import draw, tabulate

settings = start(snakemake)
data = tabulate(**settings)
save_figure(draw(data), data, snakemake.output)
