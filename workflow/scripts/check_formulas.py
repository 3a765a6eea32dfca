from undersampled.io.csvfiles import write_csv
from undersampled.pipeline.jobs import start
from undersampled.studies.claims.measurements import formulas

settings = start(snakemake)
for name, table in formulas.check(settings["seed"]).items():
    write_csv(table, snakemake.output[name])
