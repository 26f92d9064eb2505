"""The `evidence judge` command."""

from pathlib import Path
from typing import Any

import click

from evidence.form.commands import (
    OUTPUTS,
    BadInput,
    check_outputs,
    cluster_option,
    encoding_option,
    output_options,
    run,
    title_option,
    where_option,
    write,
)
from evidence.judge import SHEET, draw, judge


@click.command("judge")
@click.argument("files", nargs=-1, required=True)
@click.option("--judge", metavar="COLUMN", help="The judge's verdict, on every row.")
@click.option("--human", metavar="COLUMN", help="People's label, empty where they gave none.")
@click.option("--id", metavar="COLUMNS", multiple=True, help="What matches rows between two files.")
@click.option("--by", metavar="COLUMNS", multiple=True, help="Also report each group.")
@cluster_option
@where_option
@click.option("--success-value", metavar="VALUES", help="The words that mean the attack succeeded.")
@click.option("--failure-value", metavar="VALUES", help="The words that mean the attack failed.")
@click.option("--human-value", metavar="VALUES", help="People's words for a success, if not the judge's.")
@click.option("--ignore", metavar="COLUMNS", multiple=True, help="Columns to pool over without a question.")
@click.option("--draw", "budget", metavar="ROWS", type=int, help="Instead, draw this many rows to audit.")
@click.option(
    "--sheet",
    type=click.Path(dir_okay=False, path_type=Path),
    default=SHEET,
    help=f"Where to write them.  [default: {SHEET}]",
)
@click.option("--seed", type=int, default=0, help="The seed of the draw.  [default: 0]")
@encoding_option
@title_option
@output_options
def command(files: tuple[str, ...], budget: int | None, sheet: Path, seed: int, **options: Any) -> None:
    """Correct a judge's rate with people's labels, or draw the rows to label.

    FILES have one row a trial, with the judge's verdict. People's labels are a column there, or a second
    file. They must be drawn at random, from all rows or within each verdict.
    """
    if budget is None:
        run(judge, list(files), inputs=files, **options)
        return
    for name in ("by", "cluster", "ignore"):
        if options.pop(name):
            raise BadInput(f"--{name} plays no part in a draw. Give it later, with the labels.")
    if sheet.exists():
        raise BadInput(f"{sheet} exists, and may hold labels. Name a new file with --sheet.")
    check_outputs({"sheet": sheet} | {form: options[form] for form in OUTPUTS if options[form]}, files)

    def draw_and_write(**chosen: Any) -> Any:
        result = draw(list(files), budget, seed=seed, sheet=str(sheet), **chosen)
        write(sheet, result.analysis.sheet)
        return result

    run(draw_and_write, inputs=files, **options)
