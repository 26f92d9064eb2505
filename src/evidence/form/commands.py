"""The click side of the shared form: common options, writing the outputs, and exit status 2 for bad input."""

import io
import sys
from collections.abc import Callable, Iterable, Mapping
from itertools import combinations
from pathlib import Path
from typing import Any, TypeVar

import click

from evidence.errors import ReportError
from evidence.form.result import Result

Command = TypeVar("Command", bound=Callable[..., Any])
Answer = TypeVar("Answer", bound=Result[Any])

OUTPUTS = {
    "json": "Also write every number as JSON.",
    "html": "Also write one self-contained page with plots.",
    "markdown": "Also write a summary for a pull request.",
}

cluster_option = click.option(
    "--cluster", metavar="COLUMNS", multiple=True, help="Rows that tend to end alike."
)
where_option = click.option(
    "--where", metavar="COLUMN=VALUE", multiple=True, help="Use only these rows. Can be repeated."
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="For a file not in UTF-8, UTF-16 or Windows-1252."
)
seed_option = click.option("--seed", type=int, default=0, help="The seed for resampling.  [default: 0]")
title_option = click.option("--title", metavar="TEXT", help="A title of your own.")


class BadInput(click.ClickException):
    exit_code = 2


def output_options(command: Command) -> Command:
    """Add --json, --html and --markdown, for `run` to act on."""
    for form, text in reversed(OUTPUTS.items()):
        command = click.option(f"--{form}", type=click.Path(dir_okay=False, path_type=Path), help=text)(
            command
        )
    return command


def run(
    function: Callable[..., Answer], *arguments: Any, inputs: Iterable[str | Path | None] = (), **options: Any
) -> Answer:
    """Call a command's function with all but the output options, print its text and write the outputs.

    `inputs` are the files that it reads, which no output may replace.
    """
    outputs = {form: path for form in OUTPUTS if (path := options.pop(form, None))}
    check_outputs(outputs, inputs)
    try:
        result = function(*arguments, **options)
    except ReportError as error:
        raise BadInput(str(error)) from None
    except MemoryError:
        raise BadInput(
            "There is not enough memory. Drop the columns that are not needed, or split the file."
        ) from None
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A label that the terminal cannot show must not cost the whole result.
        sys.stdout.reconfigure(errors="backslashreplace")
    for form, path in outputs.items():
        write(path, getattr(result, form))
    click.echo(result.text, nl=False)
    return result


def check_outputs(outputs: Mapping[str, Path], inputs: Iterable[str | Path | None]) -> None:
    """Refuse outputs, given by their options' names, that would replace an input or each other."""
    for source in (Path(name) for name in inputs if name):
        for option, path in outputs.items():
            within = source.is_dir() and path.exists() and path.resolve().is_relative_to(source.resolve())
            if _same_file(path, source) or (within and path.suffix not in (".html", ".md")):
                raise BadInput(f"--{option} would overwrite the input, {path}. Choose another name.")
    for one, other in combinations(outputs, 2):
        if _same_file(outputs[one], outputs[other]):
            raise BadInput(f"--{one} and --{other} name the same file. Give each its own.")


def write(path: Path, content: str) -> None:
    try:
        path.write_text(content, encoding="utf-8", errors="backslashreplace")
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return one.resolve() == other.resolve()
