import pandas as pd

from undersampled.io.csvfiles import read_csv, write_csv
from undersampled.pipeline.jobs import start

start(snakemake)
# Sorted, so that the file is the same however the replicates were split into chunks.
order = ["distribution", "estimator", "redrawn", "n", "replicate"]
write_csv(pd.concat(map(read_csv, snakemake.input)).sort_values(order), snakemake.output[0])
