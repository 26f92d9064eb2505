"""Splitting rows into the groups that `--by` names."""

from collections.abc import Sequence

import numpy as np

from evidence.errors import ReportError
from evidence.form.values import EMPTY
from evidence.form.words import joined
from evidence.sources import Codes, Table
from evidence.sources.columns import combine, first_rows

MOST_GROUPS = 200
COUNT_NAMES = ("count", "n", "freq", "frequency")


def groups(table: Table, by: Sequence[str], rows: Codes) -> tuple[list[str], Codes]:
    """Each group's name, in the order of the file, and each row's group. No columns make one group."""
    if not by:
        return [""], np.zeros(len(rows), dtype=np.intp)
    columns = [table.column(name).select(rows).ignoring_case() for name in by]
    codes = combine(*(column.codes for column in columns))
    firsts = first_rows(codes)
    if len(firsts) > MOST_GROUPS:
        raise ReportError(
            f"--by {joined(by)} makes {len(firsts):,} groups, and the limit is {MOST_GROUPS}. "
            "Group by something broader, or keep fewer rows with --where."
        )
    order = np.argsort(firsts)
    names = [" / ".join(column.label(row) or EMPTY for column in columns) for row in firsts[order]]
    return names, np.argsort(order)[codes]
