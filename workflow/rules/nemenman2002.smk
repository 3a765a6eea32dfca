# Nemenman, Shafee & Bialek (2002): Figs. 1-4 and Table 1, in the folder {at_k} of each K.


rule plot_typical_distributions:
    input:
        distributions=lambda wildcards: files_for(
            rules.make_distribution.output,
            typical(wildcards.at_k) or populations(wildcards.at_k),
            wildcards.at_k,
        ),
        record=unless_current("plot_typical_distributions"),
    output:
        **figure("<out>/{at_k}/figures/fig1_typical_distributions"),
    log:
        "<out>/logs/plot_typical_distributions/{at_k}.log",
    resources:
        mem_mb=lambda wildcards: memory_for(populations(wildcards.at_k)),
        runtime=10,
    params:
        populations=lambda wildcards: typical(wildcards.at_k) or populations(wildcards.at_k),
        style=STYLE,
    script:
        "../scripts/plot_typical_distributions.py"


rule nemenman2002_fig1:
    input:
        expand(rules.plot_typical_distributions.output, at_k=K_OF),


rule plot_prior_entropy:
    input:
        record=unless_current("plot_prior_entropy"),
    output:
        **figure("<out>/{at_k}/figures/fig2_prior_entropy"),
    log:
        "<out>/logs/plot_prior_entropy/{at_k}.log",
    resources:
        **SMALL_JOB,
    params:
        alphabet_sizes=lambda wildcards: sorted(
            {*PAPER1.prior_alphabet_sizes, K_OF[wildcards.at_k]}
        ),
        style=STYLE,
    script:
        "../scripts/plot_prior_entropy.py"


rule nemenman2002_fig2:
    input:
        expand(rules.plot_prior_entropy.output, at_k=K_OF),


rule plot_fixed_beta_error:
    input:
        estimates=lambda wildcards: estimates_of("fixed_beta", wildcards.at_k),
        record=unless_current("plot_fixed_beta_error"),
    output:
        **figure("<out>/{at_k}/figures/fig3_fixed_beta_error"),
    log:
        "<out>/logs/plot_fixed_beta_error/{at_k}.log",
    resources:
        **READS_ESTIMATES,
    params:
        populations=lambda wildcards: populations(wildcards.at_k, "fixed_beta"),
        labels=PAPER1.labels("fixed_beta"),
        style=STYLE,
    script:
        "../scripts/plot_fixed_beta_error.py"


rule nemenman2002_fig3:
    input:
        expand(rules.plot_fixed_beta_error.output, at_k=K_OF),


rule plot_nsb_error:
    input:
        estimates=lambda wildcards: estimates_of(PAPER1.simulations_of_fig4, wildcards.at_k),
        record=unless_current("plot_nsb_error"),
    output:
        **together(
            linear=figure("<out>/{at_k}/figures/fig4_nsb_error"),
            logarithmic=figure("<out>/{at_k}/figures/fig4_nsb_error_on_log_scale"),
        ),
    log:
        "<out>/logs/plot_nsb_error/{at_k}.log",
    priority: 1
    resources:
        **READS_ESTIMATES,
    params:
        populations=lambda wildcards: populations(wildcards.at_k),
        typical=lambda wildcards: [each.id for each in typical(wildcards.at_k)],
        labels=PAPER1.labels_of_fig4,
        style=STYLE,
    script:
        "../scripts/plot_nsb_error.py"


rule nemenman2002_fig4:
    input:
        expand(rules.plot_nsb_error.output, at_k=K_OF),


rule tabulate_beta_cl:
    input:
        estimates=lambda wildcards: estimates_of("nsb", wildcards.at_k),
        record=unless_current("tabulate_beta_cl"),
    output:
        **table("<out>/{at_k}/tables/table1_beta_cl"),
    log:
        "<out>/logs/tabulate_beta_cl/{at_k}.log",
    priority: 1
    resources:
        **READS_ESTIMATES,
    params:
        populations=lambda wildcards: populations(wildcards.at_k),
    script:
        "../scripts/tabulate_beta_cl.py"


rule nemenman2002_table1:
    input:
        expand(rules.tabulate_beta_cl.output, at_k=K_OF),


rule nemenman2002:
    """The first paper's figures and table, and the data behind them."""
    input:
        rules.nemenman2002_fig1.input,
        rules.nemenman2002_fig2.input,
        rules.nemenman2002_fig3.input,
        rules.nemenman2002_fig4.input,
        rules.nemenman2002_table1.input,
        [file for at_k in K_OF for file in simulated(at_k)],
