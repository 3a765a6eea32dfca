from undersampled.io.typeset import save_table
from undersampled.pipeline.jobs import start
from undersampled.studies.decampos2011 import limits

settings = start(snakemake)
data = limits.with_printed(limits.by_sample_size(**settings))
save_table(data, *limits.show(data), snakemake.output)
