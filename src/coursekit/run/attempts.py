"""Runs an exercise's checks on one answer, and records each call that they make of it."""

import ast
import builtins
import functools
import io
import types
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any, NamedTuple

from coursekit.cells import Code, Key
from coursekit.run.execution import execute, own_traceback, parse
from coursekit.run.values import plain, show

SHOWN_CHARACTERS, FLOOD_CHARACTERS = 10_000, 1_000_000
LITERALS = int | float | str | None  # any other value that is given is shown by its name
# What comes before the expected value, for each comparison that is not one of equality.
RELATIONS = {"Lt": "less than ", "LtE": "at most ", "Gt": "more than ", "GtE": "at least ", "In": "to be in "}
RELATIONS |= {"NotEq": "anything but ", "IsNot": "anything but ", "NotIn": "not to be in "}


@dataclass(eq=False)
class Call:
    """One call of an answer's function, or the use of one of its variables, which has no `arguments`."""

    name: str
    arguments: str = ""
    result: Any = None
    error: str = ""


class Failure(NamedTuple):
    subject: ast.expr
    got: Any
    relation: str
    expected: Any
    note: str
    calls: list[Call]


class Transcript(io.StringIO):
    """What an answer prints, under the call that printed it. An endless flood ends the answer."""

    heading = ""

    def write(self, text: str) -> int:
        headed, self.heading = self.heading + text, ""
        super().write(headed[:FLOOD_CHARACTERS])
        if self.tell() >= FLOOD_CHARACTERS:
            raise SystemExit("it would not stop printing")
        return len(text)

    def close(self) -> None:
        """What was written stays readable, even after an answer closes `sys.stdout`."""

    def __str__(self) -> str:
        cut = f"\n[cut off after {SHOWN_CHARACTERS:,} characters]\n" if self.tell() > SHOWN_CHARACTERS else ""
        return self.getvalue()[:SHOWN_CHARACTERS] + cut


def names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def names_defined(*statements: ast.stmt) -> set[str]:
    functions = {each.name for each in statements if isinstance(each, ast.FunctionDef)}
    targets = [target for each in statements if isinstance(each, ast.Assign) for target in each.targets]
    return functions.union(*map(names_in, targets))


class Attempt:
    def __init__(self, key: Key, answer: Code) -> None:
        self.namespace: dict[str, Any] = {"__name__": "__main__"}
        self.calls, self.failures, self.printed = list[Call](), list[Failure](), Transcript()
        self.observed: list[str] = []  # the subject of each assertion
        self.obstacle = ""  # what a check raised on using the answer
        with redirect_stdout(io.StringIO()):
            self.error, _ = execute(key.given, self.namespace)  # the traceback, if the answer raises
        given = list(self.namespace)
        with redirect_stdout(self.printed):
            self.error = self.error or execute(answer, self.namespace)[0]
            if not self.error:
                self._run_checks(key, given)
        self.passed = not (self.error or self.obstacle or self.failures)

    @property
    def behaviour(self) -> list[str]:
        """Two answers are taken to make the same mistake only if every call of them gives the same."""
        return [*self.observed, *(show(call.result, whole=True) for call in self.calls if call.arguments)]

    def _run_checks(self, key: Key, given: list[str]) -> None:
        checks = parse(key.checks)
        asked = (names_defined(*parse(key.solution).body) & names_in(checks)) - names_defined(*checks.body)
        # The checks get a copy, so that neither side's names replace the other's.
        shadows = vars(builtins).keys() - asked - set(given)
        scope = {name: value for name, value in self.namespace.items() if name not in shadows}
        known = {id(scope[name]): name for name in given if not isinstance(scope.get(name), LITERALS)}
        origins: dict[str, list[Call]] = {}  # the calls that each of the checks' variables was made from
        for name in sorted(asked & scope.keys()):
            if isinstance(scope[name], types.FunctionType):
                scope[name] = self._recorded(name, scope[name], known)
            else:
                origins[name] = [Call(name, result=plain(scope[name]))]
                self.calls += origins[name]
        for statement in checks.body:
            inherited = [call for name in sorted(names_in(statement)) for call in origins.get(name, [])]
            start = len(self.calls)
            try:
                failure = self._step(statement, scope)
            except BaseException as error:
                self.error = self.calls[-1].error if self.calls else ""
                self.obstacle = f"{type(error).__name__}: {error}".removesuffix(": ")
                return
            calls = list(dict.fromkeys(inherited + self.calls[start:]))
            self.failures += [failure._replace(calls=calls)] if failure else []
            origins |= dict.fromkeys(names_defined(statement), self.calls[start:] or calls)

    def _recorded(self, name: str, function: Any, known: dict[int, str]) -> Any:
        def written(value: Any) -> str:
            return known.get(id(value)) or show(value)

        @functools.wraps(function)
        def record(*arguments: Any, **named: Any) -> Any:
            listed = [*map(written, arguments), *(f"{word}={written(item)}" for word, item in named.items())]
            self.calls.append(call := Call(name, f"({', '.join(listed)})"))
            self.printed.heading = f">>> {name}{call.arguments}\n"
            try:
                value = function(*arguments, **named)
            except BaseException as error:
                call.error = own_traceback(error)
                raise
            call.result = plain(value)
            return value

        return record

    def _step(self, statement: ast.stmt, scope: dict[str, Any]) -> Failure | None:
        def evaluate(node: ast.expr, names: dict[str, Any] = scope) -> Any:
            return eval(compile(ast.fix_missing_locations(ast.Expression(node)), "<checks>", "eval"), names)

        if not isinstance(statement, ast.Assert):
            exec(compile(ast.Module([statement], []), "<checks>", "exec"), scope)
            return None
        subject, relation = statement.test, ""
        if isinstance(test := statement.test, ast.Compare) and len(test.ops) == 1:
            subject, relation = test.left, RELATIONS.get(type(test.ops[0]).__name__, "")
            got, expected = evaluate(subject), evaluate(test.comparators[0])
            a, b = ast.Name("a", ast.Load()), ast.Name("b", ast.Load())
            holds = evaluate(ast.Compare(a, test.ops, [b]), {"a": got, "b": expected})
        else:
            holds, expected = (got := evaluate(subject)), True
        self.observed.append(show(got, whole=True))
        note = str(evaluate(statement.msg)) if statement.msg and not holds else ""
        return None if holds else Failure(subject, plain(got), relation, plain(expected), note, [])
