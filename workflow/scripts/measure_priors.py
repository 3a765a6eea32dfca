from undersampled.io.csvfiles import write_csv
from undersampled.pipeline.jobs import start
from undersampled.studies.decampos2011 import limits

settings = start(snakemake)
write_csv(limits.by_prior(**settings), snakemake.output[0])
