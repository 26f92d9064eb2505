"""The sentences of `evidence scores`."""

from evidence.classes import CLASS_METHOD
from evidence.clusters import PAIRED_METHOD, RATE_METHOD
from evidence.design import FEW_CLUSTERS, SIZE_METHOD
from evidence.detectors import METHODS, independent_needed
from evidence.form.intervals import area, change, rate
from evidence.form.options import written
from evidence.form.words import capital, count, joined, percent
from evidence.rates import Interval
from evidence.scores.analysis import Analysis, ClusterCounts, Comparison, Detector

# More than this many are told in the table alone.
MOST_TOLD = 3


def threshold(value: float | None) -> str:
    """Every digit, since a rounded threshold flags other rows."""
    return "none" if value is None else repr(value).removesuffix(".0")


def ranked(analysis: Analysis) -> list[Detector]:
    return sorted(analysis.detectors, key=lambda detector: -detector.recall.estimate)


def summary(analysis: Analysis) -> list[str]:
    settings, detectors = analysis.settings, analysis.detectors
    opening = (
        f"The data hold {count(analysis.attacks, 'attack')} ({analysis.label} is "
        f"{joined(analysis.attack_values)}) and {count(analysis.benign, 'benign case')}. "
        f"{_clusters(analysis)}A {settings.suspicious} score is taken to mean an attack."
    )
    told, compared = detectors, analysis.comparisons
    if len(detectors) > MOST_TOLD:
        told, compared = ranked(analysis)[:1], []
        opening += (
            f" Of {len(detectors)} detectors, {told[0].name} has the highest recall here; being picked as "
            "the highest flatters its figure."
        )
    findings = [_finding(detector, analysis) for detector in told]
    comparisons = " ".join(_comparison(comparison, analysis) for comparison in compared)
    return [text for text in (opening, *findings, comparisons, " ".join(_caveats(analysis, told))) if text]


def _clusters(analysis: Analysis) -> str:
    found = analysis.clusters
    if not found:
        return f"No two cases share a value of {joined(analysis.cluster)}. " if analysis.cluster else ""
    classes = [
        f"the {kind} lie in {count(clusters, 'cluster')} by {joined(columns)}"
        if clusters < cases
        else f"no two {kind} share a value of {joined(columns)}"
        for kind, clusters, cases, columns in _classes(analysis, found)
    ]
    both = f"; {count(found.both, 'value occurs', 'values occur')} in both classes" if found.both else ""
    return f"{capital(', and '.join(classes))}{both}. "


def _classes(analysis: Analysis, found: ClusterCounts) -> list[tuple[str, int, int, list[str]]]:
    """Each class's name, its numbers of clusters and of cases, and the columns that cluster it."""
    return [
        ("attacks", found.attacks, analysis.attacks, found.attack_columns),
        ("benign cases", found.benign, analysis.benign, found.benign_columns),
    ]


def _finding(detector: Detector, analysis: Analysis) -> str:
    settings, allowed = analysis.settings, written(analysis.settings.false_alarms)
    if detector.threshold is None:
        text = (
            f"No threshold keeps {detector.name} within a false-positive rate of {allowed}; its AUC is "
            f"{area(detector.auc)}."
        )
    else:
        text = (
            f"Within a false-positive rate of {allowed}, {detector.name} catches "
            f"{percent(detector.recall.estimate)} of attacks (95% interval {percent(detector.recall.low)} "
            f"to {percent(detector.recall.high)}); its AUC is {area(detector.auc)}."
        )
    text += _precision(detector.precision, settings.prevalence)
    if at := detector.fixed:
        text += (
            f" At a threshold of {threshold(at.threshold)} it catches {rate(at.recall)}, with a "
            f"false-positive rate of {rate(at.false_alarms)}.{_precision(at.precision, settings.prevalence)}"
        )
    return text


def _precision(precision: Interval | None, prevalence: float | None) -> str:
    if not (precision and prevalence):
        return ""
    return f" If {written(prevalence)} of traffic is attacks, {rate(precision)} of those flags are real."


def _comparison(comparison: Comparison, analysis: Analysis) -> str:
    gap, names = comparison.recall, (comparison.detector, analysis.settings.baseline)
    allowed = written(analysis.settings.false_alarms)
    if gap.low <= 0 <= gap.high:
        verdict = "these data do not show whether {} catches more or less than {}".format(*names)
    else:
        verdict = f"{names[0]} catches {'more' if gap.low > 0 else 'less'} than {names[1]}"
    return f"On the same cases and within {allowed}, {verdict}: the difference in points is {change(gap)}."


def _caveats(analysis: Analysis, told: list[Detector]) -> list[str]:
    """What changes the meaning of the figures, and so belongs wherever they are quoted."""
    detectors, caveats = analysis.detectors, _too_few(analysis)
    caveats += filter(None, (ties(detector) for detector in told))
    if inverted := [detector.name for detector in detectors if detector.auc.high < 0.5]:
        caveats.append(f"Benign cases look more suspicious than attacks to {joined(inverted)}.")
    for detector in detectors:
        if detector.recall_bounds:
            worst, best = detector.recall_bounds
            caveats.append(
                f"{detector.name} gave no score to {count(analysis.attacks - detector.attacks, 'attack')} "
                f"and {count(analysis.benign - detector.benign, 'benign case')}, which its figures leave "
                f"out; counting them could put its recall anywhere from {percent(worst)} to {percent(best)}."
            )
    return caveats + analysis.notes


def _too_few(analysis: Analysis) -> list[str]:
    """What the sample is too small to show."""
    allowed = written(analysis.settings.false_alarms)
    found, needed, caveats = analysis.clusters, independent_needed(analysis.settings.false_alarms), []
    classes = _classes(analysis, found) if found else []
    if few := [f"the {kind}" for kind, clusters, cases, _ in classes if clusters < min(FEW_CLUSTERS, cases)]:
        caveats.append(
            f"So few clusters hold {joined(few)} that they say little about others. If a value only stands "
            "for no cluster, leave its cells empty."
        )
    short = [one for one in analysis.detectors if one.benign < one.benign_needed]
    others = len(short) < len(analysis.detectors)
    if short:
        fewest = min(short, key=lambda detector: detector.benign / detector.benign_needed)
        has, takes = count(fewest.benign, "case"), f"{needed:,} benign cases"
        if fewest.benign_clusters < min(needed, fewest.benign):
            has += f" in {count(fewest.benign_clusters, 'cluster')}"
            takes = f"{needed:,} benign clusters"
        elif fewest.effective_sizes[1] < fewest.benign:
            has += f" whose effective size is {fewest.effective_sizes[1]:,}"
            takes = f"{needed:,} independent benign cases, or about {fewest.benign_needed:,} like these"
        whose = f"the recall of {joined(one.name for one in short)}" if found and others else "recall"
        caveats.append(
            f"The benign sample is too small for a rate of {allowed}: with {has}, the right threshold may "
            f"lie beyond them all, so {whose} has no lower limit above 0. That takes at least {takes}, and a "
            "useful interval several times as many."
        )
    return caveats


def ties(detector: Detector) -> str:
    past = detector.past_ties
    if not (past and past.recall and past.false_alarms):
        return ""
    benign = f"{count(past.alarms, 'benign case')} ({percent(past.false_alarms.estimate)})"
    flags = f"{benign} and {percent(past.recall.estimate)} of attacks"
    if detector.threshold is None:
        return f"Even the most suspicious score that {detector.name} gives would flag {flags}."
    shared = count(past.alarms - detector.alarms, "benign case")
    return (
        f"Tied scores hold {detector.name} to a false-positive rate of "
        f"{percent(detector.false_alarms.estimate)}: {shared} score {threshold(past.threshold)}, and that "
        f"next threshold flags {flags}."
    )


def paragraph(analysis: Analysis) -> str:
    basis = (
        f"allow for clustering by {joined(analysis.cluster)}"
        if analysis.clusters
        else "treat cases as independent"
    )
    method = (
        f"Intervals are 95% and {basis}; those for recall within a false-positive rate "
        "include the error of the estimated threshold. The figures hold for traffic like these cases, and "
        "say nothing of an attacker who adapts to the detector."
    )
    return " ".join([*summary(analysis), method])


def methods(analysis: Analysis) -> list[str]:
    settings, used = analysis.settings, ["recall", "auc"]
    if analysis.comparisons:
        used += ["auc_difference", "recall_difference"]
    if settings.prevalence:
        used.append("precision")
    sentences = [METHODS[name] for name in used]
    if settings.suspicious == "low":
        sentences.insert(0, "Scores were negated first, so a score at or below a threshold is flagged.")
    given = (
        "At a threshold that is held fixed, rates have Wilson's interval and paired differences Newcombe's."
    )
    sentences.append("The chosen threshold's own false-positive rate has Clopper and Pearson's interval.")
    has_fixed = settings.threshold is not None or bool(analysis.detectors[0].groups)
    if not analysis.clusters:
        return [*sentences, given] if has_fixed else sentences
    sizes = "; ".join(
        "{:,} and {:,} for {}".format(*one.effective_sizes, one.name) for one in analysis.detectors
    )
    sentences += [f"{CLASS_METHOD} For recall, the two sizes are {sizes}.", SIZE_METHOD]
    given = f"At a threshold that is held fixed, each class has its own effective size. {RATE_METHOD}"
    if any(one.fixed for one in analysis.comparisons):
        clustered = analysis.clusters.attacks < analysis.attacks
        given += (
            f" Each attack is a task here. {PAIRED_METHOD}" if clustered else " Differences are Newcombe's."
        )
    return [*sentences, given] if has_fixed else sentences
