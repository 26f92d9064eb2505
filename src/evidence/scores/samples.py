"""One detector's scores on some cases, and the intervals at a threshold that is held fixed."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from evidence._inputs import Floats
from evidence.classes import Clusters, Values, exact_rates
from evidence.clusters import rate_from_totals
from evidence.curves import Curve, roc
from evidence.design import Codes, Design, cluster_totals, has_repeats
from evidence.detectors import precision_at, precision_from_rates
from evidence.rates import Interval, wilson


@dataclass(frozen=True)
class Sample:
    """The scores of the attacks and of the benign cases. `clusters` is None if no two cases share one."""

    attacks: Floats
    benign: Floats
    clusters: Clusters | None

    @property
    def has_both_classes(self) -> bool:
        return bool(len(self.attacks) and len(self.benign))

    @cached_property
    def curve(self) -> Curve:
        return replace(roc(self.attacks, self.benign), clusters=self.clusters)

    def counts(self, cut: float) -> tuple[int, int]:
        """The attacks caught and the false alarms."""
        return int((self.attacks >= cut).sum()), int((self.benign >= cut).sum())

    def rates(self, cut: float) -> tuple[Interval | None, Interval | None]:
        """Recall and the false-positive rate."""
        attacks, benign = self._flags(cut)
        in_attacks, in_benign = self.clusters or (None, None)
        return _rate(attacks, in_attacks), _rate(benign, in_benign)

    def precision(self, cut: float, prevalence: float | None) -> Interval | None:
        caught, alarms = self.counts(cut)
        if prevalence is None or not (self.has_both_classes and caught + alarms):
            return None
        if self.clusters:
            return precision_from_rates(*exact_rates(self._flags(cut), self.clusters), prevalence)
        return precision_at(caught, len(self.attacks), alarms, len(self.benign), prevalence=prevalence)

    def _flags(self, cut: float) -> Values:
        return (self.attacks >= cut).astype(np.float64), (self.benign >= cut).astype(np.float64)


@dataclass(frozen=True)
class Scored:
    """Every case's score or NaN, its class and its cluster."""

    scores: Floats
    is_attack: NDArray[np.bool_]
    clusters: Codes | None

    def sample(self, members: NDArray[np.bool_] | slice = slice(None)) -> Sample:
        """Those of these cases that have a score."""
        scores, is_attack = self.scores[members], self.is_attack[members]
        scored = ~np.isnan(scores)
        attacks, benign = scored & is_attack, scored & ~is_attack
        clusters = None
        if self.clusters is not None and scored.any():
            # Numbered afresh, so that a small group's sums are not as long as the whole file's.
            codes = np.unique(self.clusters[members], return_inverse=True)[1]
            clusters = (codes[attacks], codes[benign]) if has_repeats(codes[scored]) else None
        return Sample(scores[attacks], scores[benign], clusters)


def _rate(flags: Floats, clusters: Codes | None) -> Interval | None:
    if not len(flags):
        return None
    if clusters is None or not has_repeats(clusters):
        return wilson(int(flags.sum()), len(flags))
    return rate_from_totals(*cluster_totals(flags, clusters), Design()).interval
