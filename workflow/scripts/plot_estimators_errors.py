from undersampled.io.csvfiles import read_csv
from undersampled.pipeline.jobs import files_of, job
from undersampled.plotting.panels import save_figure
from undersampled.studies.comparison.figures import draw_score

with job(snakemake) as settings:
    scores, sweep = read_csv(snakemake.input.scores), settings["sweep"]
    for name in ("bias", "rms_error"):
        save_figure(*draw_score(scores, name, sweep), files_of(snakemake.output, name))
