"""Which cases of `evidence scores` belong together, and which ids repeat only by accident."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evidence._inputs import Floats
from evidence.design import FEW_CLUSTERS, has_repeats
from evidence.distributions import normal_quantile
from evidence.errors import Choice, Question, listing
from evidence.form.clusters import (
    blank,
    cluster_codes,
    cluster_columns,
    named_for_clusters,
    not_allowed_for,
    repeated_id,
    repeating,
)
from evidence.sources import Codes, Table, column_key
from evidence.sources.columns import combine, first_rows

# Columns within whose values a numbering often starts again, as it does in each file.
SOURCE_NAMES = ("source", "dataset", "benchmark", "suite", "corpus", "subset", "set", "split", "sheet")
# With a few values, such a column may hold kinds of work, or system prompts, and no sample of anything.
KIND_NAMES = ("task", "prompt")
# The chance that ids which only restart are taken for clusters, which costs a little width.
FALSE_ALARM = 0.01


@dataclass(frozen=True)
class Clustering:
    """The columns that cluster each class, and each case's cluster: None if no two cases share one."""

    attack_columns: list[str]
    benign_columns: list[str]
    codes: Codes | None

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(self.attack_columns + self.benign_columns))


def rows_with_ids(table: Table, given: Sequence[str], rows: Codes, cases: Codes) -> Codes:
    """For each case, the first of its rows with the most ids, since one detector's file may lack them."""
    blanks = np.zeros(len(rows), dtype=np.intp)
    for name in given or named_for_clusters(table):
        blanks += blank(table.column(name).select(rows))
    order = np.argsort(blanks, kind="stable")
    return rows[order[first_rows(cases[order])]]


def find_clustering(
    table: Table,
    rows: Codes,
    is_attack: NDArray[np.bool_],
    scores: Mapping[str, Floats],
    each: Codes | slice,
    named: Mapping[str, list[str]],
    taken: Sequence[str],
    notes: list[str],
) -> Clustering:
    """`each` turns the rows into cases, by repeating those that count several. `named` holds the options."""
    cases, attacks = rows[each], is_attack[each]
    attack_columns = benign_columns = named["cluster"]
    skipped = [*named["ignore"], *taken]
    if not named["cluster"]:
        skipped += _fixed_kinds(table, cases, skipped, named)
        possible = [*named_for_clusters(table), table.find("id")]
        numberings = [name for name in possible if name and name not in skipped]
        skipped += _restarting(table, numberings, rows, is_attack, scores, notes)
        attack_columns, benign_columns = (
            cluster_columns(table, cases[attacks == kind], skipped)
            or repeated_id(table, rows[is_attack == kind], skipped)
            for kind in (True, False)
        )
        either = attack_columns or benign_columns or cluster_columns(table, cases, skipped)
        attack_columns, benign_columns = attack_columns or either, benign_columns or either
    if not attack_columns:
        return Clustering([], [], None)
    codes = cluster_codes(table, attack_columns, cases)
    if benign_columns != attack_columns:
        codes = combine(attacks * 1, np.where(attacks, codes, cluster_codes(table, benign_columns, cases)))
    if not named["cluster"]:
        notes += not_allowed_for(table, cases, codes, [*skipped, *attack_columns, *benign_columns])
    return Clustering(attack_columns, benign_columns, codes if has_repeats(codes) else None)


def _fixed_kinds(
    table: Table, rows: Codes, skipped: Sequence[str], named: Mapping[str, list[str]]
) -> list[str]:
    """Ask about a column of a few values that many rows share, unless `--by` says that they are groups."""
    found = []
    for name in filter(None, map(table.find, KIND_NAMES)):
        if name in skipped or table.roles.harness or "cluster" in table:
            continue
        column = table.column(name).select(rows)
        if not 1 < len(column.labels) < FEW_CLUSTERS or (~blank(column)).sum() <= 10 * len(column.labels):
            continue
        if name not in named["by"]:
            raise Question(
                f"Column {name!r} holds only {listing(column.labels)}. If these are fixed kinds, add "
                f"--ignore {name} to pool them, or --by {name} to see each. If they are a sample, and the "
                f"figures should hold for others too, add --cluster {name}; so few give very wide intervals.",
                [
                    Choice("They are fixed kinds", {"ignore": [*named["ignore"], name]}),
                    Choice("They are a sample of clusters", {"cluster": name}),
                ],
            )
        found.append(name)
    return found


def _restarting(
    table: Table,
    names: Sequence[str],
    rows: Codes,
    is_attack: NDArray[np.bool_],
    scores: Mapping[str, Floats],
    notes: list[str],
) -> list[str]:
    """The columns whose ids repeat only because each file, or source, is numbered afresh."""
    shared = repeating(table, [name for name in names if name != table.find("cluster")], rows)
    if not shared or table.roles.harness:
        return []
    usable = (
        name for name in map(table.find, SOURCE_NAMES) if name and column_key(name) not in table.ambiguous
    )
    sources = [table.column(name).codes[rows] for name in usable]
    parts = combine(table.file_codes[rows], *sources)
    strata, found = combine(parts, is_attack * 1), []
    for name, codes in shared.items():
        # One task may well have an attack and a benign case, but one id has one label.
        is_id, within_class = name == table.find("id"), combine(codes, is_attack * 1)
        if has_repeats(combine(codes, strata if is_id else parts)):
            continue
        pairings = [within_class] if is_id else [within_class, codes]
        if any(_score_alike(ids, strata, is_attack, scores) for ids in pairings):
            continue
        found.append(name)
        if has_repeats(within_class):
            notes.append(
                f"Values of {name} repeat only across files or sources, and rows that share one show no sign "
                f"of scoring alike, so each is taken for a separate case. If they are versions of one case, "
                f"add --cluster {name}."
            )
    return found


def _score_alike(
    ids: Codes, strata: Codes, is_attack: NDArray[np.bool_], scores: Mapping[str, Floats]
) -> bool:
    """Whether, for some detector, rows that share an id are easy or hard together, beyond chance."""
    if not has_repeats(ids):
        return False
    limit = -normal_quantile(FALSE_ALARM / len(scores))
    for values in scores.values():
        scored = ~np.isnan(values)
        if not scored.any():
            continue
        _, level, tied = np.unique(values[scored], return_inverse=True, return_counts=True)
        ranks, stratum = (
            (tied.cumsum() - tied / 2)[level] * np.where(is_attack[scored], 1, -1),
            strata[scored],
        )
        ranks -= (np.bincount(stratum, ranks) / np.bincount(stratum).clip(1))[stratum]
        sums, squares, fourths = (np.bincount(ids[scored], ranks**power) for power in (1, 2, 4))
        # Over the pairs that share an id: twice the sum of their products, and twice that of its squares.
        agreement, noise = (sums**2 - squares).sum(), (squares**2 - fourths).sum()
        if agreement > limit * np.sqrt(2 * max(noise, 1)):
            return True
    return False
