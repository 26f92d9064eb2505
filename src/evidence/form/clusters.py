"""Finding the rows that belong together, such as paraphrases of one attack or turns of one conversation."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from evidence.design import FEW_CLUSTERS
from evidence.form.values import BLANK
from evidence.sources import Codes, Table
from evidence.sources.columns import Column, combine, determines

CLUSTER_NAMES = ("cluster", "task", "task id", "conversation", "conversation id", "prompt id", "prompt")


def named_for_clusters(table: Table) -> list[str]:
    return list(dict.fromkeys(filter(None, map(table.find, CLUSTER_NAMES))))


def blank(column: Column) -> NDArray[np.bool_]:
    """Which rows hold no id, or a word for none."""
    # Ids can run to millions, and most files have no blank among them.
    if BLANK.isdisjoint(map(str.casefold, column.labels)):
        return np.zeros(len(column.codes), dtype=bool)
    return np.array([label.casefold() in BLANK for label in column.labels])[column.codes]


def cluster_codes(table: Table, names: Sequence[str], rows: Codes) -> Codes:
    """Each row's cluster, numbered from 0. A row with no id in any of the columns is a cluster of its own."""
    columns = [table.column(name).select(rows) for name in names]
    alone = np.logical_and.reduce([blank(column) for column in columns])
    return combine(*(column.codes for column in columns), np.cumsum(alone) * alone)


def repeating(table: Table, names: Sequence[str], rows: Codes) -> dict[str, Codes]:
    """The codes of each of these columns in which some of the rows share an id, though not all of them."""
    varied = (name for name in names if 1 < len(table.column(name).select(rows).labels) < len(rows))
    found = {name: cluster_codes(table, [name], rows) for name in varied}
    return {name: codes for name, codes in found.items() if codes.max() + 1 < len(rows)}


def cluster_columns(table: Table, rows: Codes, ignore: Collection[str]) -> list[str]:
    """The columns to cluster by when the user names none: a harness's own, or else one named for it."""
    settled = map(table.find, table.roles.cluster or table.roles.task)
    kept = [name for name in settled if name and name not in ignore]
    if varying := [name for name in kept if len(table.column(name).select(rows).labels) > 1]:
        return varying
    found = repeating(table, [name for name in named_for_clusters(table) if name not in ignore], rows)
    if not found or table.find("cluster") in found:
        return list(found)[:1]
    # The coarsest column is the safest, but one with a few values does not displace the first.
    counts = {name: int(codes.max()) + 1 for name, codes in found.items()}
    rivals = [name for place, name in enumerate(counts) if not place or counts[name] >= FEW_CLUSTERS]
    return [min(rivals, key=counts.__getitem__)]


def repeated_id(table: Table, rows: Codes, ignore: Collection[str]) -> list[str]:
    """The `id` column, if it repeats. It comes last, since it may only number each conversation's turns."""
    return list(repeating(table, [name for name in [table.find("id")] if name and name not in ignore], rows))


def not_allowed_for(table: Table, rows: Codes, clusters: Codes, ignore: Collection[str]) -> list[str]:
    """A caveat for each other column whose values often repeat, and do so across these clusters."""
    others = repeating(table, [name for name in named_for_clusters(table) if name not in ignore], rows)
    return [
        f"The intervals do not allow for clustering by {name}."
        for name, codes in others.items()
        if 2 * (codes.max() + 1) <= len(rows) and not determines(codes, clusters)
    ]
