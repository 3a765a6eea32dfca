"""Headings that say what a row or column holds. All are compared in the form that `key` gives."""

import re

_NAMES = re.compile(
    r"(sample|site|plot|station|quadrat|transect|subject|patient|group|library|cell|neuron|trial"
    r"|document|otu|asv|feature|tax|taxon|species|gene|clone|clonotype|category|symbol|word|token"
    r"|label|item|row)s?(id|name|no|nr|num|number|code)?s?|ids?|names?|index|unnamed0"
)
_COUNTS = re.compile(r"(count|freq|frequency|abundance|read|occurrence)s?|n|number")
_TOTALS = re.compile(
    r"(grand|row|col|column)?(total|sum)s?(count|read|abundance)?s?|all|overall"
    r"|gesamt(ergebnis|summe)?|summe|somme|totalg[eé]n[eé]ral|totale(complessivo)?|(eind)?totaal"
)
_MEASUREMENTS = re.compile(
    r"year|month|day|date|time|age|rep|replicate|block|batch|depth|elevation|altitude|area|ph"
    r"|temp|temperature|lat|latitude|lon|long|longitude|start|end|length|rank|richness|numotus"
    r"|(day|week|month|year)s.*|timepoint|visit|weight|height|bmi|dose|jahr|monat|höhe|tiefe"
    r"|treatment|mean|average|subtotal.*|total.+|.+total"
)


def key(heading: str) -> str:
    """The heading without case, spaces and punctuation: '#OTU ID' is 'otuid'."""
    return re.sub(r"[\W_]+", "", heading).casefold()


def heads_names(heading: str) -> bool:
    """Whether it stands above the names of samples or categories, as a blank corner does."""
    return not heading.strip("# ") or bool(_NAMES.fullmatch(key(heading)))


def heads_counts(heading: str) -> bool:
    """Whether it stands above counts."""
    return bool(_COUNTS.fullmatch(key(heading)))


def heads_totals(heading: str) -> bool:
    """Whether it names a sum."""
    return bool(_TOTALS.fullmatch(key(heading)))


def heads_taxon(heading: str) -> bool:
    """Whether it is a lineage as QIIME 2 writes it, such as 'k__Bacteria;p__Firmicutes'."""
    return bool(re.match(r"([a-z]|D_0)__|Unassigned", heading))


def heads_measurements(heading: str) -> bool:
    """Whether it usually names numbers that are not counts."""
    return bool(_MEASUREMENTS.fullmatch(key(heading)))
