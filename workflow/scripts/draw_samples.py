from undersampled.io.csvfiles import read_last_column, write_csv
from undersampled.pipeline.jobs import job
from undersampled.pipeline.simulation.samples import draw

with job(snakemake) as settings:
    probabilities = read_last_column(snakemake.input.distribution)
    samples, truths = draw(probabilities, snakemake.wildcards.chunk, **settings)
    write_csv(samples, snakemake.output.samples)
    write_csv(truths, snakemake.output.truths)
