# The page that presents the run. It shows every figure and table that any rule file registers.


report: "../report/overview.rst"


rule write_page:
    input:
        results=targets(),
        captions=lambda _: sorted({caption_of(item["stem"]) for item in SHOWN}),
        readme=str(ROOT / "results" / "README.md"),
    output:
        index=target("index.html"),
        evidence=target("evidence.html"),
        readme=target("README.html"),
    resources:
        **SMALL_JOB,
    params:
        settings={"shown": SHOWN, "run": RUN},
    script:
        "../scripts/write_page.py"
