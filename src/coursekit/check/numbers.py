"""How a checked number is written, and the ways in which a right one can still mislead."""

import re
from collections.abc import Iterator
from decimal import Decimal

from coursekit.model import Result, Source
from coursekit.problems import Edit, Problem
from coursekit.tree import Number

UPDATE = "If the new result is right, run `course update` and reread the sentences around it."
# Emphasis may close or open between the braces and what stands beside them.
PART_BEFORE = re.compile(r"(?:(?:^|[\s(\[|=$\"“])[*_]*[-−–.]|\d\.?|\}\}\.?)[*_]*$")
PART_AFTER = re.compile(r"[*_]*(?:\.?\d|,\d{3}(?!\d))")
PERCENT_AFTER = re.compile(r"[*_]*\s?(?:\\?%|per ?cent\b)")


def problems(source: Source, number: Number, name: str, result: Result) -> Iterator[Problem]:
    typed, value, actual = number.typed, result.value, format_like(number.typed, result.value)
    diff = f"- {typed}\n+ {actual}"
    # Written like this, it would pass for none at all, or a rate for every one.
    certainties = [end for end in ((0, 1) if "%" in typed else (0,)) if value != end]
    if part := _part_outside(number, value):
        advice = "Move it inside the braces, as in {{ −7.5% = expression }}."
        yield source.problem(number, f"{part} stands outside this checked number", advice)
    elif result.changed_by_claims:
        message = f"{name} uses {result.changed_by_claims}, which the claims cell changes"
        yield source.problem(number, message, "Readers never see that cell, so use a new name there.")
    elif actual != typed and any(actual == format_like(typed, end) for end in certainties):
        advice = f"Type enough decimals to show it. If {actual} is what you mean, type that."
        message = f"{name} differs: it is {value:.6g}, which would read as {actual}"
        yield source.problem(number, message, advice, diff)
    elif actual != typed:
        yield source.problem(number, f"{name} differs", UPDATE, diff, (Edit(*number.typed_span, actual),))


def format_like(typed: str, value: float) -> str:
    """The value with the decimals, percent sign, separators and sign style of the typed text."""
    decimals = len(typed.rstrip("%").partition(".")[2])
    sign, separator = "+" if typed.startswith("+") else "", "," if "," in typed else ""
    # A Decimal keeps a whole number exact beyond the precision of a float.
    exact = Decimal(value) if isinstance(value, int) else value
    text = f"{exact:{sign}z{separator}.{decimals}{'%' if '%' in typed else 'f'}}"
    return text if typed.startswith("-") else text.replace("-", "−")


def _part_outside(number: Number, value: float) -> str:
    """What stands outside the braces, unchecked, but would be read as a part of the number."""
    ends_thousands = re.search(r"\d,$", number.before) and re.match(r"\d{3}(?!\d)", number.typed)
    if PART_AFTER.match(number.after) or ends_thousands:
        return "a digit"
    if before := PART_BEFORE.search(number.before):
        return "a sign" if before[0].rstrip("*_")[-1] in "-−–" else "a digit"
    # A value that the author has already scaled may have its percent sign outside.
    is_share = 0 < abs(value) <= 1 and "100" not in number.expression
    return "a percent sign" if PERCENT_AFTER.match(number.after) and (is_share or "%" in number.typed) else ""
