"""A site is built beside its destination, and replaces it only when everything is verified."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from coursekit.problems import CourseError

MARKER = "verified.txt"


def _visible(folder: Path) -> list[Path]:
    # Hidden files, such as the .git of a published copy, are not the build's to remove.
    return [path for path in folder.iterdir() if not path.name.startswith(".")] if folder.is_dir() else []


def _files(folder: Path) -> Iterator[Path]:
    for path in _visible(folder):
        yield from _files(path) if path.is_dir() and not path.is_symlink() else [path]


def _stranger(site: Path) -> Path | None:
    """A file in the site that is not in the list that its build left."""
    marker = site / MARKER
    listed = set(marker.read_text(encoding="utf-8", errors="replace").split("\n") if marker.is_file() else ())
    return next((path for path in _files(site) if path.relative_to(site).as_posix() not in listed), None)


def stage(site: Path) -> Path:
    if stranger := site if site.is_file() else _stranger(site):
        raise CourseError(
            f"{site} holds files that no build of the course wrote, such as {stranger.name}. "
            "Move them away, or name an empty or new folder."
        )
    site.parent.mkdir(parents=True, exist_ok=True)
    return Path(tempfile.mkdtemp(prefix=".site-", dir=site.parent))


def publish(staging: Path, site: Path, summary: str) -> None:
    """Move entries, not the folder itself, so that a server standing in it carries on."""
    written = sorted(path.relative_to(staging).as_posix() for path in _files(staging))
    (staging / MARKER).write_text("\n".join([summary, "", MARKER, *written, ""]), encoding="utf-8")
    site.mkdir(exist_ok=True)
    # Within the site's own folder a move is a plain rename, which happens whole or not at all.
    swap = Path(tempfile.mkdtemp(prefix=".site-", dir=site))
    old, new = swap / "old", swap / "new"
    moves: list[tuple[Path, Path]] = []
    try:
        old.mkdir()
        shutil.move(staging, new)
        # The marker leaves last and arrives first, so even a swap that is killed can be built over.
        leaving = sorted(_visible(site), key=lambda path: path.name == MARKER)
        arriving = sorted(_visible(new), key=lambda path: path.name != MARKER)
        moves += [(path, old / path.name) for path in leaving]
        moves += [(path, site / path.name) for path in arriving]
        for origin, target in moves:
            origin.rename(target)
    except BaseException:
        _undo(moves, old)
        discard(swap)
        raise
    discard(swap)


def _undo(moves: list[tuple[Path, Path]], old: Path) -> None:
    try:
        for origin, target in reversed(moves):
            if not origin.exists():
                target.rename(origin)
    except OSError as error:
        raise CourseError(f"The last site was not put back ({error}). The rest of it is in {old}.") from error


def discard(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
