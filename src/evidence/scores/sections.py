"""The tables and plots of `evidence scores`."""

from evidence.detectors import independent_needed
from evidence.form import Axis, Curves, Intervals, Line, Mark, Section
from evidence.form.intervals import area, change, rate
from evidence.form.options import written
from evidence.form.sections import without_empty_columns
from evidence.form.words import percent
from evidence.scores import wording
from evidence.scores.analysis import Analysis, Detector
from evidence.scores.wording import threshold

MOST_LINES = 6


def sections(analysis: Analysis, hashes: str) -> list[Section]:
    found = [Section("Summary", wording.summary(analysis)), _recall(analysis)]
    if analysis.comparisons:
        found.append(_comparisons(analysis))
    if analysis.settings.threshold is not None:
        found.append(_fixed(analysis))
    found += [_roc(analysis), _precision(analysis)]
    found += [_groups(detector, analysis) for detector in analysis.detectors if detector.groups]
    return [*found, Section("Method", [*wording.methods(analysis), hashes])]


def _recall(analysis: Analysis) -> Section:
    detectors, side = analysis.detectors, "above" if analysis.settings.suspicious == "high" else "below"
    table = [["Detector", "Recall", "Threshold", "Caught", "False alarms", "False-positive rate"]] + [
        [
            one.name,
            rate(one.recall),
            threshold(one.threshold),
            f"{one.caught:,} of {one.attacks:,}",
            f"{one.alarms:,} of {one.benign:,}",
            "" if one.threshold is None else rate(one.false_alarms),
        ]
        for one in detectors
    ]
    notes = [
        f"Recall is the share of attacks caught. A score at or {side} the threshold is flagged. Brackets "
        "hold 95% intervals, which include the error of setting the threshold on this sample."
    ]
    if len(detectors) > wording.MOST_TOLD:
        notes += filter(None, map(wording.ties, detectors))
    marks = [Mark(one.name, *one.recall, bounds=one.recall_bounds) for one in detectors]
    plot = Intervals(Axis("Attacks caught"), marks) if len(marks) > 1 else None
    return Section(
        f"Recall within a false-positive rate of {written(analysis.settings.false_alarms)}",
        [],
        table,
        1,
        notes,
        plot,
    )


def _comparisons(analysis: Analysis) -> Section:
    whole, compared = analysis.attacks + analysis.benign, analysis.comparisons
    table = [["Detector", "Recall, in points", "AUC", "Cases that both scored"]] + [
        [one.detector, change(one.recall), area(one.auc, "+"), f"{one.cases:,}" if one.cases < whole else ""]
        for one in compared
    ]
    note = (
        f"Each detector minus {analysis.settings.baseline}, on the same cases and each at its own threshold."
    )
    if len(compared) > 1:
        note += " The intervals are not adjusted for the number of comparisons."
    return Section("Paired differences", table=without_empty_columns(table), notes=[note])


def _fixed(analysis: Analysis) -> Section:
    table = [["Detector", "Caught", "Recall", "False alarms", "False-positive rate", "Precision"]] + [
        [
            one.name,
            f"{at.caught:,}",
            rate(at.recall),
            f"{at.alarms:,}",
            rate(at.false_alarms),
            rate(at.precision),
        ]
        for one in analysis.detectors
        if (at := one.fixed)
    ]
    baseline = analysis.settings.baseline
    notes = [
        f"Of the attacks, {one.detector} and {baseline} both catch {split.both:,}, only the first "
        f"{split.detector_only:,}, only the second {split.baseline_only:,} and neither {split.neither:,}: a "
        f"difference in points of {change(split.recall)}."
        for one in analysis.comparisons
        if (split := one.fixed)
    ]
    title = f"At a threshold of {threshold(analysis.settings.threshold)}"
    return Section(title, table=without_empty_columns(table), notes=notes)


def _plotted(analysis: Analysis) -> tuple[list[Detector], list[str]]:
    if len(analysis.detectors) <= MOST_LINES:
        return analysis.detectors, []
    return wording.ranked(analysis)[:MOST_LINES], [
        f"The plot shows the {MOST_LINES} with the highest recall."
    ]


def _roc(analysis: Analysis) -> Section:
    shown, notes = _plotted(analysis)
    allowed = analysis.settings.false_alarms
    left = min(1 / analysis.benign, allowed / 2)
    lines = []
    for one in shown:
        # A logarithmic axis has no 0, so what is caught with no false alarm is drawn at its left edge.
        heights = {
            max(x, left): y for x, y in zip([0, *one.curve.false_alarms], [0, *one.curve.recall], strict=True)
        }
        lines.append(Line(one.name, list(heights), list(heights.values())))
    plot = Curves(
        Axis("False-positive rate", log=True, limits=(left, 1)),
        Axis("Attacks caught", limits=(0, 1)),
        lines,
        step=True,
        rules={written(allowed): allowed},
    )
    table = [["Detector", "AUC"]] + [[one.name, area(one.auc)] for one in analysis.detectors]
    meaning = (
        "AUC, the area under the ROC curve, is the chance that an attack looks more suspicious than a benign "
        "case. It counts every false-positive rate alike, whether you can afford it or not."
    )
    return Section("ROC curve", table=table, notes=[meaning, *notes], plot=plot)


def _precision(analysis: Analysis) -> Section:
    shown, notes = _plotted(analysis)
    prevalence = analysis.settings.prevalence
    mix = percent(analysis.attacks / (analysis.attacks + analysis.benign))
    table = [["Detector", f"Precision at {written(prevalence or 0)} prevalence", "Average precision"]] + [
        [one.name, rate(one.precision), f"{one.average_precision:.3f}"] for one in analysis.detectors
    ]
    meaning = "Precision is the share of flags that are real attacks, and falls as attacks get rarer. "
    if prevalence:
        meaning += (
            "It is given at the threshold for a false-positive rate of "
            f"{written(analysis.settings.false_alarms)}. Average precision is at this sample's own mix, of "
            f"{mix} attacks."
        )
    else:
        meaning += f"No prevalence was stated, so this is at the sample's own mix, of {mix} attacks."
    title = f"Precision at {written(prevalence) if prevalence else mix} prevalence"
    # With rare attacks, every curve would lie along the foot of an even axis.
    foot = prevalence / 2 if prevalence and prevalence < 0.05 else 0
    plot = Curves(
        Axis("Attacks caught", limits=(0, 1)),
        Axis(title, log=foot > 0, limits=(foot, 1)),
        [Line(one.name, one.curve.recall, [max(y, foot) for y in one.curve.precision]) for one in shown],
    )
    return Section("Precision and recall", [], without_empty_columns(table), 1, [meaning, *notes], plot)


def _groups(detector: Detector, analysis: Analysis) -> Section:
    allowed = written(analysis.settings.false_alarms)
    table = [
        ["Group", "Attacks", "Recall", "Benign", "False-positive rate", "AUC", f"Recall at own {allowed}"]
    ]
    for group in detector.groups:
        attacks, benign = [f"{group.attacks:,}", ""], [f"{group.benign:,}", ""]
        if at := group.flagged:
            attacks = [f"{at.caught:,} of {group.attacks:,}" if at.recall else "", rate(at.recall)]
            benign = [f"{at.alarms:,} of {group.benign:,}" if at.false_alarms else "", rate(at.false_alarms)]
        table.append([group.name, *attacks, *benign, area(group.auc), rate(group.recall)])
    cut = detector.fixed.threshold if detector.fixed else detector.threshold
    notes = (
        []
        if cut is None
        else [f"Counts and rates are of what is flagged at one threshold, {threshold(cut)}, held fixed."]
    )
    if any(group.recall for group in detector.groups):
        notes.append(
            f"Recall at own {allowed} gives each group a threshold from its own benign cases; it is 0 where "
            "ties leave none."
        )
    if any(group.benign < (group.benign_needed or 0) for group in detector.groups):
        needed = f"{independent_needed(analysis.settings.false_alarms):,}"
        cases = (
            f"Benign cases in under {needed} clusters, or worth under that many independent ones,"
            if analysis.clusters
            else f"Under {needed} benign cases"
        )
        notes.append(f"{cases} are too few for that, and give a lower limit of 0.")
    if analysis.clusters:
        notes.append(
            "A group's intervals rest on its own clusters, so they are very wide if it has only a few."
        )
    return Section(f"{detector.name} by group", table=without_empty_columns(table), notes=notes)
