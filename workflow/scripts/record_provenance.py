import json
from pathlib import Path

from undersampled.pipeline.jobs import start
from undersampled.pipeline.provenance import record

settings = start(snakemake)
path = Path(snakemake.output[0])
provenance = record(path.parent, snakemake.input, **settings)
path.write_text(json.dumps(provenance, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
