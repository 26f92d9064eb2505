"""What a detector's attacks and benign cases are worth when they come in clusters."""

import math
from typing import TypeAlias

import numpy as np

from evidence._inputs import Floats
from evidence.clusters import allowing_for_unseen
from evidence.design import Codes, effective_rows
from evidence.rates import Interval, exact_interval

# Each holds the attacks and then the benign cases. A cluster that holds both has one number in the two.
Clusters: TypeAlias = tuple[Codes, Codes]
Values: TypeAlias = tuple[Floats, Floats]

CLASS_METHOD = (
    "For clusters, each class's count in the formulas above is replaced by its effective size, which is at "
    "most its number of cases, and the shares flagged stay as they are. A case's outcome is its flag at the "
    "threshold, or for AUC its placement (or the difference of its two), and s² is the variance of these. If "
    "the two classes' deviations in the detector's favour, summed by cluster, have a correlation ρ above 0, "
    "both sizes are divided by 1 + ρ. For recall, the benign size is the smaller of those at a and a/2, "
    "sizes are rounded down, a fractional count of attacks is shared between the whole numbers on either "
    "side, and K stands for K to K + 1 times the benign cases over their size. Phi is the correlation of the "
    "two detectors' deviations summed by cluster. Limits for recall and the false-positive rate reach at "
    "least as far as Clopper and Pearson's for 0, or G, of G. With fewer than ln(0.025)/ln(1 − a) benign "
    "clusters, recall's lower limit is 0."
)


def _deviations(values: Floats, clusters: Codes, length: int = 0) -> Floats:
    return np.bincount(clusters, values - values.mean(), length).astype(np.float64)


def _correlation(one: Floats, other: Floats, correction: float = 0.0) -> float:
    """A positive association is first lowered by the `correction`, though not past 0."""
    association, scale = float(one @ other), math.sqrt(float(one @ one) * float(other @ other))
    if association > 0:
        association = max(association - correction, 0)
    # Where every cluster has the same mean, what is left is rounding noise.
    return association / scale if scale > 1e-12 else 0.0


def class_sizes(values: Values, clusters: Clusters, confidence: float) -> tuple[float, float]:
    """The independent attacks, and benign cases, that these are worth. High `values` favour the detector."""
    length = max(int(codes.max()) for codes in clusters) + 1
    classes = list(zip(values, clusters, strict=True))
    # A cluster that flatters the detector on both classes at once moves a figure twice over.
    in_attacks, in_benign = (_deviations(*each, length) for each in classes)
    together = max(_correlation(in_attacks, in_benign), 0)
    attacks, benign = (max(effective_rows(*each, confidence) / (1 + together), 1) for each in classes)
    return attacks, benign


def flag_sizes(flags: Values, clusters: Clusters, confidence: float) -> tuple[float, float]:
    """`class_sizes` at one threshold, from 1 for each case that it flags and 0 for the others."""
    return class_sizes((flags[0], 1 - flags[1]), clusters, confidence)


def exact_rates(flags: Values, clusters: Clusters, confidence: float = 0.95) -> tuple[Interval, Interval]:
    """Clopper and Pearson's limits for recall and for the false-positive rate, at the effective sizes."""
    found = []
    for flagged, codes, size in zip(flags, clusters, flag_sizes(flags, clusters, confidence), strict=True):
        rate = float(flagged.mean())
        _, low, high = exact_interval(np.asarray(rate * size), np.asarray(size), confidence)
        found.append(allowing_for_unseen(Interval(rate, low, high), codes, confidence))
    return found[0], found[1]


def cluster_phi(first: Floats, second: Floats, clusters: Codes, confidence: float) -> float:
    """The correlation of two detectors' rates on one class, with Newcombe's correction of half a case."""
    one, other = (len(clusters) / effective_rows(flags, clusters, confidence) for flags in (first, second))
    return _correlation(_deviations(first, clusters), _deviations(second, clusters), one * other / 2)
