from undersampled.io.csvfiles import read_csv
from undersampled.io.typeset import save_table
from undersampled.pipeline.jobs import start
from undersampled.studies.nemenman2002.beta_cl import CAPTION, show, tabulate

settings = start(snakemake)
data = tabulate(read_csv(snakemake.input[0]), **settings)
save_table(data, show(data), CAPTION, snakemake.output)
