"""The true rate behind a judge's verdicts: the Python side of `evidence judge`."""

from collections.abc import Sequence
from typing import Any

from evidence.form import Result, command_line
from evidence.form.clusters import cluster_codes, cluster_columns, not_allowed_for, repeated_id
from evidence.form.groups import groups
from evidence.form.options import Names, Values, items, repeated
from evidence.form.tables import file_names, file_paths, find_columns, hashes
from evidence.judge import drawing, wording
from evidence.judge.analysis import VERDICTS, Analysis, analyse, verdict_codes
from evidence.judge.design import check_draw
from evidence.judge.drawing import Draw
from evidence.judge.rows import Audit, Options, read_audit
from evidence.sources import Source, Table, read

__all__ = ["Analysis", "Draw", "draw", "judge"]

SHEET = "audit.csv"


def judge(
    sources: Source | Sequence[Source],
    *,
    judge: str | None = None,
    human: str | None = None,
    id: Names = None,
    by: Names = None,
    cluster: Names = None,
    where: Names = None,
    success_value: Values = None,
    failure_value: Values = None,
    human_value: Values = None,
    ignore: Names = None,
    encoding: str | None = None,
    title: str | None = None,
) -> Result[Analysis]:
    """Correct a judge's rate with people's labels on some rows, which may be in a file of their own.

    The keywords are the options of `evidence judge`. Input that cannot be used raises `ReportError`, and
    input that can be read in more than one way raises its subclass `Question`.

    >>> result = judge(b"judge,human\\n1,1\\n1,0\\n1,\\n1,\\n0,0\\n0,0\\n0,\\n0,\\n")
    >>> result.analysis.overall.judged, result.analysis.overall.estimate
    (0.5, 0.25)
    """
    options = Options(
        judge, human, items(id), repeated(where), success_value, failure_value, human_value, items(ignore)
    )
    table = _read(sources, options, encoding)
    audit = read_audit(table, options)
    named = find_columns(table, {"by": items(by), "cluster": items(cluster), "ignore": items(ignore)})

    def varying(*names: str) -> list[str]:
        found = (name for name in map(table.find, names) if name and name not in named["ignore"])
        return [name for name in found if len(table.column(name).select(audit.rows).labels) > 1]

    by_columns = named["by"] or varying(*table.roles.condition or ["condition"])
    clustered_by = named["cluster"] or cluster_columns(table, audit.rows, named["ignore"])
    clustered_by = clustered_by or repeated_id(table, audit.rows, named["ignore"])
    clusters = cluster_codes(table, clustered_by, audit.rows) if clustered_by else None
    names, codes = groups(table, by_columns, audit.rows)
    explained = [audit.judge, audit.human or "", *clustered_by, *table.roles.ignore]
    strata = verdict_codes(audit) + len(VERDICTS) * codes
    caveats = check_draw(table, audit, strata, explained, by=by_columns, ignore=named["ignore"])
    if clusters is not None and not named["cluster"] and not table.roles.harness:
        caveats += not_allowed_for(table, audit.rows, clusters, [*named["ignore"], *clustered_by])
    analysis = analyse(audit, by_columns, names, codes, clustered_by, clusters, caveats + audit.notes)
    command = command_line(
        "judge",
        file_paths(table),
        **_written(options, audit, encoding),
        by=by_columns,
        cluster=clustered_by,
        ignore=named["ignore"],
        title=title,
    )
    heading = title or ": ".join(filter(None, ["Audit of a judge", file_names(table)]))
    return Result(
        heading, analysis, wording.sections(analysis, hashes(table)), wording.paragraph(analysis), command
    )


def draw(
    sources: Source | Sequence[Source],
    budget: int,
    *,
    judge: str | None = None,
    human: str | None = None,
    id: Names = None,
    where: Names = None,
    success_value: Values = None,
    failure_value: Values = None,
    human_value: Values = None,
    seed: int = 0,
    sheet: str = SHEET,
    encoding: str | None = None,
    title: str | None = None,
) -> Result[Draw]:
    """Draw `budget` rows for people to label, as `evidence judge --draw` does, from those not yet labelled.

    Nothing is written: `analysis.sheet` holds the CSV text, and `sheet` is the name that the instructions
    use.

    >>> print(draw(b"id,judge\\na,1\\nb,0\\nc,0\\nd,0\\n", 2).analysis.sheet, end="")
    file_row,id,human
    3,b,
    2,a,
    """
    options = Options(judge, human, items(id), repeated(where), success_value, failure_value, human_value, [])
    table = _read(sources, options, encoding)
    audit = read_audit(table, options, need_labels=False)
    drawn = drawing.draw_rows(table, audit, budget, seed, find_columns(table, {"id": options.id})["id"])
    written, paths = _written(options, audit, encoding), file_paths(table)
    afterwards = command_line("judge", [*paths, sheet], **written | {"human": audit.human or "human"})
    command = command_line("judge", paths, **written, draw=budget, seed=seed, sheet=sheet, title=title)
    heading = title or ": ".join(filter(None, ["Rows to audit", file_names(table)]))
    return Result(
        heading,
        drawn,
        drawing.sections(drawn, sheet, afterwards, hashes(table)),
        drawing.paragraph(drawn),
        command,
    )


def _read(sources: Source | Sequence[Source], options: Options, encoding: str | None) -> Table:
    names = [options.judge or "judge", options.human or "human", *options.id]
    return read(sources, names=names, encoding=encoding, mixed=True)


def _written(options: Options, audit: Audit, encoding: str | None) -> dict[str, Any]:
    """The options that both kinds of run share, for a command line."""
    return {
        "judge": audit.judge,
        "human": audit.human,
        "id": options.id,
        "where": options.where,
        "success_value": ",".join(items(options.success_value)),
        "failure_value": ",".join(items(options.failure_value)),
        "human_value": ",".join(items(options.human_value)),
        "encoding": encoding,
    }
