# The pages. Each shows the figures and tables among its input, in their order.


report: "../report/overview.rst"


CAPTIONS = sorted(map(str, ROOT.glob("workflow/report/*.rst")))
OPTIONAL = {"study": rules.study, "measures": rules.measures, "datasets": rules.datasets}
ASKED_FOR = [file for part in OPTIONAL if SETTINGS.asks_for(part) for file in OPTIONAL[part].input]


rule write_page:
    input:
        results=[*rules.extensions.input, *rules.papers.input, *rules.claims.input],
        captions=CAPTIONS,
        readme=str(ROOT / "results" / "README.md"),
        record=unless_current("write_page"),
    output:
        index="<out>/index.html",
        additions="<out>/additions.html",
        evidence="<out>/evidence.html",
        readme="<out>/README.html",
    log:
        "<out>/logs/write_page.log",
    priority: 1
    resources:
        **SMALL_JOB,
    params:
        run=RUN
        | {"config": {key: RUN["config"][key] for key in RUN["config"] if key not in OPTIONAL}},
    script:
        "../scripts/write_page.py"


# The target of each optional part asks for its page, which shows the rest of that target.
rule write_page_of_part:
    input:
        results=lambda wildcards: [
            file for file in OPTIONAL[wildcards.optional].input if not file.endswith(".html")
        ],
        captions=CAPTIONS,
        record=unless_current("write_page_of_part"),
    output:
        "<out>/{optional}.html",
    log:
        "<out>/logs/write_page_of_part/{optional}.log",
    wildcard_constraints:
        optional="|".join(OPTIONAL),
    resources:
        **SMALL_JOB,
    params:
        levels=lambda wildcards: {
            folder: entry.level
            for folder, entry in DATASETS.items()
            if wildcards.optional == "datasets"
        },
    script:
        "../scripts/write_page_of_part.py"
