"""Files in which a row is not simply a case: it counts several, or holds one of several detectors' scores."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from evidence._inputs import Floats
from evidence.errors import Choice, Question, ReportError, listing
from evidence.form.groups import COUNT_NAMES, groups
from evidence.form.values import MISSING, whole_numbers
from evidence.sources import Codes, Table
from evidence.sources.columns import combine, first_rows

DETECTOR_NAMES = (
    "detector",
    "classifier",
    "guard",
    "guardrail",
    "scorer",
    "model",
    "defence",
    "defense",
    "file",
    "source file",
    "sheet",
)
ID_NAMES = ("id", "case", "case id", "item", "sample id", "prompt id", "prompt", "text")
MOST_CASES = 20_000_000


def ask_about_counts(table: Table, rows: Codes, ignore: Sequence[str], taken: Sequence[str]) -> None:
    for name in filter(None, map(table.find, COUNT_NAMES)):
        if name not in (*ignore, *taken) and table.column(name).select(rows).labels != ["1"]:
            raise Question(
                f"Does column {name!r} say how many cases a row stands for? If so, add --count {name}. "
                f"If not, add --ignore {name}.",
                [
                    Choice(f"{name} counts cases", {"count": name}),
                    Choice(f"Ignore {name}", {"ignore": [*ignore, name]}),
                ],
            )


def ask_about_detectors(
    table: Table, rows: Codes, is_attack: NDArray[np.bool_], ignore: Sequence[str], taken: Sequence[str]
) -> None:
    """Stop if several detectors may share one column of scores, which must then not be pooled."""
    for name in filter(None, map(table.find, DETECTOR_NAMES)):
        if name in (*ignore, *taken) or table.exceeds(name, 200):
            continue
        column = table.column(name).select(rows).ignoring_case()
        if len(np.intersect1d(column.codes[is_attack], column.codes[~is_attack])) > 1:
            raise Question(
                f"Are {listing(column.labels)} different detectors? If so, add --detector {name} to compare "
                f"them. If one detector scored all these rows, add --ignore {name} to pool them.",
                [
                    Choice("They are different detectors", {"detector": name}),
                    Choice("One detector scored them all", {"ignore": [*ignore, name]}),
                ],
            )


def copies(table: Table, name: str, rows: Codes) -> Codes:
    """How many cases each row stands for."""
    counts = whole_numbers(table, name, rows, "the number of cases")
    if (counts == MISSING).any():
        raise ReportError(f"{table.place(rows[counts.argmin()])} has no count in column {name!r}.")
    if counts.sum(dtype=np.float64) > MOST_CASES:
        raise ReportError(
            f"Column {name!r} counts more than the limit of {MOST_CASES:,} cases. In Python, "
            "evidence.roc_from_counts takes counts of any size."
        )
    return counts.astype(np.intp)


def side_by_side(
    table: Table,
    rows: Codes,
    is_attack: NDArray[np.bool_],
    scores: dict[str, Floats],
    detector: str,
    ids: Sequence[str],
) -> tuple[Codes, dict[str, Floats]]:
    """From one row for each case and detector: each row's case, and each detector's scores by case."""
    ids = ids or [name for name in map(table.find, ID_NAMES) if name][:1]
    if not ids:
        raise Question(
            "Detectors are compared on the same cases. Name the column that identifies a case with --id.",
            [Choice(name, {"id": name}) for name in table.header if name not in (detector, *scores)],
        )
    names, detectors = groups(table, [detector], rows)
    cases = combine(*(table.column(name).select(rows).codes for name in ids))
    firsts, scorings = first_rows(cases), combine(cases, detectors)
    for wrong, fault in (
        (first_rows(scorings)[scorings] != np.arange(len(rows)), f"and the same {detector}"),
        (is_attack[firsts][cases] != is_attack, "but another label"),
    ):
        if wrong.any():
            raise ReportError(
                f"{table.place(rows[wrong.argmax()])} has the same {listing(ids)} as an earlier row, "
                f"{fault}. Name columns that identify a case with --id."
            )
    spread = {}
    for column, values in scores.items():
        for code, name in enumerate(names):
            own = (detectors == code) & ~np.isnan(values)
            if own.any() or len(scores) == 1:
                title = name if len(scores) == 1 else f"{name} {column}"
                spread[title] = np.full(len(firsts), np.nan)
                spread[title][cases[own]] = values[own]
    return cases, spread
