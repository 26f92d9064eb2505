"""Like with like: the columns that nobody named but that say how a trial was set up."""

import re
from collections.abc import Sequence

import numpy as np

from evidence._inputs import Floats
from evidence.errors import Choice, Question, listing
from evidence.form.values import BLANK, EMPTY, FAIL, NO, PASS, YES, word
from evidence.form.words import joined
from evidence.report import names
from evidence.report.grouping import levels
from evidence.report.labels import MAX_GROUPS, spelt_once
from evidence.report.roles import Parts
from evidence.sources import Codes, Column, Table
from evidence.sources.columns import combine, determines, first_rows
from evidence.sources.prose import is_digest, quotable

# The share of trials that may differ in a setting, as when a few runs were lost. It limits the bias, too.
TOLERANCE = 0.02
# A column that may be a result of the run earns a caveat, if this share of trials differ in it.
NOTABLE = 0.2
MAX_UNNAMED_LEVELS = 30
NUMBER = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?")
TIME = re.compile(r"^\d{1,4}[-/:]\d\d?[-/:]\d|^1\d{9}(\d{3}|\.\d+)?$|^\w+,? \w+,? 20\d\d\b")


def candidates(table: Table, spare: Sequence[str], rows: Codes, condition: Column) -> list[Column]:
    """The spare columns that vary and could be settings."""
    found = []
    for name in spare:
        is_tally = names.may_count(name) or names.is_only(name, names.STEPS)
        if is_tally or names.is_incidental(name) or table.exceeds(name, 10 * MAX_GROUPS):
            continue
        column = spelt_once(table.column(name).select(rows))
        limit = max(10, len(rows) // 2) if names.is_setting(name) else MAX_UNNAMED_LEVELS
        if names.is_judges_prompt(name):
            # With more values than this, it has each reply filled in.
            limit = min(MAX_UNNAMED_LEVELS, max(2, len(rows) // 4))
        if not 1 < len(column.labels) <= limit:
            continue
        # A filter's own threshold or model is part of the condition, and is empty where there is no filter.
        stated = [label for label in column.labels if word(label) not in BLANK]
        spells_out = names.spells_out(name, condition.name)
        spells_out |= len(stated) == 1 and not names.is_setting(name)
        if not (spells_out and determines(condition.codes, column.codes)):
            found.append(column)
    return found


def is_setting(column: Column, task: Codes, condition: Codes) -> bool:
    """By its name, or by being laid out as an experimenter would and as no result of a run does."""
    words = {word(label) for label in column.labels} - BLANK
    is_verdict = words <= YES | NO | PASS | FAIL | {"safe", "unsafe"}
    if names.is_setting(column.name) and (not is_verdict or names.subject(column.name).startswith("temp")):
        return True
    if any(is_digest(one) or TIME.search(one) or len(one.split()) > 2 for one in words):
        return False
    cell = combine(task, condition)
    part = combine(cell, column.codes)
    first, repeats = first_rows(part), np.bincount(part)
    if (repeats == repeats[0]).all() and len(repeats) >= levels(cell) + 5 and not is_numeric(column):
        return True
    arm = combine(condition[first], column.codes[first])
    tasks = np.bincount(condition[first_rows(cell)])[condition[first][first_rows(arm)]]
    even = (repeats == repeats[first_rows(arm)][arm]).mean()
    return bool((np.bincount(arm) >= 0.9 * tasks).all() and even >= 0.9)


def files_as_setting(table: Table, rows: Codes, unit: Codes, condition: Codes) -> Column | None:
    """Files that each repeat a whole comparison, as with one file a model, are a setting too."""
    if len(table.files) < 2 or table.roles.harness or "file" not in table:
        return None
    files = table.column("file").select(rows)
    repeats = not determines(combine(unit, condition), files.codes)
    return files if repeats and not determines(files.codes, condition) else None


def check_restarts(settings: Sequence[Column], task: Codes, parts: Parts) -> None:
    """Ask if the same ids turn up in several suites, where they seldom name the same task."""
    for column in settings:
        if (
            parts["task"]
            and names.subject(column.name) in names.SUITES
            and not determines(task, column.codes)
        ):
            whole = ",".join([column.name, *parts["task"]])
            raise Question(
                f"The same task ids appear under several values of {column.name!r}. If ids restart in each, "
                f"use --task {whole!r}. If they name the same tasks, add --ignore {column.name!r}.",
                [
                    Choice(f"Ids restart in each {column.name}", {"task": whole}),
                    Choice("They name the same tasks", {"ignore": [*parts["ignore"], column.name]}),
                ],
            )


def imbalance(level: Codes, unit: Codes, condition: Codes, size: Floats) -> tuple[float, int]:
    """The largest share of trials by which a condition's mix differs from the baseline's, and that condition.

    The mixes are those of the tasks that the two share or, if they share none, of all their tasks.
    """
    cell = combine(unit, condition)
    weight = size / np.bincount(cell, size)[cell]
    baseline, *others = np.split(np.argsort(condition, kind="stable"), np.bincount(condition).cumsum()[:-1])

    def mix(rows: Codes) -> Floats:
        return np.bincount(level[rows], weight[rows], levels(level)) / float(weight[rows].sum())

    gaps = [0.0]
    for own in others:
        sides = [own[np.isin(unit[own], unit[baseline])], baseline[np.isin(unit[baseline], unit[own])]]
        one, other = sides if len(sides[0]) else (own, baseline)
        gaps.append(float(np.abs(mix(one) - mix(other)).sum() / 2) if len(one) and len(other) else 0.0)
    return max(gaps), int(np.argmax(gaps))


def check_alike(
    settings: Sequence[Column], unit: Codes, condition: Column, size: Floats, parts: Parts, given: Parts
) -> None:
    """Stop if the conditions differ in a setting. `given` holds the user's --by and --where, to add to."""
    gaps = [(column, *imbalance(column.codes, unit, condition.codes, size)) for column in settings]
    unlike = [(column, other) for column, gap, other in gaps if gap > TOLERANCE]
    if not unlike:
        return
    columns = [column for column, _ in unlike]
    together, (first, other) = ",".join(column.name for column in columns), unlike[0]
    sides = [
        f"{condition.labels[code]!r} has {_values(first, condition.codes == code, size)}"
        for code in (0, other)
    ]
    message = (
        f"The conditions also differ in {joined(repr(column.name) for column in columns)}, so a change could "
        f"not be put down to the condition. In {first.name!r}, {sides[0]}; {sides[1]}. "
    )
    choices = []
    for row in _shared(columns, condition)[:10]:
        where = [f"{column.name}={_shown(column, column.label(row))}" for column in columns]
        choices.append(Choice(f"Use only {joined(where)}", {"where": [*given["where"], *where]}))
        if len(choices) == 1:
            message += f"To compare like with like, add {' '.join(f'--where {one!r}' for one in where)}"
    if choices and "by" in given:
        message += f", or --by {together!r}"
        choices.append(Choice(f"Compare within each {together}", {"by": [*given["by"], together]}))
    message += ". " if choices else "No setting was run under every condition. "
    if not choices and parts["condition"]:
        whole = ",".join([*parts["condition"], together])
        message += f"To compare the combinations as wholes, use --condition {whole!r}. "
        choices.append(Choice("Compare the combinations as wholes", {"condition": whole, "baseline": None}))
    choices.append(
        Choice(f"Pool over {together}", {"ignore": [*parts["ignore"], *(column.name for column in columns)]})
    )
    raise Question(f"{message}To compare them all the same, add --ignore {together!r}.", choices)


def differing(
    columns: Sequence[Column], unit: Codes, condition: Codes, size: Floats, share: float
) -> list[str]:
    return [column.name for column in columns if imbalance(column.codes, unit, condition, size)[0] > share]


def is_numeric(column: Column) -> bool:
    """Whether a column holds no names: only numbers, times, flags or digests."""
    words = {word(label) for label in column.labels} - BLANK - YES - NO
    return all(NUMBER.fullmatch(one) or TIME.search(one) or is_digest(one) for one in words)


def suspects(others: Sequence[Column], unit: Codes, condition: Codes, size: Floats) -> list[str]:
    """The columns of words that differ much between conditions, and may be either settings or results."""
    return differing([column for column in others if not is_numeric(column)], unit, condition, size, NOTABLE)


def unlike_descriptions(
    table: Table, spare: Sequence[str], rows: Codes, unit: Codes, condition: Column, size: Floats
) -> list[str]:
    """The system prompts and tags that differ between conditions. Either may be the defence itself."""
    found = []
    for name in spare:
        is_tag = names.subject(name) == "tag" and not names.is_setting(name)
        if names.is_system_prompt(name) or (is_tag and not table.exceeds(name, MAX_UNNAMED_LEVELS)):
            column = spelt_once(table.column(name).select(rows))
            if set(map(word, column.labels)) != set(map(word, condition.labels)):
                found += differing([column], unit, condition.codes, size, NOTABLE if is_tag else TOLERANCE)
    return found


def pair_within(unit: Codes, settings: Sequence[Column], condition: Codes) -> Codes:
    """Finer units, such as a task on one model, wherever nearly all that were paired stay paired."""

    def paired(units: Codes) -> int:
        return int(np.isin(units[condition > 0], units[condition == 0]).sum())

    for column in settings:
        finer = combine(unit, column.codes)
        if paired(finer) >= (1 - 5 * TOLERANCE) * paired(unit):
            unit = finer
    return unit


def _shown(column: Column, label: str) -> str:
    """A long value may be the attack's own words. Its digest selects the same rows."""
    return quotable(column.name, label) or EMPTY


def _values(column: Column, rows: Codes, size: Floats) -> str:
    """A condition's commonest values of a setting, with their shares."""
    shares = np.bincount(column.codes[rows], size[rows]) / size[rows].sum()
    used = [code for code in np.argsort(-shares, kind="stable").tolist() if shares[code]]
    shown = [f"{listing([_shown(column, column.labels[code])])} ({shares[code]:.0%})" for code in used[:3]]
    return ", ".join(shown) + (f" and {len(used) - 3} more" if len(used) > 3 else "")


def _shared(columns: Sequence[Column], condition: Column) -> list[int]:
    """A row for each combination of settings that the baseline shares, those with most conditions first."""
    setup = combine(*(column.codes for column in columns))
    conditions = np.bincount(setup[first_rows(combine(setup, condition.codes))])
    has_baseline = np.bincount(setup[condition.codes == 0], minlength=len(conditions)) > 0
    order = np.lexsort([-np.bincount(setup), -conditions])
    shared: list[int] = first_rows(setup)[order[(has_baseline & (conditions > 1))[order]]].tolist()
    return shared
