"""Where a figure or table belongs and what it is called, on the page and in Snakemake's report.

Both follow from its stem: its path in the results folder, without a suffix.
"""

import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple


class Section(NamedTuple):
    """The figures and tables of one folder of the results."""

    id: str
    title: str
    introduction: str = ""
    paper: str = ""  # the title of the paper that it replicates
    address: str = ""  # where to find that


# The papers' own, in their order. Nothing else carries a number or stands on the first page.
IN_THE_PAPERS = (
    "nemenman2002/figures/fig1_typical_distributions",
    "nemenman2002/figures/fig2_prior_entropy",
    "nemenman2002/figures/fig3_fixed_beta_error",
    "nemenman2002/figures/fig4_nsb_error",
    "nemenman2002/tables/table1_beta_cl",
    "decampos2011/figures/fig1_coverage_and_fitness",
    "decampos2011/figures/fig2_epsilon",
    "decampos2011/figures/fig3_fitness_by_coverage",
    "decampos2011/figures/fig4_strength_by_sample_size",
    "decampos2011/figures/fig5_strength",
    "decampos2011/figures/fig6_weakened_priors",
    "decampos2011/tables/table1_max_strength",
)

_SECTIONS = [
    Section(
        "nemenman2002",
        "Nemenman, Shafee & Bialek (2002)",
        "A Dirichlet prior with a fixed β all but fixes the entropy. Mixing such priors so as to "
        "be flat in entropy gives the NSB estimator. K is the number of categories, N the number "
        "of draws in a sample, and a replicate is one more independent sample.",
        "Entropy and Inference, Revisited",
        "https://arxiv.org/abs/physics/0108025",
    ),
    Section(
        "decampos2011",
        "de Campos & Benavoli (2011)",
        "As categories are added, the usual priors beat the observed frequencies (the MLE) on ever "
        "less of the simplex, which is the set of all distributions. The paper measures this on "
        "an ε-set: the simplex shrunk by the factor 1 - ε about its centre. Its coverage is its "
        "share of the simplex, k is the number of categories, and s is the prior's strength.",
        "Inference with Multinomial Data: Why to Weaken the Prior Strength",
        "https://dblp.org/search?q=Inference+with+Multinomial+Data+Why+to+Weaken+the+Prior+Strength",
    ),
    Section("extensions", "Beyond the papers"),
    Section(
        "by_alphabet_size",
        "Several K side by side",
        "The first paper's estimators with one curve for each number of categories, and then its "
        "figures at each further K. The verdicts are at its own K = 1,000.",
    ),
    Section("study", "Estimator study"),
    Section("datasets", "Datasets"),
]
SECTIONS = {section.id: section for section in _SECTIONS}
_SPELLINGS = {
    "auto strength": "strength chosen by the evidence",
    "strength by criterion": "safe strength by criterion",
    "strength by prior mean": "safe strength by prior mean",
    "beta cl spread": "spread of β at the evidence's peak",
    "beta cl": "β at the evidence's peak",
    "beta": "β",
    "epsilon": "contamination ε",
    "max": "largest",
    "nsb": "NSB",
    "rms": "RMS",
}


def items_among(results: Path, files: Iterable[str]) -> dict[str, list[str]]:
    """The files of each figure and table, by its stem and in their order.

    >>> items_among(Path("r"), ["r/a/x.png", "r/a/data.csv", "r/a/x.csv"])
    {'a/x': ['r/a/x.png', 'r/a/x.csv']}
    """
    by_stem: dict[str, list[str]] = {}
    for file in dict.fromkeys(files):
        stem = Path(file).relative_to(results).with_suffix("").as_posix()
        by_stem.setdefault(stem, []).append(file)
    is_shown = re.compile(r".*\.(png|tex)").fullmatch
    return {stem: own for stem, own in by_stem.items() if any(map(is_shown, own))}


def target_name(stem: str) -> str:
    """The name under which Snakemake builds a figure or table.

    >>> target_name("extensions/figures/rank_laws"), target_name("datasets/a-1/ranks")
    ('extensions_rank_laws', 'datasets_a_1_ranks')
    """
    return re.sub(r"/(figures|tables)/(?=\w+$)|\W", "_", stem)


def section_of(stem: str) -> Section:
    """The section of a stem's first folder. A paper's section has only the paper's own items.

    >>> section_of("nemenman2002/fig4_more").title, section_of("my_study/figures/bias").title
    ('Beyond the papers', 'My study')
    """
    folder = stem.partition("/")[0]
    section = SECTIONS.get(folder, Section(f"more-{folder}", title_of(folder)))
    return SECTIONS["extensions"] if section.paper and stem not in IN_THE_PAPERS else section


def dataset_of(stem: str) -> str | None:
    """The folder of the dataset that a stem belongs to, if any."""
    return stem.split("/")[1] if stem.startswith("datasets/") else None


def group_of(stem: str) -> str:
    """The subfolder of its part that a stem lies in, or blank. figures/ and tables/ do not count.

    >>> [group_of(stem) for stem in ("a/figures/x", "a/k_10/tables/x", "datasets/figures/x")]
    ['', 'a/k_10', 'datasets/figures']
    """
    part, *folders, _ = stem.split("/")
    if folders and (part == "datasets" or folders[0] not in ("figures", "tables")):
        return f"{part}/{folders[0]}"
    return ""


def title_of(stem: str) -> str:
    """A heading, from the file's name.

    >>> [title_of(stem) for stem in (IN_THE_PAPERS[3], "a/table1_max_strength", "a/k_1000")]
    ['Fig. 4. NSB error', 'Largest strength', 'K = 1,000']
    """
    words, prefix = PurePosixPath(stem).name.replace("_", " "), ""
    if numbered := re.match(r"(fig|table)(\d+) ", words):
        words = words[numbered.end() :]
        if stem in IN_THE_PAPERS:
            prefix = f"{'Fig.' if numbered[1] == 'fig' else 'Table'} {numbered[2]}. "
    words = re.sub(r"^k (\d+)$", lambda k: f"K = {int(k[1]):,}", words.removeprefix("estimators "))
    words = re.sub(rf"\b({'|'.join(_SPELLINGS)})\b", lambda word: _SPELLINGS[word[0]], words)
    return prefix + re.sub("^[a-z]", lambda letter: letter[0].upper(), words)
