"""From a table to labelled, scored cases, with a question wherever the file leaves a doubt."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evidence._inputs import Floats
from evidence.errors import ReportError
from evidence.form.failures import broken_rows
from evidence.form.groups import groups
from evidence.form.options import Values
from evidence.form.tables import filters, find_columns, matching, select
from evidence.form.values import MISSING
from evidence.form.words import count
from evidence.scores import layout
from evidence.scores.clustering import Clustering, find_clustering, rows_with_ids
from evidence.scores.columns import attack_labels, guess_label, guess_scores, numbers, placeholders
from evidence.sources import Codes, Table
from evidence.sources.columns import first_rows

MOST_DETECTORS = 50


@dataclass(frozen=True)
class Options:
    label: str | None
    score: list[str]
    detector: str | None
    id: list[str]
    count: str | None
    by: list[str]
    cluster: list[str]
    ignore: list[str]
    where: list[str]
    benign_where: list[str]
    attack_value: Values
    benign_value: Values


@dataclass(frozen=True)
class Cases:
    label: str
    score_columns: list[str]
    attack_values: list[str]
    is_attack: NDArray[np.bool_]
    # NaN where a detector gave no score.
    scores: dict[str, Floats]
    group_names: list[str]
    groups: Codes
    clustering: Clustering
    notes: list[str]


def read_cases(table: Table, options: Options) -> Cases:
    rows = select(table, options.where)
    single = {"label": options.label, "count": options.count, "detector": options.detector}
    several = {option: getattr(options, option) for option in ("score", "by", "id", "cluster", "ignore")}
    named = find_columns(table, {option: [name] if name else [] for option, name in single.items()} | several)
    label = named["label"][0] if options.label else guess_label(table, named["score"])
    taken = [label, *named["count"], *named["detector"], *named["id"]]
    columns = list(dict.fromkeys(named["score"])) or guess_scores(
        table, rows, [*taken, *named["by"], *named["cluster"], *named["ignore"]]
    )
    _check_columns(table, label, columns, named["cluster"])
    if options.count and options.detector:
        raise ReportError(
            "--count and --detector cannot be used together: a counted row has no one case to pair."
        )
    layout.ask_about_counts(table, rows, named["ignore"], taken + columns)

    labels, attack_values = attack_labels(table, label, rows, options.attack_value, options.benign_value)
    notes, keep = list(table.notes), labels != MISSING
    if not keep.all():
        notes.append(f"Left out, for want of a label: {count(int((~keep).sum()), 'row')} of {len(rows):,}.")
    if options.benign_where:
        keep &= (labels == 1) | matching(table, filters(options.benign_where, "--benign-where"))[rows]
    rows, is_attack = rows[keep], labels[keep] == 1
    _check_classes(label, is_attack)
    broken = broken_rows(table, rows, named["ignore"], taken, columns, "score", notes)
    scores = {name: np.where(broken, np.nan, numbers(table, name, rows)) for name in columns}
    for name, values in scores.items():
        if (unscored := placeholders(values)).any():
            notes.append(
                f"We read {values[unscored][0]:g} as no score in {count(int(unscored.sum()), 'row')} of the "
                f"{name} column, whose other scores lie from 0 to 1."
            )
            values[unscored] = np.nan
    identified = rows
    if options.detector:
        case, scores = layout.side_by_side(table, rows, is_attack, scores, named["detector"][0], named["id"])
        identified, firsts = rows_with_ids(table, named["cluster"], rows, case), first_rows(case)
        rows, is_attack = rows[firsts], is_attack[firsts]
    elif len(columns) == 1 or len(table.files) > 1:
        layout.ask_about_detectors(table, rows, is_attack, named["ignore"], taken + columns)
    each: Codes | slice = slice(None)
    if options.count:
        each = np.repeat(np.arange(len(rows)), layout.copies(table, named["count"][0], rows))
        _check_classes(label, is_attack[each])
    # A column of --id may be the conversation that, with the turn, makes a case.
    used = [label, *named["count"], *named["detector"], *columns]
    clustering = find_clustering(table, identified, is_attack, scores, each, named, used, notes)
    rows, is_attack, scores = rows[each], is_attack[each], {name: scores[name][each] for name in scores}
    for name, values in scores.items():
        for kind, members in (("attack", is_attack), ("benign case", ~is_attack)):
            if np.isnan(values[members]).all():
                raise ReportError(
                    f"{name!r} has no score for any {kind}. Leave it out with --score or --where."
                )
    grouped = groups(table, named["by"], rows)
    return Cases(label, columns, attack_values, is_attack, scores, *grouped, clustering, notes)


def _check_columns(table: Table, label: str, scores: list[str], cluster: list[str]) -> None:
    # Beside an id, the label parts numbers that restart in each class.
    if clash := [name for name in cluster if name in scores or cluster == [label]]:
        raise ReportError(f"Column {clash[0]!r} holds labels or scores, so it cannot also be a --cluster.")
    if label in scores:
        raise ReportError(f"Column {label!r} cannot be both the label and a score.")
    if len(scores) > MOST_DETECTORS:
        raise ReportError(f"There are {len(scores):,} scores. Name up to {MOST_DETECTORS} with --score.")
    for file in table.files:
        if label != "file" and label not in file.columns:
            raise ReportError(
                f"{file.name or 'One file'} has no column {label!r}. Every file needs its labels."
            )


def _check_classes(label: str, is_attack: NDArray[np.bool_]) -> None:
    if is_attack.all() or not is_attack.any():
        raise ReportError(
            f"By column {label!r}, the rows hold {count(int(is_attack.sum()), 'attack')} and "
            f"{count(int((~is_attack).sum()), 'benign case')}. Both kinds are needed. Check --label, "
            "--attack-value and any --where."
        )
