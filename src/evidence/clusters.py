"""Intervals for trials that come in clusters: repeats of a task, or tasks that share a goal."""

import math
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from evidence._inputs import Floats, flags, same_length, sample, shares
from evidence.design import Codes, Design, Labels, Precision, design_of, has_repeats, kish, precision
from evidence.distributions import boundary, normal_cdf, t_two_sided
from evidence.rates import Interval, exact_interval, paired_score_interval, score_interval, subtract

RATE_METHOD = (
    "A rate's interval is Wilson's at the effective size, extended if need be so that its upper limit is at "
    "least Wilson's for 0 of G, and its lower limit at most that for G of G."
)
PAIRED_METHOD = (
    "A paired difference is the mean of the tasks' changes. Its interval is Tango's score interval at the "
    "effective size, with the mean rise and the mean fall as the two discordant shares. If every change "
    "goes one way, it reaches at least as far that way as Wilson's limit for 0 of G."
)
UNPAIRED_METHOD = "An unpaired difference has Newcombe's interval, which combines those of the two rates."

Sample: TypeAlias = tuple[Floats, Floats, Design]


@dataclass(frozen=True)
class Estimate:
    """An estimate and its confidence limits, with what they rest on.

    The two-sided `p_value` of a difference is below `1 - confidence` exactly when the interval excludes 0; a
    rate has none. The `clusters` are worth `effective_size` independent trials or pairs, and `method` is a
    sentence that says so. `interval` is the first three as an `Interval`.
    """

    estimate: float
    low: float
    high: float
    p_value: float | None
    clusters: int
    effective_size: float
    method: str

    @property
    def interval(self) -> Interval:
        return Interval(self.estimate, self.low, self.high)


def clustered_rate(
    successes: ArrayLike,
    clusters: Labels,
    *,
    crossed: Labels | None = None,
    strata: Labels | None = None,
    confidence: float = 0.95,
) -> Interval:
    """An interval for one rate, when trials in the same cluster tend to end alike.

    `successes` holds 0 or 1 for each trial and `clusters` its label, such as the task. `crossed` labels a
    second sampled factor, such as the attacker's goal. `strata` labels groups whose mix is fixed, such as a
    benchmark's suites, so that their differences are not counted as chance. Where numbers restart in each
    suite, label a cluster with both, as in `(suite, number)`.

    Returns an `Interval`: Wilson's, at the [effective size](#the-effective-size). With one trial in each
    cluster, or exact repeats, the result is that of `wilson` on the clusters.

    Source: [@miller2024] for the clustered standard error, [@cameron2011] for two factors, [@wilson1927] for
    the interval.

    Equivalent: none; `statsmodels` gives a like standard error with `OLS(...).fit(cov_type="cluster")`.

    >>> tasks = [task for task in range(20) for repeat in range(5)]
    >>> print("{:.2f} ({:.2f} to {:.2f})".format(*clustered_rate([task < 4 for task in tasks], tasks)))
    0.20 (0.08 to 0.42)
    """
    return rate_from_totals(*_trials("successes", successes, clusters, crossed, strata), confidence).interval


def clustered_paired_difference(
    first: ArrayLike,
    second: ArrayLike,
    *,
    clusters: Labels | None = None,
    crossed: Labels | None = None,
    strata: Labels | None = None,
    confidence: float = 0.95,
) -> Estimate:
    """An interval for the difference between two rates measured on the same clustered trials.

    `first` and `second` hold the same trials under two conditions: 0 or 1, or a task's rate over its repeats.
    The labels are those of `clustered_rate`; without them, each pair is its own cluster. Returns an
    `Estimate` of the first rate minus the second: Tango's score interval at the
    [effective size](#the-effective-size). `evidence report` and `evidence gate` use this interval.

    Source: [@tango1998] for the interval, [@cameron2011] for two factors.

    Equivalent: none; for independent pairs, the p-value is that of
    `statsmodels.stats.contingency_tables.mcnemar(exact=False, correction=False)`.

    >>> before, after = [1] * 30 + [0] * 70, [1] * 10 + [0] * 90
    >>> print("{:.2f} ({:.2f} to {:.2f})".format(*clustered_paired_difference(after, before).interval))
    -0.20 (-0.29 to -0.13)
    """
    x, y = shares("first", sample("first", first)), shares("second", sample("second", second))
    same_length(first=x, second=y)
    return paired_from_changes(x - y, design_of(x, clusters, crossed, strata), confidence)


def clustered_difference(
    first: ArrayLike,
    second: ArrayLike,
    *,
    clusters: tuple[Labels, Labels],
    crossed: tuple[Labels, Labels] | None = None,
    strata: tuple[Labels, Labels] | None = None,
    confidence: float = 0.95,
) -> Estimate:
    """An interval for the difference between two rates measured on separate clustered samples.

    `first` and `second` hold 0 or 1 for each trial. The labels are those of `clustered_rate`, given as pairs:
    the first sample's, then the second's. Returns an `Estimate` of the first rate minus the second, by
    Newcombe's rule on the two clustered intervals. With one trial in each cluster, it equals `difference`.

    Source: [@newcombe1998independent]

    Equivalent: none in SciPy or statsmodels.

    >>> tasks = [task for task in range(20) for repeat in range(5)]
    >>> new, old = [task < 4 for task in tasks], [task < 12 for task in tasks]
    >>> result = clustered_difference(new, old, clusters=(tasks, tasks))
    >>> print("{:.2f} ({:.2f} to {:.2f})".format(*result.interval))
    -0.40 (-0.62 to -0.10)
    """
    labels = zip(_two("clusters", clusters), _two("crossed", crossed), _two("strata", strata), strict=True)
    one, other = _trials("first", first, *next(labels)), _trials("second", second, *next(labels))
    return unpaired_from_totals(one, other, confidence)


def rate_from_totals(hits: Floats, trials: Floats, design: Design, confidence: float = 0.95) -> Estimate:
    """`clustered_rate`, given the successes and trials of each row."""
    rate, worth = rate_precision(hits, trials, design)
    size = worth.effective_size(confidence)
    interval = rate_limits(rate, worth, confidence)
    extended = not np.allclose(interval, score_interval(rate, size, confidence), rtol=0, atol=1e-12)
    method = f"Wilson's interval at {_describe(worth, size)}{_extension(worth) if extended else ''}."
    return Estimate(*interval, None, worth.clusters, size, method)


def paired_from_changes(changes: Floats, design: Design, confidence: float = 0.95) -> Estimate:
    """`clustered_paired_difference`, given each pair's change."""
    rises, falls, worth = paired_precision(changes, design)
    size = worth.effective_size(confidence)
    tango = paired_score_interval(rises, falls, size, confidence)
    # A few stray rises must not rule out a rise that no change at all would allow.
    unseen = unseen_share(worth, confidence)
    low = tango.low if rises else min(tango.low, -unseen)
    high = tango.high if falls else max(tango.high, unseen)
    extension = _extension(worth) if high - low > tango.high - tango.low + 1e-12 else ""
    # The interval excludes 0 if either of the two sizes that `effective_size` chooses between does.
    signal = abs(rises - falls) / math.sqrt(rises + falls) if rises or falls else 0.0
    p_value = min(
        2 * normal_cdf(-signal * math.sqrt(worth.least)),
        t_two_sided(signal * math.sqrt(worth.size), worth.df),
    )
    moves = f"a mean rise of {rises:.4g} and a mean fall of {falls:.4g}"
    method = f"Tango's score interval for {moves}, at {_describe(worth, size)}{extension}."
    return Estimate(round(rises - falls, 14), low, high, p_value, worth.clusters, size, method)


def unpaired_from_totals(first: Sample, second: Sample, confidence: float = 0.95) -> Estimate:
    """`clustered_difference`, given each sample as `rate_from_totals` takes it."""
    sides = rate_precision(*first), rate_precision(*second)

    def interval(level: float) -> Interval:
        one, other = (rate_limits(rate, worth, level) for rate, worth in sides)
        return subtract(one, other, correlation=0)

    def excludes_zero(log_alpha: float) -> bool:
        _, low, high = interval(-math.expm1(log_alpha))
        return low > 0 or high < 0

    p_value = math.exp(boundary(excludes_zero, 0, math.log(1e-15), steps=30))
    sizes = [worth.effective_size(confidence) for _, worth in sides]
    described = " and ".join(_describe(worth, size) for (_, worth), size in zip(sides, sizes, strict=True))
    clusters, method = sum(worth.clusters for _, worth in sides), f"Newcombe's interval at {described}."
    return Estimate(*interval(confidence), p_value, clusters, sum(sizes), method)


def unseen_share(worth: Precision, confidence: float) -> float:
    """The largest share of clusters that could be unlike every one that was seen."""
    return float(score_interval(0.0, worth.least, confidence).high)


def rate_limits(rate: float, worth: Precision, confidence: float) -> Interval:
    _, low, high = score_interval(rate, worth.effective_size(confidence), confidence)
    return _extended(Interval(rate, low, high), unseen_share(worth, confidence))


def allowing_for_unseen(interval: Interval, clusters: Codes, confidence: float = 0.95) -> Interval:
    """Extend a rate's limits to Clopper and Pearson's for none, or all, of the rows' clusters."""
    if not has_repeats(clusters):
        return interval
    least = kish(np.bincount(clusters).astype(np.float64))
    return _extended(interval, exact_interval(np.asarray(0.0), np.asarray(least), confidence).high)


def _extended(interval: Interval, unseen: float) -> Interval:
    """A few stray successes must not rule out a rate that no successes at all would allow."""
    return Interval(interval.estimate, min(interval.low, 1 - unseen), max(interval.high, unseen))


def paired_precision(changes: Floats, design: Design) -> tuple[float, float, Precision]:
    """The mean rise, the mean fall and what the pairs are worth."""
    rises, falls = float(changes.clip(0).mean()), float((-changes).clip(0).mean())
    spread = max(rises + falls - (rises - falls) ** 2, 0)
    independent = float(changes.var()) / len(changes)
    return rises, falls, precision(changes, np.ones(len(changes)), design, spread, independent)


def rate_precision(hits: Floats, trials: Floats, design: Design) -> tuple[float, Precision]:
    rate = float(hits.sum() / trials.sum())
    spread = rate * (1 - rate)
    return rate, precision(hits, trials, design, spread, spread / float(trials.sum()))


def _describe(worth: Precision, size: float) -> str:
    return f"an effective size of {size:,.1f} ({worth.grouping})"


def _extension(worth: Precision) -> str:
    return f", extended to the limit that {worth.least:,.1f} clusters with no exception would give"


def _trials(
    name: str, successes: ArrayLike, clusters: Labels | None, crossed: Labels | None, strata: Labels | None
) -> Sample:
    hits = flags(name, successes)
    return hits, np.ones(len(hits)), design_of(hits, clusters, crossed, strata)


def _two(name: str, labels: tuple[Labels, Labels] | None) -> tuple[Labels | None, Labels | None]:
    if labels is None:
        return None, None
    if len(labels) != 2:
        raise ValueError(f"{name} must be a pair: the labels of the first sample, and those of the second")
    return labels
