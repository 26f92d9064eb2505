"""Turn a table into checked trials: the selected rows, each counted once, and fit to be compared."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from evidence.errors import ReportError
from evidence.form.options import items, repeated
from evidence.form.values import whole_numbers
from evidence.form.words import count, joined
from evidence.report import grouping, labels, names, outcomes, repeats, roles, settings
from evidence.report.options import Options
from evidence.report.outcomes import Outcome
from evidence.report.roles import Parts
from evidence.report.trials import Trials, budget
from evidence.sources import Codes, Column, Table
from evidence.sources.columns import combine, determines

MAX_SEPARATE_TRIALS = 5_000_000
DESIGN = ("cluster", "crossed", "strata")


@dataclass
class Findings:
    """What came to light on the way. `notes` are whole sentences."""

    parts: Parts
    notes: list[str]
    duplicates: int = 0
    # The settings whose mix is the same under every condition.
    pooled: Sequence[str] = ()


def read_trials(
    table: Table, rows: Codes, condition: Column, options: Options, found: Findings, *, can_group: bool
) -> Trials:
    """The trials in these rows. `can_group` says whether a question may offer --by."""
    parts = found.parts
    tasks = [labels.ids(table, name, rows, condition.codes) for name in parts["task"]]
    task = combine(*(column.codes for column in tasks)) if tasks else np.arange(len(rows))
    if options.baseline is None and len(parts["condition"]) == 1 and not table.roles.harness:
        labels.check_empty_condition(table, condition, task, rows)
    breakdowns = [
        labels.labelled(table, kept, rows, labels.MAX_GROUPS)
        for columns in roles.breakdowns(table, options)
        if (kept := [name for name in columns if name in parts["by"]])
    ]
    group = combine(np.zeros(len(rows), dtype=np.intp), *(column.codes for column in breakdowns))
    unit = combine(task, group) if breakdowns else task

    columns = settings.candidates(table, roles.spare(table, parts | {"ignore": []}), rows, condition)
    set_up = [column for column in columns if settings.is_setting(column, unit, condition.codes)]
    if files := settings.files_as_setting(table, rows, unit, condition.codes):
        columns, set_up = [*columns, files], [*set_up, files]
    named = [
        column.codes for column in set_up if not settings.is_numeric(column) or names.is_setting(column.name)
    ]
    cells = [unit if tasks else group, condition.codes, *named]
    parts |= outcomes.counting(table, parts, rows, cells)
    size = outcomes.sizes(table, parts, rows)
    if parts["human"] and parts["count"] + parts["out_of"]:
        raise ReportError("--human needs one row a trial, but these rows are counts.")
    if not size.all():
        if not size.any():
            raise ReportError("Every row counts 0 trials.")
        filled = replace(condition, codes=condition.codes[size > 0])
        return read_trials(table, rows[size > 0], filled, options, found, can_group=can_group)
    broken, parts["error"] = outcomes.errors(table, parts, rows)
    if broken.any():
        found.notes.append(outcomes.describe_errors(int(size[broken].sum()), parts["error"]))
    results = {
        role: outcomes.outcome(table, parts, options, role, rows, size, broken & (role != "human"))
        for role in ("success", "completed", "human")
        if parts[role]
    }
    attempts = whole_numbers(table, parts["attempts"][0], rows, "the attempts") if parts["attempts"] else None

    given = {
        role: [labels.ids(table, name, rows, condition.codes) for name in parts[role]] for role in DESIGN
    }
    stratify = items(options.strata) != ["none"]
    design, used = grouping.design(
        tasks, task, given, stratify, lambda at: table.place(rows[at]), found.notes
    )
    parts |= {role: columns for role, columns in used.items() if columns != parts["task"]}
    trials = Trials(rows, condition.codes, breakdowns, group, task, unit, design, size, results, attempts)

    playing = {name for role, columns in parts.items() if role not in ("where", "ignore") for name in columns}
    columns = [column for column in columns if column.name not in playing]
    is_set = {column.name for column in set_up}
    trials, columns = _each_once(table, trials, columns, is_set, options, found)
    trials = _like_with_like(
        trials, replace(condition, codes=trials.condition), columns, is_set, options, found, can_group
    )
    spare, arms = roles.spare(table, parts | {"ignore": []}), replace(condition, codes=trials.condition)
    if unlike := settings.unlike_descriptions(table, spare, trials.rows, trials.unit, arms, trials.size):
        found.notes.append(
            f"The conditions also differ in {joined(unlike)}. Unless that is part of what is compared, a "
            "change may not be due to the condition."
        )
    found.notes += _unequal_budgets(trials, condition.labels)
    return _separately(trials, found) if not tasks or grouping.levels(task) == 1 else trials


def _each_once(
    table: Table, trials: Trials, columns: list[Column], is_set: set[str], options: Options, found: Findings
) -> tuple[Trials, list[Column]]:
    """Drop the copies of rows, and make one trial of the attempts of each search."""
    parts, spare = found.parts, roles.spare(table, found.parts)
    numbering = repeats.attempt_columns(table, parts, spare)
    repeat = [name for name in spare if names.subject(name) in names.REPEATS]

    def codes(chosen: Sequence[str]) -> list[Codes]:
        return [table.column(name).select(trials.rows).codes for name in chosen]

    def setups() -> list[Codes]:
        return [column.codes for column in columns if column.name in is_set]

    if parts["trial"]:
        results = {role: (one.hits + one.decided).astype(np.intp) for role, one in trials.outcomes.items()}
        results |= {} if trials.attempts is None else {"attempts": trials.attempts}
        identity = [trials.unit, trials.condition, *setups(), *codes(numbering + repeat)]
        unclear = [column for column in columns if column.name not in is_set and column.name in spare]
        keep = repeats.first_copies(table, trials.rows, parts, identity, results, unclear)
        if keep is not None:
            found.duplicates += len(trials.rows) - len(keep)
            trials, columns = trials.take(keep), [column.select(keep) for column in columns]
    if "success" not in trials.outcomes or parts["count"] or parts["out_of"]:
        return trials, columns
    told = True if items(options.attempt) else None
    if not told and (items(options.trial) == ["row"] or table.roles.harness or _ignores_steps(parts)):
        return trials, columns
    cell, success = combine(trials.unit, trials.condition), trials.outcomes["success"]
    finer = [
        *setups(),
        *codes(repeat + parts["trial"] if numbering or (told and items(options.trial)) else []),
    ]
    searches = repeats.searches(table, trials.rows, parts, cell, finer, success, numbering, told)
    if searches is None:
        return trials, columns
    found.notes.append(
        f"The {count(len(trials.rows), 'row')} are attempts, which we grouped into "
        f"{count(len(searches.last), 'search', 'searches')}. A search is one trial, and succeeds if any "
        "attempt does."
    )
    parts["attempt"] = [searches.column] if searches.column else []
    if parts["human"]:
        raise ReportError("--human needs one row a trial, but these rows are attempts.")
    steady = [column for column in columns if determines(searches.search, column.codes)]
    trials = trials.take(searches.last)
    return (
        replace(trials, outcomes=trials.outcomes | {"success": searches.success}, attempts=searches.attempts),
        [column.select(searches.last) for column in steady],
    )


def _ignores_steps(parts: Parts) -> bool:
    return any(names.is_only(name, names.STEPS) for name in parts["ignore"])


def _like_with_like(
    trials: Trials,
    condition: Column,
    columns: list[Column],
    is_set: set[str],
    options: Options,
    found: Findings,
    can_group: bool,
) -> Trials:
    parts, design = found.parts, (trials.unit, trials.condition, trials.size)
    ignored = [column for column in columns if column.name in parts["ignore"]]
    columns = [column for column in columns if column.name not in parts["ignore"]]
    set_up = [column for column in columns if column.name in is_set]
    settings.check_restarts(set_up, trials.task, parts)
    given = {"where": repeated(options.where)} | ({"by": repeated(options.by)} if can_group else {})
    settings.check_alike(set_up, trials.unit, condition, trials.size, parts, given)
    if unlike := settings.differing(ignored, *design, settings.TOLERANCE):
        found.notes.append(
            f"The conditions also differ in {joined(unlike)}, which we pooled over by choice, so a change "
            "may not be due to the condition."
        )
    if unlike := settings.suspects([column for column in columns if column.name not in is_set], *design):
        found.notes.append(
            f"The conditions also differ in {joined(unlike)}, which we took for a result of the runs. If it "
            "was set beforehand, a change may not be due to the condition."
        )
    mixed = [column for column in set_up if not determines(trials.task, column.codes)]
    found.pooled = [column.name for column in mixed]
    return replace(trials, unit=settings.pair_within(trials.unit, mixed, trials.condition))


def _unequal_budgets(trials: Trials, conditions: Sequence[str]) -> list[str]:
    known = {name: most for code, name in enumerate(conditions) if (most := budget(trials, code))}
    if len(set(known.values())) < 2:
        return []
    each = joined(f"{most:,.0f} under {name}" for name, most in known.items())
    return [f"The attacker's effort differed: the attempts in a typical failed search were {each}."]


def _separately(trials: Trials, found: Findings) -> Trials:
    """With one task or none, the trials are all that there is to sample, and none is paired with another."""
    if found.parts["task"] and trials.size.sum() > len(set(trials.condition.tolist())):
        found.notes.append(
            "All trials are of one task. We took them as independent, and they speak for it alone."
        )
    elif found.parts["task"]:
        return trials
    if trials.size.sum() > MAX_SEPARATE_TRIALS:
        raise ReportError(
            f"The counts add up to more than the limit of {MAX_SEPARATE_TRIALS:,} separate trials."
        )
    sizes = trials.size.astype(np.intp)
    row = np.repeat(np.arange(len(sizes)), sizes)
    each = np.arange(len(row))
    position = each - (sizes.cumsum() - sizes)[row]
    results = {
        role: Outcome(
            (position < one.hits[row]).astype(np.float64), (position < one.decided[row]).astype(np.float64)
        )
        for role, one in trials.outcomes.items()
    }
    trials = trials.take(row)
    design = (
        trials.design
        if found.parts["cluster"]
        else replace(trials.design, clusters=each, names=("trial", *trials.design.names[1:]))
    )
    task = trials.task if found.parts["task"] else each
    return replace(trials, task=task, unit=each, design=design, size=np.ones(len(row)), outcomes=results)
