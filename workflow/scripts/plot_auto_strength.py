from undersampled.io.csvfiles import read_csv
from undersampled.pipeline.jobs import start
from undersampled.plotting.panels import save_figure
from undersampled.studies.extensions.auto_strength import draw

start(snakemake)
data = read_csv(snakemake.input[0])
save_figure(draw(data), data, snakemake.output)
