"""Marks an answer to a code exercise against the exercise's own file, and says what it did wrong."""

import ast
import contextlib
import io
from typing import Any, NamedTuple

from coursekit.cells import Code, Key
from coursekit.run.attempts import Attempt, Call, Failure, names_defined, names_in
from coursekit.run.execution import parse
from coursekit.run.values import kind, rounds_to, show

SHOWN_CALLS = 4


class Mark(NamedTuple):
    passed: bool
    message: str  # a verdict, then any lines of detail


def mark(key: Key, answer: str, file: str = "<your answer>") -> Mark:
    """Mark a reader's answer, which may repeat the given code or leave it out. Prints what it printed."""
    result = Attempt(key, Code("answer", answer, file))
    print(result.printed, end="")
    if result.passed:
        return Mark(True, "Right: every check passes.")
    if answer.strip() == key.shown(key.starter):
        return Mark(False, "This is still the starter. Fill in the missing parts, then check again.")
    if result.error:
        during = [_lines(call)[0] for call in result.calls if call.error]
        return Mark(False, "\n".join(["Your code stopped with an error.", *during[-1:], result.error]))
    with contextlib.redirect_stderr(io.StringIO()):  # the warnings of other answers are not the reader's
        return Mark(False, "\n".join(_explain(key, result, Attempt(key, key.solution))))


def _explain(key: Key, result: Attempt, solution: Attempt) -> list[str]:
    for call in solution.calls:
        if call.name not in result.namespace:
            return [f"Not yet. {call.name!r} is not defined. Keep the names that the starter has."]
        if call.arguments and not callable(value := result.namespace[call.name]):
            return [f"Not yet. `{call.name}` is {kind(value)}; it should be a function."]
    detail = _report(key, result.failures[0]) if result.failures else []
    for wrong in key.wrong:
        if not result.obstacle and Attempt(key, wrong).behaviour == result.behaviour:
            return [f"Not yet. {wrong.opening_comment}", *detail]
    last: list[str] = []
    for call, model in zip(result.calls, solution.calls, strict=False):
        if (call.name, call.arguments) == (model.name, model.arguments):
            lines = [*_lines(call), f"Expected: {show(model.result)}"]
            if sentence := _wrong_kind(key, call, model, solution):
                return [f"Not yet. {sentence}", *lines]
            last = lines if call is result.calls[-1] else []
    if not result.failures:
        return ["Not yet. The checks could not use what your code gave them.", *last, result.obstacle]
    checks = sum(isinstance(statement, ast.Assert) for statement in parse(key.checks).body)
    return [f"Not yet: {len(result.observed) - len(result.failures)} of {checks} checks pass.", *detail]


def _wrong_kind(key: Key, call: Call, model: Call, solution: Attempt) -> str:
    models = [each.result for each in solution.calls if each.name == call.name]
    gave, wanted = kind(call.result), kind(model.result)
    if all(isinstance(each, tuple) for each in models) and len(set(map(len, models))) == 1:
        wanted = _named_parts(key, call.name) or f"a tuple of {len(model.result)} values"
        if isinstance(call.result, list | tuple) and len(call.result) != len(model.result):
            gave = f"{len(call.result)} value{'' if len(call.result) == 1 else 's'}"
    if gave in map(kind, models):
        return ""
    if not call.arguments:
        return f"`{call.name}` is {gave}; it should be {wanted}."
    reminder = " A function that ends without `return` gives None." if call.result is None else ""
    return f"`{call.name}` returned {gave}; it should return {wanted}.{reminder}"


def _named_parts(key: Key, name: str) -> str:
    """Such as "(low, high)", if the starter or the solution ends by returning those."""
    for statement in [*parse(key.starter).body, *parse(key.solution).body]:
        match statement:
            case ast.FunctionDef(name=defined, body=[*_, ast.Return(ast.Tuple(parts) as returned)]):
                if defined == name and all(isinstance(part, ast.Name) for part in parts):
                    return ast.unparse(returned)
    return ""


def _lines(call: Call) -> list[str]:
    if not call.arguments:
        return [f"Yours:    {call.name} = {show(call.result)}"]
    return [f"Call:     {call.name}{call.arguments}", f"Returned: {show(call.result)}"]


def _report(key: Key, failure: Failure) -> list[str]:
    subject, got, relation, expected, note, calls = failure
    # A list of results, one from each call, is reported by the first that is wrong.
    if rounds_to([call.result for call in calls], got) and isinstance(expected, list | tuple):
        pairs = zip(calls, got, expected, strict=False)
        if not relation and (wrong := next((each for each in pairs if each[1] != each[2]), None)):
            calls, got, expected = [wrong[0]], wrong[1], wrong[2]
    lines, rounding = [line for call in calls[:SHOWN_CALLS] for line in _lines(call)], ""
    lines += [f"          and {len(calls) - SHOWN_CALLS} more"] if len(calls) > SHOWN_CALLS else []
    if len(calls) == 1 and rounds_to(calls[0].result, got):
        rounding = "" if show(got, whole=True) == show(calls[0].result, whole=True) else ", once rounded"
        if isinstance(calls[0].result, tuple) and isinstance(expected, list):
            expected = tuple(expected)
    elif names_in(subject) & names_defined(*parse(key.checks).body):
        lines.append(f"Checked:  {show(got)}, worked out from the above")
    else:
        lines.append(f"Checked:  {ast.unparse(subject)} is {show(got)}")
    lines.append(f"Expected: {relation}{show(expected)}{rounding}")
    return [*lines, f"Note:     {note}"] if note else lines


def audit(key: Key) -> tuple[list[tuple[int, str, str]], dict[str, Any]]:
    """The exercise's faults, each as line, message and detail, and the names that its solution defines."""
    solution, earlier, faults = Attempt(key, key.solution), [Attempt(key, key.starter)], []
    if not solution.passed:
        failed = ["\n".join([f"Line {at.subject.lineno}:", *_report(key, at)]) for at in solution.failures]
        detail = solution.error or solution.obstacle or "\n".join(failed)
        faults.append((key.solution.line, "the solution fails its checks", detail))
    if earlier[0].passed:
        faults.append((key.starter.line, "the starter passes the checks", ""))
    for wrong in key.wrong:
        if (result := Attempt(key, wrong)).passed:
            faults.append((wrong.line, "this wrong answer passes the checks", ""))
        elif raised := result.error or result.obstacle:
            faults.append((wrong.line, "this wrong answer raises, so its reply is never given", raised))
        elif result.behaviour in (other.behaviour for other in earlier):
            faults.append((wrong.line, "the checks cannot tell this wrong answer from an earlier one", ""))
        earlier.append(result)
    return faults, solution.namespace
