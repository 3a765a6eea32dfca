from pathlib import Path

from undersampled.pipeline.jobs import start
from undersampled.studies.report.page import render

settings = start(snakemake)
path = Path(snakemake.output[0])
captions = Path(snakemake.input.captions[0]).parent
page = render(path.parent, captions, snakemake.input.results, **settings)
path.write_text(page, encoding="utf-8")
