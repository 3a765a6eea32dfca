from undersampled.io.csvfiles import read_csv
from undersampled.io.typeset import save_table
from undersampled.pipeline.jobs import files_of, start
from undersampled.studies.comparison import score_tables
from undersampled.studies.comparison.scores import score

settings = start(snakemake)
scores = score(read_csv(snakemake.input[0]), **settings)
files = files_of(snakemake.output, "scores")
save_table(scores, *score_tables.show_by_size(scores), files)

summary = score_tables.summarise(scores)
files = files_of(snakemake.output, "summary")
save_table(summary, score_tables.show_summary(summary), score_tables.SUMMARY_CAPTION, files)
