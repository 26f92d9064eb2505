"""The true rate, from a judge's verdict on every row and people's on some."""

# Array overloads also accept single numbers, so that the two can be mixed in one call.
# mypy: disable-error-code="overload-overlap"

from collections.abc import Callable
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike

from evidence._inputs import Floats, Number, Numbers, counts, plain, same_length, sample, shares, tail
from evidence.distributions import boundary, normal_quantile
from evidence.rates import Interval

METHOD = (
    "The rate is people's rate among the labelled rows of each stratum, weighted by that stratum's share of "
    "all rows. Each interval is a score interval. Rows are counted in three cells a stratum (labelled a "
    "success, labelled a failure, unlabelled), with labels missing at random within it, and the interval "
    "holds each value whose maximum-likelihood fit has a Pearson chi-square within the limit for one degree "
    "of freedom (3.84 for 95%). If every row is labelled, this is Wilson's interval."
)
ERRORS_METHOD = (
    "For sensitivity and specificity, a count of one, two or three is lowered by a half to find the limit "
    "that makes that kind of row rarest."
)


class JudgeErrors(NamedTuple):
    """The share of real successes that a judge flags, and of real failures that it clears.

    Either is None if people found no such case.
    """

    sensitivity: Interval | None
    specificity: Interval | None


def _ratio(top: Floats, bottom: Floats) -> Floats:
    """A quotient in which 0 over 0 is 0, as it should be for an empty stratum."""
    return top / np.maximum(bottom, 1e-200)


def _fit(k: Floats, n: Floats, sizes: Floats, pull: Floats) -> tuple[Floats, Floats]:
    """Each stratum's likeliest rate and size, when a Lagrange multiplier pulls its successes down."""
    linear = n + pull * (sizes - k)
    # The discriminant as a sum of terms that cannot cancel, so that a rate of 1 stays 1.
    discriminant = (n - pull * (sizes - k)) ** 2 + 4 * pull * sizes * (n - k)
    rate = np.minimum(_ratio(2 * k, linear + np.sqrt(discriminant)), 1)
    return rate, sizes / (1 + pull * rate)


def _pearson(k: Floats, n: Floats, sizes: Floats, rates: Floats, fitted: Floats) -> Floats:
    """Pearson's chi-square, against strata with these rates and sizes in proportion to `fitted`."""
    expected = fitted * sizes.sum(axis=-1, keepdims=True) / fitted.sum(axis=-1, keepdims=True)
    variance = _ratio(n, sizes) * expected * rates * (1 - rates)
    # The floor keeps rounding noise from counting where the fit and the labels are both all or nothing.
    labels = (k - n * rates) ** 2 / np.maximum(variance, 1e-12)
    statistic: Floats = (labels + _ratio((sizes - expected) ** 2, expected)).sum(axis=-1)
    return statistic


def _strongest_pull(
    statistic: Callable[[Floats], Floats], shape: tuple[int, ...], confidence: float
) -> Floats:
    """By bisection on its logarithm, the strongest multiplier that the score test allows."""
    limit = normal_quantile(tail(confidence)) ** 2
    allowed, step = np.full((*shape, 1), -32.0), 32.0
    for _ in range(48):
        passes = statistic(np.exp(allowed + step)) <= limit
        allowed = np.where(passes[..., np.newaxis], allowed + step, allowed)
        step /= 2
    strongest: Floats = np.exp(allowed)
    return strongest


def stratified_limits(k: Floats, n: Floats, sizes: Floats, confidence: float = 0.95) -> tuple[Floats, Floats]:
    """The limits of `stratified_rate`, unchecked. A stratum with no labels may hold anything."""
    # The upper limit for successes is the lower limit for failures.
    either = np.stack([k, n - k])

    def statistic(pull: Floats) -> Floats:
        return _pearson(either, n, sizes, *_fit(either, n, sizes, pull))

    rates, fitted = _fit(either, n, sizes, _strongest_pull(statistic, either.shape[:-1], confidence))
    least = (rates * fitted).sum(axis=-1) / fitted.sum(axis=-1)
    return least[0], 1 - least[1]


def _weighted(rates: Floats, k: Floats, n: Floats, sizes: Floats, confidence: float) -> Interval[Any]:
    low, high = stratified_limits(k, n, sizes, confidence)
    estimate = (rates * sizes).sum(axis=-1) / sizes.sum(axis=-1)
    return Interval(plain(estimate), plain(low), plain(high))


def stratified_rate(
    k: ArrayLike, n: ArrayLike, sizes: ArrayLike, *, confidence: float = 0.95
) -> Interval[Any]:
    """A rate from a sample drawn stratum by stratum, such as by a judge's verdict or a band of scores.

    Each stratum has `sizes` rows, of which `n` were drawn at random and labelled, and `k` of those were
    successes. Returns an `Interval` for the process that made the rows, so it includes the error in the sizes
    too. Strata run along the last axis; further axes give arrays.

    Source: [@tenenbein1970]

    Equivalent: `wilson`, when every row is labelled.

    >>> rate = stratified_rate([40, 6, 1], [50, 50, 300], [100, 900, 9000])
    >>> print("{:.4f} ({:.4f} to {:.4f})".format(*rate))
    0.0218 (0.0144 to 0.0371)
    """
    hits, labelled, rows = np.broadcast_arrays(
        *np.atleast_1d(counts("k", k), counts("n", n), counts("sizes", sizes))
    )
    if (hits > labelled).any() or (labelled > rows).any():
        raise ValueError("in each stratum, k must be at most n, and n at most its size")
    if ((labelled == 0) & (rows > 0)).any() or (rows.sum(axis=-1) == 0).any():
        raise ValueError("a stratum has no labels: label some of its rows, or merge it with another")
    return _weighted(_ratio(hits, labelled), hits, labelled, rows, confidence)


def _strata(**given: Numbers) -> tuple[Floats, Floats, Floats]:
    """Successes, labels and rows: first among what the judge flagged, then among what it cleared."""
    checked = (counts(name, value) for name, value in given.items())
    both, judge_only, human_only, neither, flagged, total = np.broadcast_arrays(*checked)
    n = np.stack([both + judge_only, human_only + neither], axis=-1)
    sizes = np.stack([flagged, total - flagged], axis=-1)
    if (n.sum(axis=-1) == 0).any():
        raise ValueError("all four counts are 0: the audit is empty")
    if (n > sizes).any():
        raise ValueError(
            "the audit has more rows than the judge flagged or cleared: flagged and total include it"
        )
    return np.stack([both, human_only], axis=-1), n, sizes


@overload
def judged_rate(
    both: Number,
    judge_only: Number,
    human_only: Number,
    neither: Number,
    *,
    flagged: Number,
    total: Number,
    confidence: float = ...,
) -> Interval[float]: ...
@overload
def judged_rate(
    both: Numbers,
    judge_only: Numbers,
    human_only: Numbers,
    neither: Numbers,
    *,
    flagged: Numbers,
    total: Numbers,
    confidence: float = ...,
) -> Interval[Floats]: ...
def judged_rate(
    both: Numbers,
    judge_only: Numbers,
    human_only: Numbers,
    neither: Numbers,
    *,
    flagged: Numbers,
    total: Numbers,
    confidence: float = 0.95,
) -> Interval[Any]:
    """The rate that people would have found on every row, from a judge on all of them and an audit of some.

    The first four arguments count the audited rows that both call a success, that one alone does, and that
    neither does. The judge `flagged` so many of the `total` rows, the audited ones included. The audit may be
    drawn at random, or at random within each verdict. Returns an `Interval` that includes the audit's own
    error; arrays give arrays. If no row of a verdict was audited, the estimate takes the judge's word for
    those rows, and the limits let them be anything.

    Source: [@tenenbein1970]

    Equivalent: close to `ppi_py.ppi_mean_ci` for a large audit drawn at random.

    >>> print("{:.3f} ({:.3f} to {:.3f})".format(*judged_rate(12, 30, 0, 158, flagged=67, total=1000)))
    0.019 (0.011 to 0.041)
    """
    k, n, sizes = _strata(
        both=both, judge_only=judge_only, human_only=human_only, neither=neither, flagged=flagged, total=total
    )
    return _weighted(np.where(n > 0, _ratio(k, n), [1, 0]), k, n, sizes, confidence)


def _least_share(k: Floats, n: Floats, sizes: Floats, confidence: float) -> float:
    """The lower limit for the share of all successes that lie in the first of two strata."""

    def fit(pull: Floats) -> tuple[Floats, Floats]:
        rate, size = _fit(k[:1], n[:1], sizes[:1], pull)
        # Under a constraint on this share, the second stratum gains the successes that the first loses.
        moved = pull * rate * size
        return np.append(rate, _ratio(k[1] + moved, n[1] + moved)), np.append(size, sizes[1] + moved)

    if k[0] <= 0.5:
        return 0.0
    if k[0] < 4:
        # A score limit from so few is too high: one chance miss would rule out a judge that seldom misses.
        k = k - [min(4 - k[0], 1) / 2, 0]
    rates, fitted = fit(_strongest_pull(lambda pull: _pearson(k, n, sizes, *fit(pull)), (), confidence))
    return float(rates[0] * fitted[0] / (rates * fitted).sum())


def first_share(k: Floats, n: Floats, sizes: Floats, confidence: float = 0.95) -> Interval | None:
    """The share of all successes that lie in the first of two strata. The counts may be effective ones."""
    if not k.any():
        return None
    successes = _ratio(k, n) * sizes
    low, short = (
        _least_share(k, n, sizes, confidence),
        _least_share(k[::-1], n[::-1], sizes[::-1], confidence),
    )
    return Interval(float(successes[0] / successes.sum()), low, 1 - short)


def judge_errors(
    both: Number,
    judge_only: Number,
    human_only: Number,
    neither: Number,
    *,
    flagged: Number | None = None,
    total: Number | None = None,
    confidence: float = 0.95,
) -> JudgeErrors:
    """A judge's sensitivity and specificity, from an audit that may favour the rows that it flagged.

    The arguments are those of `judged_rate`. Read straight off such an audit, sensitivity is too high, so
    each verdict is weighted back to its share of all rows. Leave out `flagged` and `total` only if the audit
    is all the rows, or a simple random sample of them. Returns `JudgeErrors`.

    Source: [@begg1983]

    Equivalent: `sklearn.metrics.recall_score` with `sample_weight`, for the estimates.

    >>> errors = judge_errors(80, 20, 2, 98, flagged=200, total=2000)
    >>> print("{:.3f} ({:.3f} to {:.3f})".format(*errors.sensitivity))
    0.816 (0.556 to 0.963)
    """
    if flagged is None and total is None:
        flagged, total = both + judge_only, both + judge_only + human_only + neither
    if flagged is None or total is None:
        raise ValueError("give flagged and total together, or neither")
    k, n, sizes = _strata(
        both=both, judge_only=judge_only, human_only=human_only, neither=neither, flagged=flagged, total=total
    )
    if ((n == 0) & (sizes > 0)).any():
        raise ValueError("error rates need labels on both kinds of row: some flagged, and some cleared")
    return JudgeErrors(
        first_share(k, n, sizes, confidence), first_share((n - k)[::-1], n[::-1], sizes[::-1], confidence)
    )


def allocate_audit(budget: Number, sizes: ArrayLike, *, rates: ArrayLike | None = None) -> list[int]:
    """How many rows to label in each stratum, such as among those that a judge flagged and cleared.

    With no guess at the strata's `rates`, labels go in proportion to the square root of each one's size,
    which is near the best if the judge makes about as many errors in each. With a guess, this is Neyman's
    allocation. Every stratum that has rows gets a label, and none gets more than it has rows. Returns a list
    of counts.

    Source: [@neyman1934]

    Equivalent: none in SciPy or statsmodels.

    >>> allocate_audit(200, [67, 933])
    [42, 158]
    """
    rows, labels = counts("sizes", sample("sizes", sizes)), float(counts("budget", budget))
    least = np.minimum(rows, 1)
    if not least.sum() <= labels <= rows.sum():
        raise ValueError(f"budget must be from {least.sum():.0f} to {rows.sum():.0f}, but is {labels:.0f}")
    weights = np.sqrt(rows)
    if rates is not None:
        guesses = shares("rates", sample("rates", rates))
        same_length(sizes=rows, rates=guesses)
        if ((guesses == 0) | (guesses == 1)).any():
            raise ValueError("rates must lie strictly between 0 and 1: a certain stratum would need no audit")
        weights = rows * np.sqrt(guesses * (1 - guesses))
    enough = float(_ratio(rows, weights).max())
    scale = boundary(lambda scale: np.clip(scale * weights, least, rows).sum() <= labels, 0, enough)
    ideal = np.clip(scale * weights, least, rows).round(6)
    whole = np.floor(ideal)
    whole[np.argsort(whole - ideal, kind="stable")[: int(labels - whole.sum())]] += 1
    return [int(count) for count in whole]
