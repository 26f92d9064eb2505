"""The numbers that `evidence scores` reports."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evidence._inputs import Floats
from evidence.clusters import paired_from_changes
from evidence.curves import Curve, roc
from evidence.design import Design, has_repeats
from evidence.detectors import auc_difference, auc_interval, effective_sizes, recall_at, recall_difference
from evidence.rates import Interval, paired_difference
from evidence.scores.cases import Cases
from evidence.scores.clustering import Clustering
from evidence.scores.samples import Sample, Scored

PLOTTED_POINTS = 150


@dataclass(frozen=True)
class Settings:
    false_alarms: float
    prevalence: float | None
    threshold: float | None
    baseline: str
    # Which end of the scale means an attack: "high" or "low".
    suspicious: str

    def oriented(self, score: float) -> float:
        """A score as the curves hold it, or back again."""
        return score if self.suspicious == "high" else 0.0 - score


@dataclass(frozen=True)
class Flagged:
    """What one given threshold flags. The intervals hold that threshold fixed."""

    threshold: float
    caught: int
    alarms: int
    recall: Interval | None
    false_alarms: Interval | None
    precision: Interval | None


@dataclass(frozen=True)
class Points:
    """Some points of a curve: enough to draw it on a logarithmic axis."""

    false_alarms: list[float]
    recall: list[float]
    precision: list[float]


@dataclass(frozen=True)
class Group:
    """`recall` and `benign_needed` are at the group's own threshold, and `flagged` at the common one."""

    name: str
    attacks: int
    benign: int
    auc: Interval | None
    recall: Interval | None
    benign_needed: int | None
    flagged: Flagged | None


@dataclass(frozen=True)
class Detector:
    """`attacks` and `benign` count the cases with a score, and `recall_bounds` allows for the others.

    `threshold` is None if none keeps within the false-alarm rate. `past_ties` is the next threshold, when a
    block of tied scores stops the chosen one short of that rate. `fixed` is at the user's own threshold.
    `effective_sizes` are the independent attacks and benign cases that the sample is worth for `recall`.
    """

    name: str
    attacks: int
    benign: int
    benign_clusters: int
    auc: Interval
    average_precision: float
    recall: Interval
    recall_bounds: tuple[float, float] | None
    threshold: float | None
    caught: int
    alarms: int
    false_alarms: Interval
    benign_needed: int
    effective_sizes: tuple[int, int]
    precision: Interval | None
    past_ties: Flagged | None
    fixed: Flagged | None
    groups: list[Group]
    curve: Points


@dataclass(frozen=True)
class Overlap:
    """The attacks caught at the user's own threshold, and the detector's recall minus the baseline's."""

    both: int
    detector_only: int
    baseline_only: int
    neither: int
    recall: Interval


@dataclass(frozen=True)
class Comparison:
    """A detector minus the baseline, on the cases that both scored."""

    detector: str
    cases: int
    auc: Interval
    recall: Interval
    fixed: Overlap | None


@dataclass(frozen=True)
class ClusterCounts:
    """The columns that cluster each class, and how many clusters hold each class, and `both`."""

    attack_columns: list[str]
    benign_columns: list[str]
    attacks: int
    benign: int
    both: int


@dataclass(frozen=True)
class Analysis:
    """`cluster` names the columns that cluster the cases. `clusters` is None if no two cases share one."""

    settings: Settings
    label: str
    attack_values: list[str]
    attacks: int
    benign: int
    cluster: list[str]
    clusters: ClusterCounts | None
    detectors: list[Detector]
    comparisons: list[Comparison]
    notes: list[str]


def analyse(cases: Cases, settings: Settings) -> Analysis:
    is_low, clustering = settings.suspicious == "low", cases.clustering
    scored = {
        name: Scored(-values if is_low else values, cases.is_attack, clustering.codes)
        for name, values in cases.scores.items()
    }
    samples = {name: one.sample() for name, one in scored.items()}
    detectors = [_detector(name, scored[name], samples[name], cases, settings) for name in scored]
    comparisons = []
    for name in scored:
        if name == settings.baseline:
            continue
        pair = name, settings.baseline
        both = ~np.isnan(scored[name].scores) & ~np.isnan(scored[settings.baseline].scores)
        first, second = (samples[one] if both.all() else scored[one].sample(both) for one in pair)
        if not first.has_both_classes:
            continue
        curves = first.curve, second.curve
        gaps = auc_difference(*curves), recall_difference(*curves, settings.false_alarms)
        comparisons.append(Comparison(name, int(both.sum()), *gaps, _overlap(first, second, settings)))
    attacks = int(cases.is_attack.sum())
    return Analysis(
        settings=settings,
        label=cases.label,
        attack_values=cases.attack_values,
        attacks=attacks,
        benign=len(cases.is_attack) - attacks,
        cluster=clustering.columns,
        clusters=_cluster_counts(clustering, cases.is_attack),
        detectors=detectors,
        comparisons=comparisons,
        notes=cases.notes,
    )


def _cluster_counts(clustering: Clustering, is_attack: NDArray[np.bool_]) -> ClusterCounts | None:
    if clustering.codes is None:
        return None
    attacks, benign = (np.bincount(clustering.codes, members) > 0 for members in (is_attack, ~is_attack))
    counts = (int(holds.sum()) for holds in (attacks, benign, attacks & benign))
    return ClusterCounts(clustering.attack_columns, clustering.benign_columns, *counts)


def _flagged(sample: Sample, cut: float, settings: Settings) -> Flagged:
    return Flagged(
        settings.oriented(cut),
        *sample.counts(cut),
        *sample.rates(cut),
        sample.precision(cut, settings.prevalence),
    )


def _detector(name: str, scored: Scored, sample: Sample, cases: Cases, settings: Settings) -> Detector:
    curve = sample.curve
    point = recall_at(curve, settings.false_alarms)
    cut = point.threshold if np.isfinite(point.threshold) else None
    fixed = None if settings.threshold is None else settings.oriented(settings.threshold)
    unspent = settings.false_alarms * curve.benign - point.alarms
    next_cut = float(curve.thresholds[curve.thresholds < point.threshold][0])
    # Ties are worth a word when they waste a tenth of the false alarms allowed, or leave no threshold at all.
    tied = unspent >= max(1, settings.false_alarms * curve.benign / 10) or cut is None
    return Detector(
        name=name,
        attacks=curve.attacks,
        benign=curve.benign,
        benign_clusters=curve.benign_clusters,
        auc=auc_interval(curve),
        average_precision=curve.average_precision,
        recall=point.recall,
        recall_bounds=_bounds(scored.scores, cases.is_attack, settings.false_alarms),
        threshold=None if cut is None else settings.oriented(cut),
        caught=point.caught,
        alarms=point.alarms,
        false_alarms=point.false_alarms,
        benign_needed=point.benign_needed,
        effective_sizes=effective_sizes(curve, settings.false_alarms),
        precision=sample.precision(point.threshold, settings.prevalence),
        past_ties=_flagged(sample, next_cut, settings) if tied else None,
        fixed=None if fixed is None else _flagged(sample, fixed, settings),
        groups=_groups(scored, cases, cut if fixed is None else fixed, settings),
        curve=_points(curve, settings),
    )


def _bounds(scores: Floats, is_attack: NDArray[np.bool_], false_alarms: float) -> tuple[float, float] | None:
    """Recall if every missing score were as wrong as it could be, and if every one were as right."""
    missing, top = np.isnan(scores), np.finfo(np.float64).max
    if not missing.any():
        return None
    filled = (np.where(missing, np.where(is_attack, end, -end), scores) for end in (-top, top))
    worst, best = (recall_at(roc(each[is_attack], each[~is_attack]), false_alarms) for each in filled)
    return worst.recall.estimate, best.recall.estimate


def _groups(scored: Scored, cases: Cases, cut: float | None, settings: Settings) -> list[Group]:
    if cases.group_names == [""]:
        return []
    found = []
    for code, name in enumerate(cases.group_names):
        sample = scored.sample(cases.groups == code)
        point = recall_at(sample.curve, settings.false_alarms) if sample.has_both_classes else None
        found.append(
            Group(
                name,
                len(sample.attacks),
                len(sample.benign),
                auc_interval(sample.curve) if point else None,
                point.recall if point else None,
                point.benign_needed if point else None,
                None if cut is None else _flagged(sample, cut, settings),
            )
        )
    return found


def _overlap(first: Sample, second: Sample, settings: Settings) -> Overlap | None:
    if settings.threshold is None:
        return None
    mine, theirs = (each.attacks >= settings.oriented(settings.threshold) for each in (first, second))
    both, only, other, neither = (int((a & b).sum()) for a in (mine, ~mine) for b in (theirs, ~theirs))
    if first.clusters and has_repeats(first.clusters[0]):
        change = paired_from_changes(mine.astype(np.float64) - theirs, Design(first.clusters[0])).interval
    else:
        change = paired_difference(both, only, other, neither)
    return Overlap(both, only, other, neither, change)


def _points(curve: Curve, settings: Settings) -> Points:
    marks = [
        (curve.alarms, np.append(np.geomspace(1, curve.benign, PLOTTED_POINTS).round(), 0)),
        (curve.alarms, np.array([settings.false_alarms * curve.benign])),
        (curve.caught, np.linspace(0, curve.attacks, PLOTTED_POINTS).round()),
    ]
    last_within = np.hstack([counts.searchsorted(mark, side="right") - 1 for counts, mark in marks])
    # The point after each one keeps a jump across tied scores where it really is.
    shown = np.unique(np.append(last_within, last_within + 1).clip(1, len(curve.alarms) - 1))
    precision = curve.precision(settings.prevalence)
    return Points(curve.false_alarms[shown].tolist(), curve.recall[shown].tolist(), precision[shown].tolist())
