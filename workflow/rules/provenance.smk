# Record what made the results. It covers every target that is registered before this file.

from undersampled.pipeline import provenance


rule record_provenance:
    input:
        targets(),
    output:
        target("provenance.json"),
    resources:
        **SMALL_JOB,
    params:
        settings={"config": SETTINGS.model_dump(mode="json"), "versions": versions()},
    script:
        "../scripts/record_provenance.py"


onsuccess:
    if left := provenance.leftovers(Path(RESULTS), targets()):
        heading = "Left over from an earlier config, and not deleted:"
        logger.warning("\n    ".join([heading, *map(str, left)]))
