"""What each detector catches at a false-positive rate: the Python side of `evidence scores`."""

import math
from collections.abc import Sequence
from typing import Literal

from evidence.errors import Choice, Question, ReportError, listing
from evidence.form import Result, command_line
from evidence.form.options import Names, Values, items, repeated, share, written
from evidence.form.tables import file_names, file_paths, hashes
from evidence.scores.analysis import Analysis, Settings, analyse
from evidence.scores.cases import Options, read_cases
from evidence.scores.sections import sections
from evidence.scores.wording import paragraph
from evidence.sources import Source, column_key, read

__all__ = ["Analysis", "scores"]

# No detector that is merely poor ranks the classes this far the wrong way round.
BACKWARDS_AUC = 0.3


def scores(
    sources: Source | Sequence[Source],
    *,
    label: str | None = None,
    score: Names = None,
    false_alarms: str | float = "1%",
    prevalence: str | float | None = None,
    threshold: float | None = None,
    baseline: str | None = None,
    by: Names = None,
    cluster: Names = None,
    where: Names = None,
    benign_where: Names = None,
    attack_value: Values = None,
    benign_value: Values = None,
    suspicious: Literal["high", "low"] | None = None,
    detector: str | None = None,
    id: Names = None,
    count: str | None = None,
    ignore: Names = None,
    encoding: str | None = None,
    title: str | None = None,
) -> Result[Analysis]:
    """Measure detectors from a table with one row a case: its true label, and each detector's score.

    The keywords are the options of `evidence scores`. Input that cannot be used raises `ReportError`, and
    input that can be read in more than one way raises its subclass `Question`.

    >>> result = scores(b"attack,score\\n1,0.9\\n1,0.4\\n0,0.5\\n0,0.1\\n", false_alarms="25%")
    >>> [(one.auc.estimate, one.threshold, one.recall.estimate) for one in result.analysis.detectors]
    [(0.75, 0.9, 0.5)]
    """
    allowed = _rate("--false-alarms", false_alarms)
    mix = None if prevalence in (None, "") else _rate("--prevalence", prevalence or 0)
    if threshold is not None and not (isinstance(threshold, int | float) and math.isfinite(threshold)):
        raise ReportError(f"--threshold must be a finite number, but is {threshold!r}.")
    if suspicious not in (None, "high", "low"):
        raise ReportError(f"--suspicious must be high or low, but is {suspicious!r}.")
    options = Options(
        label,
        items(score),
        detector,
        items(id),
        count,
        items(by),
        items(cluster),
        items(ignore),
        repeated(where),
        repeated(benign_where),
        attack_value,
        benign_value,
    )
    table = read(sources, names=[label or "label", "attack", "score", *options.score], encoding=encoding)
    cases = read_cases(table, options)
    names = list(cases.scores)
    compared_with = names[0]
    if baseline:
        compared_with = {column_key(name): name for name in names}.get(column_key(baseline), "")
    if compared_with not in names:
        raise Question(
            f"--baseline {baseline!r} is not among the scores, which are {listing(names)}.",
            [Choice(name, {"baseline": name}) for name in names],
        )
    analysis = analyse(cases, Settings(allowed, mix, threshold, compared_with, suspicious or "high"))
    if not suspicious:
        _ask_if_backwards(analysis, stated=bool(items(attack_value) or items(benign_value)))
    clustering = cases.clustering
    command = command_line(
        "scores",
        file_paths(table),
        label=cases.label,
        score=cases.score_columns,
        detector=detector,
        id=options.id,
        false_alarms=written(allowed),
        prevalence=None if mix is None else written(mix),
        threshold=threshold,
        baseline=baseline,
        by=options.by,
        # No option gives each class its own column, but the same file leads to them again.
        cluster=clustering.columns if clustering.attack_columns == clustering.benign_columns else None,
        where=options.where,
        benign_where=options.benign_where,
        attack_value=",".join(items(attack_value)),
        benign_value=",".join(items(benign_value)),
        suspicious=suspicious,
        count=count,
        ignore=",".join(options.ignore),
        encoding=encoding,
        title=title,
    )
    heading = title or ": ".join(filter(None, ["Detector scores", file_names(table)]))
    return Result(heading, analysis, sections(analysis, hashes(table)), paragraph(analysis), command)


def _rate(option: str, value: str | float) -> float:
    rate = share(option, value)
    if not 1e-9 <= rate < 1:
        raise ReportError(f"{option} must be below 100% and at least {written(1e-9)}: no sample can show 0%.")
    return rate


def _ask_if_backwards(analysis: Analysis, stated: bool) -> None:
    """Stop if every detector ranks the classes the wrong way round. `stated` means the labels are sure."""
    if not all(one.auc.estimate < BACKWARDS_AUC for one in analysis.detectors):
        return
    values = ",".join(analysis.attack_values)
    choices = [
        Choice("A low score means an attack", {"suspicious": "low"}),
        Choice("Both are right: the detector does worse than chance", {"suspicious": "high"}),
    ]
    swap = ""
    if not stated:
        choices.insert(0, Choice(f"{values} marks the benign rows", {"benign_value": values}))
        swap = f"If {values} marks the benign rows, add --benign-value {values}. "
    best = max(one.auc.estimate for one in analysis.detectors)
    raise Question(
        f"Which way round is this? The rows where {analysis.label!r} is {listing(analysis.attack_values)} "
        f"were taken for attacks, but they score lower than the rest (AUC {best:.2f}). {swap}If a low score "
        "means an attack, add --suspicious low. If the detector really is worse than chance, add "
        "--suspicious high.",
        choices,
    )
