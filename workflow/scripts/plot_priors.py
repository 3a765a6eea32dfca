from undersampled.io.csvfiles import read_csv
from undersampled.pipeline.jobs import start
from undersampled.plotting.panels import save_figure
from undersampled.studies.decampos2011.figures import draw_priors

settings = start(snakemake)
weakened, measures = (settings[key] for key in ("weakened", "measures"))
priors = read_csv(snakemake.input[0])
data = priors.loc[priors["weakened"] == weakened, ["prior", "formula", "k", *measures]]
save_figure(draw_priors(data, measures), data, snakemake.output)
