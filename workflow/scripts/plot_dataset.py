from undersampled.io.csvfiles import read_csv
from undersampled.pipeline.jobs import files_of, start
from undersampled.plotting.estimates import estimates_figure
from undersampled.plotting.panels import save_pictures
from undersampled.studies.datasets import figures
from undersampled.studies.datasets.curves import spanning

settings = start(snakemake)
level = settings["level"]
data = {name: read_csv(file) for name, file in snakemake.input.items()}
shown = data["estimates"][data["estimates"]["sample"].isin(data["subsamples"]["sample"])]
for name, figure in {
    "estimates": estimates_figure(data["estimates"].to_dict("list"), level),
    "subsamples": figures.draw_subsamples(data["subsamples"], level),
    "alphabet_size": figures.draw_alphabet_sizes(data["alphabet_size"], level),
    "ranks": figures.draw_ranks(data["ranks"], spanning(shown, figures.MOST_COLOURED)),
}.items():
    save_pictures(figure, files_of(snakemake.output, name))
