"""Times building, previewing and page weight beside the peers. Needs Linux, npm and Chromium."""

import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import click
from chapters import CORPORA, Chapter, make_chapter
from timing import Cost, cost, preview_waits
from tools import OURS, PEER_TOOLS, ROOT, Tool
from weight import kilobytes

from coursekit.read.course import read_course
from coursekit.run.processes import ENVIRONMENT

PARTS = ("real", "scale", *CORPORA, "weights")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    row(*["---"] * len(headings))


def fresh(tool: Tool, chapters: list[Chapter], scratch: Path) -> Path:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    tool.write(folder, chapters)
    return folder


def real_course(scratch: Path) -> None:
    site, lessons = scratch / "site", read_course(ROOT).lessons
    build = [*OURS.command("course build --site-dir"), str(site)]
    table("The real course", "Measured")
    every = statistics.median(cost(build, ROOT).seconds for _ in range(3))
    one = statistics.median(cost(["taskset", "--cpu-list", "0", *build], ROOT).seconds for _ in range(3))
    row("`course build`", f"{every:.1f} s, {every / one:.2f} of its {one:.1f} s on one core")
    labs = {lesson.slug: cost([sys.executable, lesson.lab], lesson.lab.parent).seconds for lesson in lessons}
    slowest = max(labs, key=lambda slug: labs[slug])
    row(
        "Labs as scripts",
        f"{sum(labs.values()):.1f} s in all; the slowest, `{slowest}`, {labs[slowest]:.1f} s",
    )
    sizes = kilobytes(site, [lesson.url for lesson in lessons])
    row("First load of a lesson", f"median {statistics.median(sizes):.0f} kB, largest {max(sizes):.0f} kB")

    copy = scratch / "copy"
    for name in ("docs", "labs", "hooks", "study", "theme", ".vendor"):
        shutil.copytree(ROOT / name, copy / name)
    shutil.copy(ROOT / "mkdocs.yml", copy)
    exercise = next(each for lesson in lessons for each in lesson.exercises if each.key)
    assert exercise.key
    (copy / exercise.file.name).write_text(exercise.key.shown(exercise.key.solution), encoding="utf-8")
    lesson = "docs/filter/red-team-scope.md"
    for command in (
        "--help",
        "check",
        f"check {lesson}",
        f"update {lesson}",
        f"grade {exercise.file.name}",
        "book",
        "new slug",
    ):
        row(f"`course {command}`", f"{cost(OURS.command(f'course {command}'), copy).seconds:.2f} s")


def scale(scratch: Path) -> None:
    chapters = [make_chapter(number) for number in range(1, 241)]
    table("Chapters", "Full build", "For each chapter", "Peak memory")
    for count in (24, 240):
        used = cost(OURS.command(OURS.build), fresh(OURS, chapters[:count], scratch), watch_memory=True)
        row(count, f"{used.seconds:.1f} s", f"{used.seconds / count:.3f} s", f"{used.megabytes:.0f} MB")


def peers(scratch: Path, corpus: str, tools: list[Tool], runs: int) -> None:
    started = time.process_time()
    chapters = [make_chapter(number, CORPORA[corpus]) for number in range(1, 25)]
    table(f"Labs on {corpus} arrays", "Full build", "Its processor time", "A prose edit", "A code edit")
    row("The labs alone", "", f"{time.process_time() - started:.1f} s", "", "")
    costs: dict[Tool, list[Cost]] = {tool: [] for tool in tools}
    for _ in range(runs):  # in turn, so that a slow minute falls on all alike
        for tool in tools:
            costs[tool].append(cost(tool.command(tool.build), fresh(tool, chapters, scratch)))
    builds, previews = [], []
    for tool in tools:
        builds.append(statistics.median(each.seconds for each in costs[tool]))
        processor = statistics.median(each.processor_seconds for each in costs[tool])
        prose, code = preview_waits(tool, fresh(tool, chapters, scratch), chapters)
        previews.append(prose)
        row(tool.name, f"{builds[-1]:.1f} s", f"{processor:.1f} s", f"{prose:.2f} s", f"{code:.2f} s")
    print(f"\nbuild {min(builds[1:]) / builds[0]:.2f}x preview {min(previews[1:]) / previews[0]:.2f}x")


def weights(scratch: Path, tools: list[Tool]) -> None:
    chapters = [make_chapter(number, CORPORA["small"].replace("6_000", "9")) for number in range(1, 25)]
    table("One of 24 chapters", "Gzipped")
    for tool in tools:
        cost(tool.command(tool.build), folder := fresh(tool, chapters, scratch))
        (size,) = kilobytes(folder / "site", [tool.page.format(slug=chapters[11].slug)])
        row(tool.name, f"{size:,.0f} kB")


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--without", multiple=True, help="Leave out the peer whose name begins so.")
@click.option("--runs", default=3, show_default=True, help="Builds of which to take the median.")
def main(parts: tuple[str, ...], without: tuple[str, ...], runs: int) -> None:
    print(f"\n{len(os.sched_getaffinity(0))} cores, Python {sys.version.split()[0]}")
    os.environ.update(ENVIRONMENT)  # all that our labs are given, the peers are given too
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or only the tools that pip compiled have bytecode
    tools = [OURS, *(tool for tool in PEER_TOOLS if not tool.name.startswith(without))]
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            if part in CORPORA:
                peers(Path(scratch), part, tools, runs)
            elif part == "weights":
                weights(Path(scratch), tools)
            else:
                {"real": real_course, "scale": scale}[part](Path(scratch))


if __name__ == "__main__":
    main()
