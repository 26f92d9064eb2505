"""Faults in the course's sources, and how they are told to an author."""

import difflib
import os
import re
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class CourseError(Exception):
    """A fault that stops a command before any lesson can be judged."""


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Problem(NamedTuple):
    path: Path
    line: int
    message: str
    advice: str
    detail: str = ""
    mend: tuple[Edit, ...] = ()  # of a stale result, for `course update`

    def __str__(self) -> str:
        below = "\n".join(filter(None, [self.detail.rstrip(), self.advice]))
        return f"{short(self.path)}:{self.line}: {self.message}\n{textwrap.indent(below, '    ')}"

    def annotation(self) -> str:
        """The workflow command that marks this problem on its line in a GitHub pull request."""
        file = _escape("[%\r\n:,]", short(self.path))
        text = _escape("[%\r\n]", "\n".join(filter(None, [self.message, self.detail, self.advice])))
        return f"::error file={file},line={self.line}::{text}"


def _escape(special: str, text: str) -> str:
    return re.sub(special, lambda match: f"%{ord(match[0]):02X}", text)


def short(path: Path) -> str:
    """The path as the user would type it from where they stand."""
    return path.relative_to(Path.cwd()).as_posix() if path.is_relative_to(Path.cwd()) else str(path)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def suggestion(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The nearest known word, or else that advice, or else them all."""
    close = difflib.get_close_matches(word, choices := sorted(known), n=1)
    return f"Did you mean {close[0]!r}?" if close else otherwise or f"Use one of {', '.join(choices)}."


def describe(problems: Iterable[Problem]) -> str:
    ordered = sorted(set(problems))
    annotations = map(Problem.annotation, ordered) if os.environ.get("GITHUB_ACTIONS") == "true" else ()
    return "\n\n".join([*map(str, ordered), *annotations, f"{count(len(ordered), 'problem')} found."])
