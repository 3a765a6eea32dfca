from undersampled.io.csvfiles import read_csv
from undersampled.pipeline.jobs import start
from undersampled.plotting.panels import save_figure
from undersampled.studies.nemenman2002.errors import draw_nsb, tabulate_nsb

settings = start(snakemake)
data = tabulate_nsb(read_csv(snakemake.input[0]), **settings)
save_figure(draw_nsb(data), data, snakemake.output)
