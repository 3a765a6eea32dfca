from undersampled.io.csvfiles import read_csv, write_csv
from undersampled.pipeline.jobs import start
from undersampled.studies.claims.measurements.simulations import summarise

settings = start(snakemake)
files = dict(snakemake.input.items())
nsb, fixed_beta = read_csv(files.pop("nsb")), read_csv(files.pop("fixed_beta"))
samples = {name: map(read_csv, chunks) for name, chunks in files.items()}
statistics, draws = summarise(nsb, fixed_beta, samples, **settings)
write_csv(statistics, snakemake.output.estimators)
write_csv(draws, snakemake.output.printed_draws)
