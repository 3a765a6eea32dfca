from pathlib import Path

from undersampled.pipeline.jobs import start
from undersampled.studies.report import page

settings = start(snakemake)
results = Path(snakemake.output.index).parent
captions = Path(snakemake.input.captions[0]).parent
pages = {
    "index": page.render(results, captions, snakemake.input.results, **settings),
    "evidence": page.render_evidence(results),
    "readme": page.render_readme(Path(snakemake.input.readme)),
}
for name, html in pages.items():
    Path(snakemake.output[name]).write_text(html, encoding="utf-8")
