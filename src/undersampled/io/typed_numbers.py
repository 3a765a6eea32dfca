"""Numbers as people type them, on the command line and in the config."""

import math
import re
from decimal import Decimal

_POWER = re.compile(r"(\d+)\s*(?:\^|\*\*)\s*(\d+)")
_DECIMAL = re.compile(r"\d+(\.\d*)?(e\+?\d+)?")
_GROUPED = re.compile(r"\d{1,3}([,_ ]\d{3})+")
_BASES = {"e": None, "nats": None, "bits": 2.0, "dits": 10.0}


def whole_number(text: str) -> float:
    """A size as people type it. The result is an exact int, or infinity.

    >>> [whole_number(text) for text in ("1000", "1,000", "1e3", "10^3", "inf")]
    [1000, 1000, 1000, 1000, inf]
    """
    text = str(text).strip().lower()
    if text in ("inf", "infinite", "infinity"):
        return math.inf
    if power := _POWER.fullmatch(text):
        base, exponent = map(int, power.groups())
        if exponent * math.log2(max(base, 1)) >= 1024:
            raise ValueError(f"{text} is too large")
        return int(base**exponent)
    if _GROUPED.fullmatch(text):
        return int(re.sub(r"\D", "", text))
    if _DECIMAL.fullmatch(text) and not re.fullmatch(r"\d{1,3}\.\d{3}", text):  # 1.000: 1 or 1000?
        if math.isinf(float(text)):
            raise ValueError(f"{text} is too large")
        if Decimal(text) == int(Decimal(text)):
            return int(Decimal(text))
    raise ValueError(f"{text!r} is not a whole number such as 1000, 1e9, 2^64 or inf")


def logarithm_base(text: str) -> float | None:
    """A number or a unit's name. None stands for e, as in the library."""
    name = str(text).strip().lower()
    try:
        return _BASES[name] if name in _BASES else float(name)
    except ValueError:
        raise ValueError(f"{text!r} is neither a number nor one of {', '.join(_BASES)}") from None
