"""Splits a lab or an exercise file at its `# %% name` lines."""

import re
from typing import NamedTuple


class Code(NamedTuple):
    name: str
    text: str
    file: str = "<cell>"
    line: int = 1
    header_line: int = 0

    @property
    def opening_comment(self) -> str:
        comment = re.findall(r"\A(?:#.*\n?)*", self.text)[0]
        return " ".join(line.lstrip("# ") for line in comment.splitlines())


class Key(NamedTuple):
    """An exercise file. What it gives the reader comes before the starter and before every answer."""

    wrong: list[Code]
    starter: Code
    solution: Code
    checks: Code
    given: Code = Code("given", "")

    def shown(self, answer: Code) -> str:
        return f"{self.given.text}\n\n\n{answer.text}".lstrip("\n")


def split_cells(text: str, file: str) -> tuple[str, list[Code]]:
    """What stands before the first header, and the cells."""
    preamble, *rest = re.split(r"(?m)^# ?%%(.*)", text)
    cells, line = [], preamble.count("\n") + 1
    for name, body in zip(rest[::2], rest[1::2], strict=True):
        code = re.sub(r"\A\s*\n", "", body)
        first_line = line + body.count("\n") - code.count("\n")
        cells.append(Code(name.strip(), code.rstrip(), file, first_line, line))
        line += body.count("\n")
    return preamble, cells


def read_key(text: str, file: str) -> Key:
    _, cells = split_cells(text, file)
    names = ", ".join(cell.name for cell in cells) or "missing"
    if not re.fullmatch(r"(given, )?starter, solution(, wrong)+, checks", names):
        order = "given (optional), starter, solution, one or more wrong, then checks"
        raise ValueError(f"its cells must be {order}; they are {names}")
    wrong = [cell for cell in cells if cell.name == "wrong"]
    if not all(answer.opening_comment for answer in wrong):
        raise ValueError("each wrong answer must open with a comment, the reply that names its mistake")
    return Key(wrong, **{cell.name: cell for cell in cells if cell.name != "wrong"})
