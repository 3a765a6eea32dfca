from undersampled.io.csvfiles import write_csv
from undersampled.pipeline.jobs import start
from undersampled.pipeline.simulation import samples

settings = start(snakemake)
write_csv(samples.tabulate(**settings), snakemake.output[0])
