"""How tasks are sampled: in clusters, crossed with a second factor, or within fixed strata."""

from collections.abc import Callable, Sequence

import numpy as np

from evidence.design import FEW_CLUSTERS, Design
from evidence.errors import ReportError
from evidence.form.words import joined
from evidence.report import names
from evidence.report.roles import Parts
from evidence.sources import Codes, Column
from evidence.sources.columns import combine, determines, first_rows


def levels(codes: Codes) -> int:
    return int(codes.max()) + 1


def design(
    tasks: Sequence[Column],
    task: Codes,
    given: dict[str, list[Column]],
    stratify: bool,
    place: Callable[[int], str],
    notes: list[str],
) -> tuple[Design, Parts]:
    """The design and the columns behind it. `given` holds the user's clusters, second factor and strata."""
    for role, columns in given.items():
        if columns and not determines(task, codes := _together(columns)):
            row = int((codes[first_rows(task)][task] != codes).argmax())
            raise ReportError(
                f"{place(first_rows(task)[task[row]])} and {place(row).replace('Row', 'row', 1)} are the "
                f"same task with different values of --{role}. If they are different tasks, add that column "
                "to --task."
            )
    varying = [column for column in tasks if len(column.labels) > 1]
    outer = _outer(varying, task)
    strata = given["strata"] or (outer if stratify else [])
    fixed = {column.name for column in outer + given["strata"]}
    inner = [column for column in varying if column.name not in fixed]
    restarts = [column for column in outer + given["strata"] if not _crosses(column, inner)]
    factors = _factors(inner, restarts)
    clusters, crossed = given["cluster"], given["crossed"]
    if not clusters:
        others = [one for one in factors if not crossed or not determines(_together(crossed), _together(one))]
        clusters = others[0] if others else list(tasks)
        crossed = crossed or (others[1] if len(others) > 1 else [])
    used = [_together(columns) for columns in (clusters, crossed) if columns]
    for factor in factors if len(factors) > 1 else []:
        if not any(determines(_together(factor), codes) for codes in used):
            notes.append(f"The intervals do not allow for clustering by {factor[-1].name}.")
    if strata and not given["strata"] and any(determines(_together(strata), codes) for codes in used):
        strata = []
    chosen = {"cluster": clusters, "crossed": crossed, "strata": strata}
    first, second, third = (
        _name(columns, strata if role != "strata" else []) for role, columns in chosen.items()
    )
    result = Design(
        _together(clusters) if clusters else task,
        _together(crossed) if crossed else None,
        _together(strata) if strata else None,
        (first or "task", second, third),
    )
    return result, {role: [column.name for column in columns] for role, columns in chosen.items()}


def _together(columns: Sequence[Column]) -> Codes:
    return combine(*(column.codes for column in columns))


def _name(columns: Sequence[Column], strata: Sequence[Column]) -> str:
    every = list(dict.fromkeys(column.name for column in columns))
    return joined([name for name in every if all(name != column.name for column in strata)] or every)


def _outer(columns: Sequence[Column], task: Codes) -> list[Column]:
    """The task columns that divide the tasks into a fixed set of groups."""
    found = []
    for column in columns:
        others = [other for other in columns if other is not column]
        if not others or 2 * len(column.labels) > levels(task):
            continue
        holds_others = any(determines(other.codes, column.codes) for other in others)
        is_numbered = all(set(names.tokens(other.name)) <= names.QUALIFIERS | {"case"} for other in others)
        if names.subject(column.name) in names.STRATA or (
            len(column.labels) < FEW_CLUSTERS and (holds_others or is_numbered)
        ):
            found.append(column)
    return found if len(found) < len(columns) else sorted(found, key=lambda column: len(column.labels))[:-1]


def _crosses(outer: Column, inner: Sequence[Column]) -> bool:
    """Whether every id recurs in every group of a kind whose ids seldom restart, such as attack families."""
    if not inner or names.subject(outer.name) not in names.STRATA - names.SUITES:
        return False
    ids = _together(inner)
    return levels(combine(outer.codes, ids)) == len(outer.labels) * levels(ids)


def _factors(inner: Sequence[Column], within: list[Column]) -> list[list[Column]]:
    """The sampled factors that no coarser one holds. The two with fewest values lead, the larger first."""
    factors = [[*within, column] for column in inner]
    if len(factors) < 2:
        return factors
    codes = [_together(factor) for factor in factors]
    kept: list[int] = []
    for place in np.argsort([levels(one) for one in codes], kind="stable").tolist():
        if not any(determines(codes[place], codes[coarser]) for coarser in kept):
            kept.append(place)
    return [factors[place] for place in [*reversed(kept[:2]), *kept[2:]]]
