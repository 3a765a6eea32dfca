"""Entropy and Dirichlet priors from too few samples."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from undersampled.counts.fingerprint import Fingerprint
from undersampled.estimators.registry import METHODS
from undersampled.measures.entropy import EntropyEstimate, entropy
from undersampled.measures.prior_entropy import prior_entropy

if TYPE_CHECKING:
    from undersampled import dominance
    from undersampled.dominance.probabilities import probabilities
    from undersampled.io.read import read_counts

__all__ = [
    "METHODS",
    "EntropyEstimate",
    "Fingerprint",
    "dominance",
    "entropy",
    "prior_entropy",
    "probabilities",
    "read_counts",
]

# These load on first use, which keeps `import undersampled` quick.
_MODULE_OF = {
    "probabilities": "dominance.probabilities",
    "read_counts": "io.read",
}


def __getattr__(name: str) -> Any:
    if name == "dominance":
        return import_module("undersampled.dominance")
    if name in _MODULE_OF:
        return getattr(import_module(f"undersampled.{_MODULE_OF[name]}"), name)
    raise AttributeError(f"module 'undersampled' has no attribute {name!r}")
