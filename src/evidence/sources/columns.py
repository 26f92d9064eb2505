"""A column as its distinct labels and one code a row, so that text is examined once and rows by NumPy."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from evidence.sources.prose import digest

Codes: TypeAlias = NDArray[np.intp]
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def tidy(text: str) -> str:
    """A label as it is shown: no stray spaces, and nothing invisible or able to steer a terminal."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    if text.isprintable():
        return text
    text = COLOUR_CODE.sub("", text)
    return "".join(character for character in text if character.isprintable()).strip()


def key(text: str) -> str:
    """A label as it is compared."""
    return tidy(text).casefold()


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """A column's name as it is compared."""
    return key(name.replace("_", " ").replace("-", " "))


@dataclass(frozen=True)
class Column:
    name: str
    labels: Sequence[str]
    codes: Codes

    def select(self, rows: NDArray[Any]) -> "Column":
        """These rows only, forgetting the labels that they do not use."""
        codes = self.codes[rows]
        used = np.bincount(codes, minlength=len(self.labels)) > 0
        if used.all():
            return Column(self.name, self.labels, codes)
        labels = list(compress(self.labels, used.tolist()))
        return Column(self.name, labels, (np.cumsum(used, dtype=np.intp) - 1)[codes])

    def equals(self, text: str) -> NDArray[np.bool_]:
        """Which rows hold this label in any letter case, or the digest that stands for it."""
        if not key(text):
            empty: NDArray[np.bool_] = self.codes == (self.labels.index("") if "" in self.labels else -1)
            return empty
        wanted = {key(text), digest(text)}
        return np.array([label.casefold() in wanted for label in self.labels], dtype=bool)[self.codes]

    def label(self, row: int | np.integer[Any]) -> str:
        return self.labels[int(self.codes[row])]

    def ignoring_case(self) -> "Column":
        """One label for those that differ only in letter case, spelt as most rows spell it."""
        together = "".join(self.labels)
        # Ids can run to millions, so the usual case is settled without a dictionary of them.
        if together in (together.casefold(), together.upper()):
            return self
        if np.diff(np.sort(np.fromiter(map(hash, map(str.casefold, self.labels)), np.int64))).all():
            return self
        return self.merged([label.casefold() for label in self.labels])

    def merged(self, keys: Sequence[str]) -> "Column":
        """One label for those that share a key: the commonest of them."""
        numbers: dict[str, int] = {}
        groups = np.array([numbers.setdefault(name, len(numbers)) for name in keys], dtype=np.intp)
        commonest_first = np.lexsort([-np.bincount(self.codes, minlength=len(groups)), groups])
        chosen = commonest_first[np.diff(groups[commonest_first], prepend=-1) > 0]
        return Column(self.name, [self.labels[index] for index in chosen.tolist()], groups[self.codes])


def tidied(name: str, cells: list[str], codes: Codes) -> Column:
    """A column from its distinct cells, with one label for those that differ in spacing or a full stop."""
    together = f" {' '.join(filter(None, cells))} "
    untidy = "  " in together or ". " in together or not together.isprintable()
    if not untidy and unicodedata.is_normalized("NFKC", together):
        return Column(name, cells, codes)
    labels = [tidy(cell) for cell in cells]
    return Column(name, labels, codes).merged([label.removesuffix(".") or label for label in labels])


def combine(*parts: Codes) -> Codes:
    """Number the distinct combinations of codes from 0, in the order of the first part, then the second."""
    combined, *others = parts
    for part in others:
        pairs = combined.astype(np.int64) * (int(part.max()) + 1) + part
        possible = int(pairs.max()) + 1
        if possible > 4 * len(pairs):
            combined = np.unique(pairs, return_inverse=True)[1]
        else:
            combined = (np.cumsum(np.bincount(pairs.astype(np.intp)) > 0, dtype=np.intp) - 1)[pairs]
    return combined


def first_rows(codes: Codes) -> Codes:
    """For each code, the first row that holds it."""
    first = np.full(int(codes.max()) + 1, len(codes), dtype=np.intp)
    np.minimum.at(first, codes, np.arange(len(codes)))
    return first


def determines(one: Codes, other: Codes) -> bool:
    """Whether rows that agree in the first also agree in the second."""
    return bool((other[first_rows(one)][one] == other).all())
