"""What a detector flags at every threshold: its ROC and precision-recall curves."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from evidence._inputs import Floats, Number, counts, out_of, probability, same_length, sample
from evidence.classes import Clusters


@dataclass(frozen=True, eq=False)
class Curve:
    """The attacks `caught` and the false `alarms` at or above each of the falling `thresholds`.

    The first point flags nothing and the last flags everything. Tied scores share a point, since no threshold
    can part them. `points` holds the point at which each attack, and each benign case, is first flagged; a
    curve made from counts has none. `clusters` numbers the cluster of each, if `evidence scores` found any.
    """

    thresholds: Floats
    caught: Floats
    alarms: Floats
    points: tuple[NDArray[np.intp], NDArray[np.intp]] | None = field(default=None, repr=False)
    clusters: Clusters | None = field(default=None, repr=False)

    @property
    def attacks(self) -> int:
        return int(self.caught[-1])

    @property
    def benign(self) -> int:
        return int(self.alarms[-1])

    @property
    def benign_clusters(self) -> int:
        return int(np.count_nonzero(np.bincount(self.clusters[1]))) if self.clusters else self.benign

    @property
    def recall(self) -> Floats:
        return self.caught / self.attacks

    @property
    def false_alarms(self) -> Floats:
        return self.alarms / self.benign

    def precision(self, prevalence: float | None = None) -> Floats:
        """The share of flags that are attacks, at this sample's mix or another; 1 if there are none."""
        right, wrong = self.caught, self.alarms
        if prevalence is not None:
            share = probability("prevalence", prevalence)
            right, wrong = share * self.recall, (1 - share) * self.false_alarms
        precision: Floats = np.divide(right, right + wrong, out=np.ones(len(right)), where=right + wrong > 0)
        return precision

    @property
    def auc(self) -> float:
        """The chance that an attack outscores a benign case, with a tie counted as half."""
        doubled = (np.diff(self.alarms) * (self.caught[1:] + self.caught[:-1])).sum()
        return float(doubled) / (2 * self.attacks * self.benign)

    @property
    def average_precision(self) -> float:
        """The precision at which each attack is first caught, averaged over the attacks."""
        return float((np.diff(self.caught) * self.precision()[1:]).sum()) / self.attacks


def roc(positive: ArrayLike, negative: ArrayLike) -> Curve:
    """A detector's curve, from the scores that it gave to attacks and to benign cases.

    A higher score means more suspicious. Returns a `Curve`, whose `false_alarms` and `recall` are the ROC
    curve, and whose `recall` and `precision()` are the precision-recall curve.

    Equivalent: `sklearn.metrics.roc_curve(drop_intermediate=False)` and `precision_recall_curve`.

    >>> curve = roc([0.9, 0.6, 0.4], [0.4, 0.1])
    >>> curve.caught.tolist(), curve.alarms.tolist()
    ([0.0, 1.0, 2.0, 3.0, 3.0], [0.0, 0.0, 0.0, 1.0, 2.0])
    """
    attacks, benign = sample("positive", positive), sample("negative", negative)
    rising, rank = np.unique(np.concatenate([attacks, benign]), return_inverse=True)
    point = len(rising) - rank
    points = point[: len(attacks)], point[len(attacks) :]
    caught, alarms = (
        np.bincount(each, minlength=len(rising) + 1).cumsum(dtype=np.float64) for each in points
    )
    return Curve(np.append(np.inf, rising[::-1]), caught, alarms, points)


def roc_from_counts(
    thresholds: ArrayLike, caught: ArrayLike, alarms: ArrayLike, *, attacks: Number, benign: Number
) -> Curve:
    """A detector's curve, from how many cases score at or above each of a few thresholds.

    `caught` counts out of `attacks` and `alarms` out of `benign`; the thresholds may come in any order.
    Scores between two thresholds count as tied, so results describe a detector that has only these settings.

    Equivalent: `sklearn.metrics.roc_curve` with `sample_weight`.

    >>> round(roc_from_counts([0.5, 0.9], caught=[80, 40], alarms=[100, 10], attacks=100, benign=1000).auc, 3)
    0.866
    """
    levels, hits, false = sample("thresholds", thresholds), sample("caught", caught), sample("alarms", alarms)
    same_length(thresholds=levels, caught=hits, alarms=false)
    out_of(hits, attacks, "caught", "attacks")
    out_of(false, benign, "alarms", "benign")
    if len(np.unique(levels)) < len(levels):
        raise ValueError("thresholds holds the same value twice")
    falling = np.argsort(-levels)
    curve = Curve(
        np.concatenate([[np.inf], levels[falling], [-np.inf]]),
        np.concatenate([[0], hits[falling], [counts("attacks", attacks)]]),
        np.concatenate([[0], false[falling], [counts("benign", benign)]]),
    )
    if (np.diff(curve.caught) < 0).any() or (np.diff(curve.alarms) < 0).any():
        raise ValueError("a higher threshold cannot flag more: count the cases at or above each threshold")
    return curve
