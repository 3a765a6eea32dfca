from undersampled.io.csvfiles import write_csv
from undersampled.io.typeset import save_table
from undersampled.pipeline.jobs import files_of, start
from undersampled.studies.extensions import criteria, prior_means

settings = start(snakemake)
data = criteria.tabulate(**settings["criteria"])
save_table(data, *criteria.show(data), files_of(snakemake.output, "criteria"))
write_csv(prior_means.tabulate(**settings["means"]), snakemake.output.means)
