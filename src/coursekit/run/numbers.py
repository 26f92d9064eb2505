"""Evaluates checked numbers, and notices when the hidden claims cell has changed what one gives."""

import math
import numbers
import pickle
import warnings
from contextlib import suppress
from functools import cached_property
from types import CodeType, FunctionType
from typing import Any

from coursekit.model import Result


class Names:
    def __init__(self, values: dict[str, Any]) -> None:
        self.values, self.saved = values, list[tuple[str, Any, bytes | None]]()

    def save_before_claims(self, claims: str) -> None:
        used = {name: self.values[name] for name in self._used_by(claims)}
        self.saved = [(name, value, _contents(value)) for name, value in used.items()]

    @cached_property
    def _before_claims(self) -> dict[str, Any]:
        """What each name that the claims changed held before. Numbers come last, so the claims have run."""
        before = {name: value for name, value, _ in self.saved if self.values.get(name) is not value}
        altered = {name: old for name, value, old in self.saved if old and old != _contents(value)}
        return before | {name: pickle.loads(old) for name, old in altered.items()}

    def number(self, expression: str) -> Result:
        changed = self._before_claims.keys() & self._used_by(expression) if self._before_claims else set()
        result, after_claims = self._evaluate(expression), {name: self.values[name] for name in changed}
        self.values.update({name: self._before_claims[name] for name in changed})
        as_shown = self._evaluate(expression) if changed else result
        self.values.update(after_claims)
        agrees = as_shown.error or as_shown.value == result.value
        return result if agrees else result._replace(changed_by_claims=", ".join(sorted(changed)))

    def _evaluate(self, expression: str) -> Result:
        try:
            value = eval(expression, self.values)
        except BaseException as error:
            return Result(error=f"{type(error).__name__}: {error}")
        value = value.item() if getattr(value, "shape", None) == () else value
        if isinstance(value, bool) or not isinstance(value, numbers.Real) or not math.isfinite(value):
            return Result(error=f"it gives {value!r:.200}, which is not a finite number")
        return Result(value=int(value) if isinstance(value, int) else float(value))

    def _used_by(self, text: str) -> set[str]:
        """The lab's names that this code mentions, itself or through the lab's functions."""
        pending, used = list[CodeType](), set[str]()
        with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
            pending.append(compile(text, "<names>", "exec"))
        for code in pending:
            pending += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
            for name in (self.values.keys() & code.co_names) - used:
                used.add(name)
                if isinstance(value := self.values[name], FunctionType) and value.__globals__ is self.values:
                    pending.append(value.__code__)
        return used


def _contents(value: Any) -> bytes | None:
    """Something to tell a change in place by. Drawing from a generator is no change to a result."""
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        return None if "random" in type(value).__module__ else pickle.dumps(value)
    return None
