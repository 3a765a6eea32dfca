from undersampled.io.csvfiles import read_csv
from undersampled.pipeline.jobs import start
from undersampled.plotting.panels import save_figure
from undersampled.studies.decampos2011.figures import draw_limits

settings = start(snakemake)
quantity = settings["quantity"]
data = read_csv(snakemake.input[0])[["constant", "at", "k", quantity]]
save_figure(draw_limits(data, quantity), data, snakemake.output)
