from undersampled.io.csvfiles import read_csv
from undersampled.pipeline.jobs import files_of, job
from undersampled.plotting.panels import save_figure
from undersampled.studies.comparison import error_map
from undersampled.studies.comparison.figures import draw_headline, draw_score

with job(snakemake) as settings:
    scores, sweep = read_csv(snakemake.input.scores), settings["sweep"]
    save_figure(*draw_headline(scores, sweep), files_of(snakemake.output, "headline"))
    save_figure(*draw_score(scores, "hit_rate", sweep), files_of(snakemake.output, "hit_rate"))
    if sweep.map:
        save_figure(*error_map.draw(scores, sweep, sweep.map), files_of(snakemake.output, "map"))
