# The first paper's estimators at several K, side by side, if `alphabet_size` is a list.

COMPARED_SCORES = []

for k in SETTINGS.compared_alphabet_sizes:
    nsb, fixed_beta = FIRST_PAPER[k]
    COMPARED_SCORES.append(target(f"by_alphabet_size/data/scores_k_{k}.csv"))

    rule:
        name:
            f"score_k_{k}"
        input:
            nsb=nsb.gathered,
            fixed_beta=fixed_beta.gathered,
            distributions=[nsb.distribution(entry) for entry in nsb.populations],
        output:
            COMPARED_SCORES[-1],
        resources:
            mem_mb=READS_ESTIMATES["mem_mb"] + max(entry.k for entry in nsb.populations) // 10_000,
            runtime=10,
        params:
            settings={
                "alphabet_size": k,
                "tested": nsb.populations,
                "learned": fixed_beta.populations,
                "nsb": {"nsb": PAPER1.nsb().label},
                "priors": {entry.id: entry.label for entry in PAPER1.fixed_beta(k)},
            },
        script:
            "../scripts/score_alphabet_size.py"


if COMPARED_SCORES:
    COMPARED_FIGURES = {
        name: figure(f"by_alphabet_size/figures/{name}")
        for name in ("nsb_error", "nsb_hit_rate", "fixed_beta_error", "reach")
    }

    rule tabulate_sample_size_needed:
        input:
            COMPARED_SCORES,
        output:
            **table("by_alphabet_size/tables/sample_size_needed"),
        resources:
            **SMALL_JOB,
        script:
            "../scripts/tabulate_sample_size_needed.py"

    rule plot_by_alphabet_size:
        input:
            scores=COMPARED_SCORES,
            reach=rules.tabulate_sample_size_needed.output.csv,
        output:
            **together(**COMPARED_FIGURES),
        resources:
            **SMALL_JOB,
        script:
            "../scripts/plot_by_alphabet_size.py"

    rule by_alphabet_size:
        """The first paper's results at each K, and their comparison."""
        input:
            targets("by_alphabet_size", *map(first_papers_part, SETTINGS.compared_alphabet_sizes)),
