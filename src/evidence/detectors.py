"""Intervals for what a detector catches. None draws random numbers, so each is the same on every machine."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evidence._inputs import Floats, Number, out_of, probability, tail
from evidence.classes import Values, class_sizes, cluster_phi, exact_rates, flag_sizes
from evidence.clusters import allowing_for_unseen
from evidence.curves import Curve
from evidence.distributions import beta_quantile, boundary, normal_quantile
from evidence.rates import Interval, clopper_pearson, subtract

METHODS = {
    "auc": (
        "AUC counts a tie as half. Its lower limit is a quantile of a beta distribution, after each class "
        "gains half a case with a DeLong placement value of 0: the mean is AUC times n/(n + ½) for each "
        "class, and the variance is s²/(m + 1) summed over both, where s² is the variance of the m = n + ½ "
        "placements, with divisor m. The upper limit is the same for 1 − AUC."
    ),
    "recall": (
        "The threshold is the lowest score that keeps false alarms in this sample within the rate asked, a. "
        "Recall's interval includes that threshold's error: with K ~ Binomial(benign, a) and, independently, "
        "C ~ Binomial(attacks, r), it holds each r at which neither P(C ≥ most caught with under K false "
        "alarms) nor P(C ≤ most caught with at most K) is below the tail chance (2.5% for 95%)."
    ),
    "auc_difference": (
        "A difference in AUC has a normal interval with DeLong's paired variance, s²/(m + 1) summed over "
        "both classes, after each gains half a case whose placements differ by +1 and half by −1."
    ),
    "recall_difference": (
        "A difference in recall combines the two intervals by Newcombe's square-and-add rule. Their "
        "covariance is phi among attacks times the two binomial standard errors, plus phi among benign cases "
        "times the two standard deviations of recall over K; each phi has Newcombe's continuity correction."
    ),
    "precision": (
        "Precision follows from Bayes' rule at the chosen threshold. Its limits come from Donner and Zou's "
        "interval for the ratio of recall to the false-positive rate, on Clopper–Pearson limits for each."
    ),
}


class OperatingPoint(NamedTuple):
    """The best threshold within a false-positive rate, and what it flags.

    `threshold` is infinite if even the top score raises too many alarms. With fewer benign cases than
    `benign_needed`, the right threshold may lie above them all, and the lower limit of `recall` is 0.
    """

    recall: Interval
    threshold: float
    caught: int
    alarms: int
    false_alarms: Interval
    benign_needed: int


def _placements(curve: Curve) -> tuple[Floats, Floats]:
    """At each point but the first, the share of the other class that an attack, or benign case, beats."""
    recall, false_alarms = curve.recall, curve.false_alarms
    return 1 - (false_alarms[1:] + false_alarms[:-1]) / 2, (recall[1:] + recall[:-1]) / 2


def _case_placements(curve: Curve) -> Values:
    """The placement of each attack and of each benign case."""
    if curve.points is None:
        raise ValueError("a paired difference in AUC needs each case's scores: make both curves with roc")
    attacks, benign = _placements(curve)
    return attacks[curve.points[0] - 1], benign[curve.points[1] - 1]


def _padded(n: float, mean: float, variance: float, *half_cases: float) -> tuple[float, float]:
    """The mean of n values and some half cases, and the variance of that mean."""
    size = n + len(half_cases) / 2
    centre = (n * mean + sum(half_cases) / 2) / size
    squares = n * (variance + (mean - centre) ** 2) + sum((case - centre) ** 2 for case in half_cases) / 2
    return centre, squares / size / (size + 1)


def auc_interval(curve: Curve, *, confidence: float = 0.95) -> Interval:
    """The area under a `Curve`, with an interval.

    It is DeLong's interval in large samples. In small ones it also allows for a kind of case that the sample
    happened to miss, so it keeps its width when the classes separate perfectly. Returns an `Interval`.

    Source: [@delong1988]

    Equivalent: `sklearn.metrics.roc_auc_score` for the estimate.

    >>> from evidence import roc_from_counts
    >>> curve = roc_from_counts([0.5, 0.9], caught=[80, 40], alarms=[100, 10], attacks=100, benign=1000)
    >>> print("{:.3f} ({:.3f} to {:.3f})".format(*auc_interval(curve)))
    0.866 (0.816 to 0.905)
    """
    area, chance = curve.auc, tail(confidence)
    sizes: tuple[float, float] = curve.attacks, curve.benign
    if curve.clusters:
        sizes = class_sizes(_case_placements(curve), curve.clusters, confidence)
    classes = [
        (size, float(np.average((placed - area) ** 2, weights=np.diff(flagged))))
        for size, placed, flagged in zip(sizes, _placements(curve), (curve.caught, curve.alarms), strict=True)
    ]

    def lower(estimate: float) -> float:
        if estimate == 0:
            return 0.0
        (first, one), (second, other) = (_padded(n, estimate, variance, 0) for n, variance in classes)
        mean = first * second / estimate
        size = mean * (1 - mean) / (one + other) - 1
        return beta_quantile(chance, mean * size, (1 - mean) * size) if size > 0 else 0.0

    return Interval(area, lower(area), 1 - lower(1 - area))


def _same_cases(first: Curve, second: Curve) -> None:
    if (first.attacks, first.benign) != (second.attacks, second.benign):
        raise ValueError("a paired comparison needs both detectors' scores on the same cases")


def auc_difference(first: Curve, second: Curve, *, confidence: float = 0.95) -> Interval:
    """The first detector's AUC minus the second's, on the same cases.

    Both curves must come from `roc`, with the cases in the same order. Returns an `Interval`.

    Source: [@delong1988]

    Equivalent: none in SciPy, statsmodels or scikit-learn.

    >>> from evidence import roc
    >>> sharp, blunt = roc([3, 2, 2, 1] * 25, [0, 1] * 50), roc([3, 2, 0, 1] * 25, [0, 1] * 50)
    >>> print("{:.3f} ({:.3f} to {:.3f})".format(*auc_difference(sharp, blunt)))
    0.188 (0.118 to 0.257)
    """
    _same_cases(first, second)
    one, other = _case_placements(first), _case_placements(second)
    estimate, gaps = first.auc - second.auc, (one[0] - other[0], one[1] - other[1])
    sizes = class_sizes(gaps, first.clusters, confidence) if first.clusters else (first.attacks, first.benign)
    variance = sum(
        _padded(size, estimate, float(each.var()), -1, 1)[1] for size, each in zip(sizes, gaps, strict=True)
    )
    margin = -normal_quantile(tail(confidence)) * math.sqrt(variance)
    return Interval(estimate, max(estimate - margin, -1.0), min(estimate + margin, 1.0))


def _binomial(n: int, p: float) -> tuple[Floats, Floats]:
    """The counts that have any chance to speak of, and their chances."""
    if not 0 < p < 1:
        return np.array([n * p]), np.ones(1)
    reach = 9 * math.sqrt(n * p * (1 - p)) + 30
    k = np.arange(max(0, int(n * p - reach)), min(n, int(n * p + reach)) + 1, dtype=np.float64)
    log_chance = np.zeros(len(k))
    log_chance[1:] = (np.log((n - k[:-1]) / k[1:]) + math.log(p / (1 - p))).cumsum()
    chance = np.exp(log_chance - log_chance.max())
    return k, chance / chance.sum()


def _within(curve: Curve, alarms: Floats | float) -> NDArray[np.intp]:
    """The last point with at most this many false alarms, or the one that flags nothing."""
    return np.asarray(np.maximum(np.searchsorted(curve.alarms, alarms, side="right") - 1, 0))


def _chosen(curve: Curve, false_alarms: float) -> int:
    # 29% of 100 is a hair under 29 in floating point.
    return int(_within(curve, probability("false_alarms", false_alarms) * curve.benign * (1 + 1e-12)))


def _flags(curve: Curve, false_alarms: float) -> Values:
    """1 for each attack, and each benign case, that the chosen threshold flags."""
    if curve.points is None:
        raise ValueError("curves from counts need both=(attacks, benign): the cases that both detectors flag")
    attacks, benign = ((each <= _chosen(curve, false_alarms)).astype(np.float64) for each in curve.points)
    return attacks, benign


def effective_sizes(curve: Curve, false_alarms: float, confidence: float = 0.95) -> tuple[int, int]:
    """The independent attacks, and benign cases, that the curve is worth at the chosen threshold."""
    if not curve.clusters:
        return curve.attacks, curve.benign
    attacks, benign = flag_sizes(_flags(curve, false_alarms), curve.clusters, confidence)
    # A rare kind of benign cluster that looks like attacks stands out more at a stricter threshold.
    benign = min(benign, flag_sizes(_flags(curve, false_alarms / 2), curve.clusters, confidence)[1])
    # Floating point may leave a whole size a hair short.
    return int(attacks + 1e-6), int(benign + 1e-6)


def _caught_under(curve: Curve, alarms: Floats, benign: int) -> Floats:
    """The most attacks caught with under so many false alarms, out of an effective number of benign cases."""
    return curve.caught[_within(curve, np.ceil(alarms * curve.benign / benign) - 1)]


def _lower_limit(seen: Floats, weights: Floats, n: int, chance: float) -> float:
    """Clopper and Pearson's lower limit, for a count that is one of the rising `seen` with these weights."""
    whole, part = np.divmod(seen, 1)
    if part.any():
        # An effective count is shared between the whole numbers on either side of it.
        seen, weights = np.append(whole, whole + 1), np.append(weights * (1 - part), weights * part)
        seen, weights = np.sort(seen), weights[np.argsort(seen)]
    at_most = np.append(0, weights.cumsum())

    def too_low(rate: float) -> bool:
        k, chances = _binomial(n, rate)
        return bool((chances * at_most[seen.searchsorted(k, side="right")]).sum() < chance)

    return boundary(too_low, 0, 1)


def recall_at(curve: Curve, false_alarms: float, *, confidence: float = 0.95) -> OperatingPoint:
    """The share of attacks that a detector catches at a false-positive rate, with the threshold's own error.

    The threshold is estimated from the benign cases, and another sample would put it elsewhere; `wilson` on
    the attacks caught leaves that out. Tied scores are never split, so the rate reached may be well under the
    one asked for. Returns an `OperatingPoint`.

    Equivalent: the last point of `sklearn.metrics.roc_curve` within the rate, for the estimate.

    >>> from evidence import roc
    >>> point = recall_at(roc(range(900, 1100), range(1000)), 0.01)
    >>> print(point.threshold, "{:.3f} ({:.3f} to {:.3f})".format(*point.recall))
    990.0 0.550 (0.467 to 0.627)
    """
    point, chance = _chosen(curve, false_alarms), tail(confidence)
    attacks, benign = effective_sizes(curve, false_alarms, confidence)
    caught, alarms = int(curve.caught[point]), int(curve.alarms[point])
    # So many benign cases lie above the true threshold, which brackets the attacks that do.
    above, weights = _binomial(benign, false_alarms)
    fewest, most = (_caught_under(curve, k, benign) * attacks / curve.attacks for k in (above, above + 1))
    low = _lower_limit(fewest, weights, attacks, chance)
    high = 1 - _lower_limit(attacks - most[::-1], weights[::-1], attacks, chance)
    independent = independent_needed(false_alarms, confidence)
    worth = benign
    if curve.benign_clusters < independent:
        # However alike those seen are, a kind of cluster that uses up the whole rate may have been missed.
        low, worth = 0.0, min(benign, curve.benign_clusters)
    recall = Interval(caught / curve.attacks, float(low), float(high))
    if curve.clusters:
        recall = allowing_for_unseen(recall, curve.clusters[0], confidence)
        rate = exact_rates(_flags(curve, false_alarms), curve.clusters, confidence)[1]
    else:
        rate = clopper_pearson(alarms, benign, confidence=confidence)
    needed = math.ceil(independent * curve.benign / worth)
    return OperatingPoint(recall, float(curve.thresholds[point]), caught, alarms, rate, needed)


def independent_needed(false_alarms: float, confidence: float = 0.95) -> int:
    """The fewest independent benign cases among which one is all but sure to lie above the true threshold."""
    return math.ceil(math.log(tail(confidence)) / math.log1p(-false_alarms))


def _phi(both: float, first: float, second: float, n: int) -> float:
    """The correlation of two detectors' flags, with Newcombe's continuity correction."""
    if not max(0, first + second - n) <= both <= min(first, second):
        raise ValueError(f"both cannot be {both:g} when the detectors flag {first:g} and {second:g} of {n}")
    association = both * n - first * second
    if association > 0:
        association = max(association - n / 2, 0)
    return association / math.sqrt(max(first * (n - first) * second * (n - second), 1))


def _errors(curve: Curve, false_alarms: float, recall: float, confidence: float) -> tuple[float, float]:
    """The standard errors that recall takes from the attacks sampled, and from the threshold."""
    attacks, benign = effective_sizes(curve, false_alarms, confidence)
    above, weights = _binomial(benign, false_alarms)
    recalls = _caught_under(curve, above + 1, benign) / curve.attacks
    variance = np.average((recalls - np.average(recalls, weights=weights)) ** 2, weights=weights)
    return math.sqrt(recall * (1 - recall) / attacks), math.sqrt(variance)


def recall_difference(
    first: Curve,
    second: Curve,
    false_alarms: float,
    *,
    both: tuple[Number, Number] | None = None,
    confidence: float = 0.95,
) -> Interval:
    """The first detector's recall minus the second's, on the same cases and at the same false-positive rate.

    Each detector gets its own threshold, and the interval includes the error of each. Curves from `roc` need
    their cases in the same order. For curves from counts, `both` gives the attacks, and the benign cases,
    that both detectors flag at the thresholds that `recall_at` chooses. Returns an `Interval`.

    Source: [@newcombe1998paired]

    Equivalent: none in SciPy, statsmodels or scikit-learn.

    >>> from evidence import roc
    >>> sharp, blunt = roc(range(900, 1100), range(1000)), roc(range(850, 1050), range(1000))
    >>> print("{:.3f} ({:.3f} to {:.3f})".format(*recall_difference(sharp, blunt, 0.01)))
    0.250 (0.183 to 0.313)
    """
    _same_cases(first, second)
    one, other = (recall_at(curve, false_alarms, confidence=confidence) for curve in (first, second))
    if first.clusters:
        classes = zip(_flags(first, false_alarms), _flags(second, false_alarms), first.clusters, strict=True)
        in_attacks, in_benign = (cluster_phi(*each, confidence) for each in classes)
    else:
        if both is None:
            mine, theirs = _flags(first, false_alarms), _flags(second, false_alarms)
            both = (mine[0] * theirs[0]).sum(), (mine[1] * theirs[1]).sum()
        in_attacks = _phi(float(both[0]), one.caught, other.caught, first.attacks)
        in_benign = _phi(float(both[1]), one.alarms, other.alarms, first.benign)
    x, y = (
        _errors(first, false_alarms, one.recall.estimate, confidence),
        _errors(second, false_alarms, other.recall.estimate, confidence),
    )
    covariance = in_attacks * x[0] * y[0] + in_benign * x[1] * y[1]
    correlation = covariance / (math.hypot(*x) * math.hypot(*y)) if covariance else 0.0
    return Interval(*map(float, subtract(one.recall, other.recall, correlation)))


def precision_at(
    caught: Number,
    attacks: Number,
    alarms: Number,
    benign: Number,
    *,
    prevalence: float,
    confidence: float = 0.95,
) -> Interval:
    """The share of a detector's flags that are real attacks, when `prevalence` of all traffic is attacks.

    The detector flagged `caught` of `attacks` and raised `alarms` on `benign` cases. Returns an `Interval`
    that includes the error of both rates, and takes the prevalence as known.

    Source: [@donner2012]

    Equivalent: `sklearn.metrics.precision_score` with `sample_weight`, for the estimate.

    >>> print("{:.3f} ({:.3f} to {:.3f})".format(*precision_at(90, 100, 10, 1000, prevalence=0.001)))
    0.083 (0.047 to 0.158)
    """
    out_of(caught, attacks, "caught", "attacks")
    out_of(alarms, benign, "alarms", "benign")
    if caught == alarms == 0:
        raise ValueError("nothing was flagged, so precision is undefined")
    recall = clopper_pearson(caught, attacks, confidence=confidence)
    return precision_from_rates(recall, clopper_pearson(alarms, benign, confidence=confidence), prevalence)


def precision_from_rates(recall: Interval, false_alarms: Interval, prevalence: float) -> Interval:
    """`precision_at`, given the interval for each rate."""
    odds = probability("prevalence", prevalence) / (1 - prevalence)

    def least_ratio(top: Interval, bottom: Interval) -> float:
        if top.estimate == 0:
            return 0.0
        product = top.estimate * bottom.estimate
        above, below = (
            top.low * (2 * top.estimate - top.low),
            bottom.high * (2 * bottom.estimate - bottom.high),
        )
        return above / (product + math.sqrt(max(product**2 - above * below, 0)))

    least = odds * least_ratio(recall, false_alarms)
    estimate = odds * recall.estimate / (odds * recall.estimate + false_alarms.estimate)
    return Interval(estimate, least / (1 + least), odds / (odds + least_ratio(false_alarms, recall)))
