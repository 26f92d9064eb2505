"""What a cell prints and draws, as it is compared and shown. The browser uses this too."""

import hashlib
import json
import re
from typing import NamedTuple

MAX_OUTPUT_BYTES = 100_000
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")
# As `evidence.table` prints one: headings, a rule that aligns each column, then rows.
TABLE = re.compile(r"^\| .* \|\n\|(?: (?::-+|-+:) \|)+(?:\n\| .* \|)+$", re.MULTILINE)
ENTRY = re.compile(r"((?:\\.|[^\\|])*)\|")
PHONE_CHARACTERS = 54


class Table(NamedTuple):
    header: list[str]
    right: list[bool]  # which columns hold figures
    rows: list[list[str]]
    wide: bool  # too wide for a phone, even with every entry wrapped


def tidy(output: str) -> str:
    """Output as it is compared and shown: no trailing space, and control characters made visible."""
    visible = CONTROL.sub(lambda match: chr(0x2400 + ord(match[0])), output.replace("\r\n", "\n"))
    return "\n".join(line.rstrip() for line in visible.split("\n")).rstrip("\n")


def fingerprint(spec: str) -> str:
    """Names a figure by its contents, apart from the last bits of a float, which vary between platforms."""
    rounded = json.loads(spec, parse_int=float, parse_float=lambda text: round(float(text), 9) + 0.0)
    return hashlib.sha256(json.dumps(rounded).encode()).hexdigest()[:12]


def split_output(output: str) -> list[str | Table]:
    """A tidy output as its tables and the text between them."""
    parts: list[str | Table] = []
    position = 0
    for match in TABLE.finditer(output):
        if table := _table(match[0].split("\n")):
            parts += [output[position : match.start()].strip("\n"), table]
            position = match.end()
    return [part for part in [*parts, output[position:].strip("\n") if parts else output] if part]


def _table(lines: list[str]) -> Table | None:
    # An escaped last bar would leave an entry open, and its text unshown.
    if any(line.replace("\\\\", "").endswith("\\|") for line in lines):
        return None
    entries = (ENTRY.findall(line, 1) for line in lines)
    header, rule, *rows = ([re.sub(r"\\([\\|])", r"\1", entry.strip()) for entry in row] for row in entries)
    if any(len(row) != len(rule) for row in [header, *rows]):
        return None
    right = [mark.endswith(":") for mark in rule]
    for row in rows:  # a figure may wrap before its interval, and nowhere else
        row[:] = [re.sub(r" (?!\()", "\xa0", entry) if right[at] else entry for at, entry in enumerate(row)]
    longest_words = (max(map(len, " ".join(column).split(" "))) for column in zip(header, *rows, strict=True))
    return Table(header, right, rows, wide=sum(length + 2 for length in longest_words) > PHONE_CHARACTERS)
