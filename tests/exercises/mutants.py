"""Answers made by changing one operator in a worked solution."""

import ast
import re
import signal
import time
from contextlib import contextmanager
from dataclasses import dataclass

from coursekit.cells import Code
from coursekit.run.attempts import Attempt, names_defined, names_in
from coursekit.run.execution import parse

SWAPS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.BitXor: [ast.BitOr],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
PAIRS = [("min", "max"), ("any", "all"), ("argmin", "argmax"), ("minimum", "maximum"), ("floor", "ceil")]
OPPOSITES = dict(PAIRS) | {second: first for first, second in PAIRS}
RECORD = re.compile(r"^# equivalent:(.*(?:\n#(?! equivalent:).*)*)", re.MULTILINE)


@dataclass(frozen=True)
class Mutant:
    line: int
    before: str
    after: str
    code: Code


def _changes(node):
    """Each node that differs from this one by an operator."""

    def changed(original, **fields):
        return type(original)(**(dict(ast.iter_fields(original)) | fields))

    match node:
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (changed(node, op=swap()) for swap in SWAPS.get(type(node.op), []))
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                yield from (
                    changed(node, ops=[*ops[:at], swap(), *ops[at + 1 :]]) for swap in SWAPS[type(op)]
                )
        case ast.UnaryOp(ast.Not() | ast.USub() | ast.Invert()):
            yield node.operand
        case ast.Call(ast.Name(name)) if name in OPPOSITES:
            yield changed(node, func=changed(node.func, id=OPPOSITES[name]))
        case ast.Call(ast.Attribute(attr=name)) if name in OPPOSITES:
            yield changed(node, func=changed(node.func, attr=OPPOSITES[name]))


def _places(node):
    """Each node below this one, outside annotations, with a function that puts another in its place."""
    for field, value in ast.iter_fields(node):
        children = value if isinstance(value, list) else [value]
        for at, child in enumerate(children):
            if isinstance(child, ast.AST) and field not in {"annotation", "returns"}:
                holder, slot = (value, at) if isinstance(value, list) else (vars(node), field)
                yield child, lambda new, holder=holder, slot=slot: holder.__setitem__(slot, new)
                yield from _places(child)


def _answer_proper(key):
    """The solution without what it works out only for the lesson's prose."""
    statements = parse(key.solution).body
    needed = names_in(parse(key.checks)) - names_defined(*parse(key.checks).body)
    for _ in statements:
        kept = [each for each in statements if not names_defined(each) or names_defined(each) & needed]
        kept = [each for each in kept if names_defined(each) or names_in(each) & needed or not names_in(each)]
        needed = needed.union(*map(names_in, kept))
    return ast.Module(kept, [])


def mutants(key):
    tree = _answer_proper(key)
    assert Attempt(key, key.solution._replace(text=ast.unparse(tree))).passed, "the solution itself fails"
    for node, put in list(_places(tree)):
        for change in _changes(node):
            put(change)
            code = key.solution._replace(text=ast.unparse(tree))
            put(node)
            yield Mutant(node.lineno, ast.unparse(node), ast.unparse(change), code)


@contextmanager
def _processor_limit(seconds):
    """Processor time, so that a busy machine stops nothing early."""

    def stop(*_):
        raise SystemExit("an endless loop")

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def survivors(key):
    began = time.process_time()
    Attempt(key, key.solution)
    allowed = 0.2 + 5 * (time.process_time() - began)
    for mutant in mutants(key):
        with _processor_limit(allowed):
            passed = Attempt(key, mutant.code).passed
        if passed:
            yield mutant


def _squeezed(code):
    return re.sub(r"\s", "", code).replace('"', "'")


def faults(key):
    """Each change that the checks pass without a recorded reason, and each record that is not needed."""
    recorded, found = {}, []
    for record in RECORD.findall(key.checks.text):
        parts = re.fullmatch(r"\s*`(.+?)`\W*(\w+\W+\w.*)", record.replace("\n#", " "))
        if parts:
            recorded[_squeezed(parts[1])] = parts[1]
        else:
            found.append(f"this record needs the change in backticks, and then a reason:{record}")
    surviving = list(survivors(key))
    found += [
        f"line {mutant.line}: the checks still pass with `{mutant.before}` changed. Add a case, or:\n"
        f"    # equivalent: `{mutant.after}` WHY"
        for mutant in surviving
        if _squeezed(mutant.after) not in recorded
    ]
    needless = recorded.keys() - {_squeezed(mutant.after) for mutant in surviving}
    return found + [f"`{recorded[each]}` is no change that passes: delete its record" for each in needless]
