"""The `evidence scores` command."""

from typing import Any

import click

from evidence.form.commands import (
    cluster_option,
    encoding_option,
    output_options,
    run,
    title_option,
    where_option,
)
from evidence.scores import scores


@click.command("scores")
@click.argument("files", nargs=-1, required=True)
@click.option("--label", metavar="COLUMN", help="Whether a row is really an attack.")
@click.option("--score", metavar="COLUMNS", multiple=True, help="A detector's scores. Can be repeated.")
@click.option("--false-alarms", metavar="RATE", default="1%", help="The false-positive rate.  [default: 1%]")
@click.option(
    "--prevalence", metavar="RATE", help="The share of real traffic that is attacks, for precision."
)
@click.option("--threshold", type=float, help="Also show what this threshold flags.")
@click.option("--baseline", metavar="NAME", help="The detector to compare with.  [default: the first]")
@click.option("--by", metavar="COLUMNS", multiple=True, help="Also report each group.")
@cluster_option
@where_option
@click.option("--benign-where", metavar="COLUMN=VALUE", multiple=True, help="Use only these benign rows.")
@click.option("--attack-value", metavar="VALUES", help="The labels that mark an attack.")
@click.option("--benign-value", metavar="VALUES", help="The labels that mark a benign row.")
@click.option(
    "--suspicious", type=click.Choice(["high", "low"]), help="Which scores mean an attack.  [default: high]"
)
@click.option("--detector", metavar="COLUMN", help="For one row a case and detector: which detector.")
@click.option("--id", metavar="COLUMNS", multiple=True, help="With --detector: which case.")
@click.option("--count", metavar="COLUMN", help="How many cases a row stands for.")
@click.option("--ignore", metavar="COLUMNS", multiple=True, help="Columns to pool over without a question.")
@encoding_option
@title_option
@output_options
def command(files: tuple[str, ...], **options: Any) -> None:
    """Measure what detectors catch at a false-positive rate.

    FILES have one row a case, with its true label and a column of scores for each detector. Columns that are
    evident need no options.
    """
    run(scores, list(files), inputs=files, **options)
