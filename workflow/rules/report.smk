# The page that presents the run. It shows every figure and table that any rule file registers.

from undersampled.pipeline.digests import versions


report: "../report/overview.rst"


def page_settings(wildcards):
    config = SETTINGS.model_dump(mode="json")
    return {"shown": SHOWN, "config": config, "versions": versions()}


rule write_page:
    input:
        results=targets(),
        captions=lambda _: sorted({caption_of(item["stem"]) for item in SHOWN}),
    output:
        target("index.html"),
    resources:
        **SMALL_JOB,
    params:
        settings=page_settings,
    script:
        "../scripts/write_page.py"
