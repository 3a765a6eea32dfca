# Nemenman, Shafee & Bialek (2002): Figs. 1-4 and Table 1, at each K.


def typical_among(populations):
    return [entry for entry in populations if entry.family == "dirichlet" and not entry.empty_bins]


TESTED, LEARNED = NSB.populations, FIXED_BETA.populations
TYPICAL = typical_among(TESTED)
READS_ESTIMATES = {"mem_mb": 500 + SETTINGS.replicates // 20, "runtime": 10}

for k, (nsb, fixed_beta) in FIRST_PAPER.items():
    part, at_k = first_papers_part(k), "" if k == MAIN_K else f"_k_{k}"
    tested, typical = nsb.populations, typical_among(nsb.populations)

    rule:
        name:
            f"plot_typical_distributions{at_k}"
        input:
            [nsb.distribution(entry) for entry in typical or tested],
        output:
            **figure(f"{part}/figures/fig1_typical_distributions"),
        resources:
            mem_mb=500 + max(entry.k for entry in tested) // 10_000,
            runtime=10,
        params:
            settings={"populations": typical or tested},
        script:
            "../scripts/plot_typical_distributions.py"

    rule:
        name:
            f"plot_prior_entropy{at_k}"
        output:
            **figure(f"{part}/figures/fig2_prior_entropy"),
        resources:
            **SMALL_JOB,
        params:
            settings={"alphabet_sizes": sorted({*PAPER1.prior_alphabet_sizes, k})},
        script:
            "../scripts/plot_prior_entropy.py"

    rule:
        name:
            f"plot_fixed_beta_error{at_k}"
        input:
            fixed_beta.gathered,
        output:
            **figure(f"{part}/figures/fig3_fixed_beta_error"),
        resources:
            **READS_ESTIMATES,
        params:
            settings={
                "populations": fixed_beta.populations,
                "labels": {entry.id: entry.label for entry in PAPER1.fixed_beta(k)},
            },
        script:
            "../scripts/plot_fixed_beta_error.py"

    rule:
        name:
            f"plot_nsb_error{at_k}"
        input:
            nsb.gathered,
        output:
            **together(
                linear=figure(f"{part}/figures/fig4_nsb_error"),
                logarithmic=figure(f"{part}/figures/fig4_nsb_error_on_log_scale"),
            ),
        resources:
            **READS_ESTIMATES,
        params:
            settings={
                "populations": tested,
                "typical": [entry.id for entry in typical],
                "prior": PAPER1.nsb().label,
            },
        script:
            "../scripts/plot_nsb_error.py"

    rule:
        name:
            f"tabulate_beta_cl{at_k}"
        input:
            nsb.gathered,
        output:
            **table(f"{part}/tables/table1_beta_cl"),
        resources:
            **READS_ESTIMATES,
        params:
            settings={"populations": tested},
        script:
            "../scripts/tabulate_beta_cl.py"
