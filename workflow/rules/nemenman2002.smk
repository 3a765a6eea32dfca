# Nemenman, Shafee & Bialek (2002): Figs. 1-4 and Table 1.

TESTED, LEARNED = NSB.populations, FIXED_BETA.populations
TYPICAL = [entry for entry in TESTED if entry.family == "dirichlet" and not entry.empty_bins]
READS_ESTIMATES = {"mem_mb": 500 + SETTINGS.replicates // 20, "runtime": 10}


rule plot_typical_distributions:
    input:
        [NSB.distribution(entry) for entry in TYPICAL or TESTED],
    output:
        **figure("nemenman2002/figures/fig1_typical_distributions"),
    resources:
        mem_mb=500 + max(entry.k for entry in TESTED) // 10_000,
        runtime=10,
    params:
        settings={"populations": TYPICAL or TESTED},
    script:
        "../scripts/plot_typical_distributions.py"


rule plot_prior_entropy:
    output:
        **figure("nemenman2002/figures/fig2_prior_entropy"),
    resources:
        **SMALL_JOB,
    params:
        settings={"alphabet_sizes": sorted({*PAPER1.prior_alphabet_sizes, SETTINGS.alphabet_size})},
    script:
        "../scripts/plot_prior_entropy.py"


rule plot_fixed_beta_error:
    input:
        FIXED_BETA.gathered,
    output:
        **figure("nemenman2002/figures/fig3_fixed_beta_error"),
    resources:
        **READS_ESTIMATES,
    params:
        settings={
            "populations": LEARNED,
            "labels": {
                entry.id: entry.label for entry in PAPER1.fixed_beta(SETTINGS.alphabet_size)
            },
        },
    script:
        "../scripts/plot_fixed_beta_error.py"


rule plot_nsb_error:
    input:
        NSB.gathered,
    output:
        **figure("nemenman2002/figures/fig4_nsb_error"),
    resources:
        **READS_ESTIMATES,
    params:
        settings={
            "populations": TESTED,
            "typical": [entry.id for entry in TYPICAL],
            "prior": PAPER1.nsb().label,
        },
    script:
        "../scripts/plot_nsb_error.py"


rule tabulate_beta_cl:
    input:
        NSB.gathered,
    output:
        **table("nemenman2002/tables/table1_beta_cl"),
    resources:
        **READS_ESTIMATES,
    params:
        settings={"populations": TESTED},
    script:
        "../scripts/tabulate_beta_cl.py"
