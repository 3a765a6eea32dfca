import pandas as pd

from undersampled.io.csvfiles import read_csv
from undersampled.io.typeset import save_table
from undersampled.pipeline.jobs import start
from undersampled.studies.by_alphabet_size.scores import CAPTION, reach, show

start(snakemake)
data = reach(pd.concat(map(read_csv, snakemake.input), ignore_index=True))
save_table(data, show(data), CAPTION, snakemake.output)
