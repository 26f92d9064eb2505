"""How trials are grouped, and how many independent trials they are worth."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from evidence._inputs import Floats, same_length, tail
from evidence.distributions import normal_quantile, t_quantile

Codes: TypeAlias = NDArray[np.integer[Any]]
Labels: TypeAlias = Iterable[Hashable]
Size = TypeVar("Size", float, Floats)

# A grouping with fewer values than this may be a fixed list, and no sample from a larger one.
FEW_CLUSTERS = 8

SIZE_METHOD = (
    "The effective size is (s² + w/G) / (V + w/G²) × (z/t)², and at least G. Over clusters of sizes n, G is "
    "(Σn)²/Σn² and K is (Σn²)²/Σn⁴. The variance of one trial, s², is p(1 − p) for a rate and "
    "mean(|d|) − mean(d)² for changes d. V is the cluster jackknife's variance, (1 − mean h) Σ(e/(1 − h))² / "
    "(Σn)², and at least that of independent trials: e is a cluster's summed deviation from its stratum's "
    "mean, and its leverage h is its share of the stratum (with no strata, of the sample). Student's t has "
    "K(1 − mean h) degrees of freedom, at least 1. The term w = 1/(1 + (Ku)²) allows for a kind of cluster "
    "too rare to have been seen, where u is the share of the sample in clusters whose mean is not the median "
    "cluster's. With two crossed factors, V is V₁ + V₂ less that of their cells, and at least the larger of "
    "the two; G and Ku are the smaller of the two; and t has V²/(V₁²/df₁ + V₂²/df₂) degrees of freedom, at "
    "least the smaller of the two."
)


@dataclass(frozen=True)
class Design:
    """An integer code for each row's cluster, second (crossed) cluster and stratum, and words for the three.

    Without `clusters`, each row is its own cluster.
    """

    clusters: Codes | None = None
    crossed: Codes | None = None
    strata: Codes | None = None
    names: tuple[str, str, str] = ("task", "second factor", "stratum")

    def take(self, rows: NDArray[Any]) -> "Design":
        clusters, crossed, strata = (
            None if codes is None else codes[rows] for codes in (self.clusters, self.crossed, self.strata)
        )
        return replace(self, clusters=clusters, crossed=crossed, strata=strata)


class Precision(NamedTuple):
    """What a sample is worth: `size` trials, known to `df` degrees of freedom, and never under `least`."""

    size: float
    df: float
    least: float
    clusters: int
    grouping: str

    def effective_size(self, confidence: float) -> float:
        if self.size <= self.least:
            return self.least
        return max(self.size * t_cost(confidence, self.df), self.least)


class _Factor(NamedTuple):
    variance: float
    df: float
    least: float
    unusual: float


def encode(name: str, labels: Labels, outcomes: Floats) -> Codes:
    """Number the labels from 0, checking that there is one for each outcome."""
    numbers: dict[Hashable, int] = {}
    values = labels.tolist() if isinstance(labels, np.ndarray) else labels
    try:
        codes = np.array([numbers.setdefault(label, len(numbers)) for label in values], dtype=np.intp)
        missing = any(label is None or label != label for label in numbers)
    except TypeError:
        raise ValueError(f"{name} must hold one label a trial: a number, a string or a tuple") from None
    if missing:
        raise ValueError(f"{name} holds a missing label (None or NaN)")
    same_length(**{"outcomes": outcomes, name: codes})
    return codes


def design_of(
    outcomes: Floats, clusters: Labels | None, crossed: Labels | None, strata: Labels | None
) -> Design:
    first, second, third = (
        None if labels is None else encode(name, labels, outcomes)
        for name, labels in (("clusters", clusters), ("crossed", crossed), ("strata", strata))
    )
    return Design(first, second, third, ("the first factor", "the second factor", "the labels given"))


def kish(sizes: Floats) -> float:
    """The number of equal clusters that these are worth."""
    return float(sizes.sum() ** 2 / (sizes**2).sum())


def t_cost(confidence: float, df: float) -> float:
    """The share of a sample's worth that is left after paying for having estimated its variance."""
    return (normal_quantile(tail(confidence)) / t_quantile(tail(confidence), df)) ** 2


def size_from_variance(spread: Size, variance: Size, count: float, unusual: Size) -> Size:
    """The trials of variance `spread` whose mean has this `variance`, with part of one imagined cluster.

    That cluster lies as far from the rest as an outcome can. Its weight fades as unusual ones are seen.
    """
    unseen = 1 / (1 + unusual**2)
    return (spread + unseen / count) / (variance + unseen / count**2)


def precision(totals: Floats, sizes: Floats, design: Design, spread: float, independent: float) -> Precision:
    """Apply `SIZE_METHOD`, given the variance of one trial and that of the mean of independent trials."""
    rows = len(sizes)
    factors = [np.arange(rows) if design.clusters is None else _dense(design.clusters)]
    if design.crossed is not None:
        factors.append(_dense(design.crossed))
    counts = [int(codes.max()) + 1 for codes in factors]
    grouping = " crossed with ".join(
        f"{count:,} {'cluster' if count == 1 else 'clusters'} by {name}"
        for count, name in zip(counts, design.names, strict=False)
    )
    strata: Codes = np.zeros(rows, dtype=np.intp)
    if design.strata is not None:
        given = _dense(design.strata)
        if any(_has_lone_cluster(given, codes) for codes in factors):
            grouping += f", not stratified by {design.names[2]} because a stratum holds a single cluster"
        else:
            strata = given
            grouping += f", stratified by {design.names[2]}"
    if min(counts) == 1:
        return Precision(1.0, 1.0, 1.0, counts[0], grouping)

    stratum_sizes = np.bincount(strata, sizes)
    residuals = totals - sizes * (np.bincount(strata, totals) / stratum_sizes)[strata]
    weights = sizes / stratum_sizes[strata]

    def measure(codes: Codes) -> _Factor:
        cluster_sizes = np.bincount(codes, sizes).astype(np.float64)
        # A large cluster pulls its stratum's mean towards itself, which hides part of its own deviation.
        leverage = np.bincount(codes, weights).astype(np.float64)
        if len(stratum_sizes) > 1:
            parts = _cells(codes, strata)
            leverage = np.bincount(codes, weights * np.bincount(parts, sizes)[parts]) / cluster_sizes
        free = 1 - float(leverage.mean())
        shifts = np.bincount(codes, residuals) / (1 - leverage) / sizes.sum()
        means = np.bincount(codes, totals) / cluster_sizes
        unusual = float(cluster_sizes[np.abs(means - np.median(means)) > 1e-9].sum() / sizes.sum())
        # The variance comes mostly from the largest clusters.
        telling = kish(cluster_sizes**2)
        variance = free * float((shifts**2).sum())
        return _Factor(variance, max(telling * free, 1), kish(cluster_sizes), telling * unusual)

    whole = measure(factors[0])
    if len(factors) == 2:
        whole = _cross(whole, measure(factors[1]), measure(_cells(*factors)).variance)
    size = size_from_variance(spread, max(whole.variance, independent), whole.least, whole.unusual)
    return Precision(size, whole.df, whole.least, counts[0], grouping)


def has_repeats(clusters: Codes) -> bool:
    return bool(np.bincount(clusters).max() > 1)


def cluster_totals(values: Floats, clusters: Codes) -> tuple[Floats, Floats]:
    """The sum of the values, and the number of rows, in each cluster that has any."""
    totals, sizes = (np.bincount(clusters, weights).astype(np.float64) for weights in (values, None))
    return totals[sizes > 0], sizes[sizes > 0]


def effective_rows(values: Floats, clusters: Codes, confidence: float = 0.95) -> float:
    """The independent rows whose mean would be as precise as that of these values: at most all of them."""
    rows, spread = len(values), float(values.var())
    if not has_repeats(clusters):
        return rows
    worth = precision(*cluster_totals(values, clusters), Design(), spread, spread / rows)
    return min(worth.effective_size(confidence), rows)


def _cross(one: _Factor, other: _Factor, shared: float) -> _Factor:
    """Both factors' variances hold that of their cells, so it is taken off once."""
    both = one.variance + other.variance
    noise = one.variance**2 / one.df + other.variance**2 / other.df
    variance = max(both - shared, one.variance, other.variance)
    df = max(variance**2 / noise, min(one.df, other.df)) if noise else min(one.df, other.df)
    return _Factor(variance, df, min(one.least, other.least), min(one.unusual, other.unusual))


def _dense(codes: Codes) -> Codes:
    return np.unique(codes, return_inverse=True)[1]


def _cells(one: Codes, other: Codes) -> Codes:
    # The browser's default integers have 32 bits, too few for the product.
    return _dense(one.astype(np.int64) * (int(other.max()) + 1) + other)


def _has_lone_cluster(strata: Codes, clusters: Codes) -> bool:
    a_member = np.empty(int(strata.max()) + 1, dtype=clusters.dtype)
    a_member[strata] = clusters
    return bool((np.bincount(strata, clusters != a_member[strata]) == 0).any())
