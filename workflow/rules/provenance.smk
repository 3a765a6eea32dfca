# Record what made the results. It covers every target that is registered before this file.


rule record_provenance:
    input:
        targets(),
    output:
        target("provenance.json"),
    resources:
        **SMALL_JOB,
    params:
        settings=RUN,
    script:
        "../scripts/record_provenance.py"
