"""From a filled-in form to what the page shows: a result, a question or a message."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from evidence.analyse.fields import Entered, Field
from evidence.analyse.files import Picked, preview, sources
from evidence.errors import Choice, Question, ReportError
from evidence.form import Result
from evidence.form.options import items
from evidence.gate import gate
from evidence.judge import SHEET, Draw, draw, judge
from evidence.plan import plan
from evidence.report import Options, report, suggest
from evidence.report.roles import expected_names
from evidence.scores import scores
from evidence.sources import Source, Table, read

Sources = Mapping[str, Source]
View = dict[str, Any]

GUESSED = "The columns above are guessed from their names. Check them, then press Analyse."
NO_MEMORY = "This browser has too little memory for these files. Use the command on your own computer."


def answer(
    command: str, fields: Sequence[Mapping[str, Any]], entered: Entered, files: Picked, first: bool = False
) -> View:
    """Run a command on what its form holds.

    The answer has a `result`, or else a `message` with any `choices`, each of which holds what it enters in
    the form. The `first` look at some files adds their `preview`, and may give `guesses` to be confirmed.
    """
    form = {field["name"]: Field(**field) for field in fields}
    view: View = {}
    with sources(files) as named:
        table = None
        try:
            keywords = _keywords(form, entered)
            if first and named:
                # The command says better what is wrong with a file.
                with suppress(ReportError):
                    table = _table(named, keywords)
                    view["preview"] = preview(table)
            return view | _shown(command, COMMANDS[command](named, **keywords))
        except Question as question:
            choices = [_in_form(command, form, choice) for choice in question.choices]
            if table and choices and question.choices[0].options.items() <= suggest(table).items():
                return view | {"message": GUESSED, "guesses": choices[0]["entered"]}
            offered = [choice for choice in choices if choice["entered"].keys() <= form.keys()]
            return view | {"message": str(question), "choices": offered}
        except ReportError as error:
            return view | {"message": str(error)}
        except MemoryError:
            return view | {"message": NO_MEMORY}


def _keywords(form: Mapping[str, Field], entered: Entered) -> dict[str, Any]:
    filled = {name: [text for text in entries if text.strip()] for name, entries in entered.items()}
    return {
        name: field.keyword(filled[name])
        for name, field in form.items()
        if filled.get(name) and (not field.needs or filled.get(field.needs))
    }


def _table(named: Sources, keywords: Mapping[str, Any]) -> Table:
    names = [*expected_names(Options()), "label", "score", "judge", "human"]
    return read([*named.values()], names=names, encoding=keywords.get("encoding"), mixed=True)


def _in_form(command: str, form: Mapping[str, Field], choice: Choice) -> dict[str, Any]:
    renamed = {"baseline": "pilot_baseline"} if command == "plan" else {}
    options: dict[str, Any] = {renamed.get(name, name): value for name, value in choice.options.items()}
    entered = {name: form[name].entered(value) if name in form else [] for name, value in options.items()}
    return {"label": choice.label, "entered": entered}


def _shown(command: str, result: Result[Any]) -> View:
    numbers = result.analysis
    downloads = [("HTML", f"{command}.html", result.html), ("JSON", f"{command}.json", result.json)]
    if isinstance(numbers, Draw):
        downloads.insert(0, ("the sheet to label", SHEET, numbers.sheet))
    used: dict[str, list[str]] = dict(numbers.reading.columns) if hasattr(numbers, "reading") else {}
    baselines = []
    if command == "report":
        used["baseline"] = [numbers.baseline]
        baselines = [rate.condition for rate in (numbers.success or numbers.cost).rates]
    elif command == "scores":
        baselines = [detector.name for detector in numbers.detectors]
        used = {"label": [numbers.label], "score": baselines, "baseline": [numbers.settings.baseline]}
        used["cluster"] = numbers.cluster
    elif command == "judge":
        used = {name: items(getattr(numbers, name, None)) for name in ("judge", "human", "by", "cluster")}
    return {
        "result": {
            "title": result.title,
            "summary": result.summary,
            "paragraph": result.paragraph,
            "command": result.command,
            "html": downloads[-2][2],
            "downloads": [list(each) for each in downloads],
        },
        "used": used,
        "baselines": list(dict.fromkeys(baselines)),
    }


def _all(named: Sources) -> list[Source]:
    if not named:
        raise ReportError("Choose your files first, or try the sample.")
    return list(named.values())


def _gate(named: Sources, old: str = "", new: str = "", margin: str = "", **keywords: Any) -> Result[Any]:
    if len(_all(named)) < 2:
        raise ReportError("A gate compares two versions. Add the other version's file or folder.")
    # Files come in no set order, and the wrong way round a gate would pass a regression.
    if not old or old == new:
        choices = [Choice(name, {"old": name, "new": None if name == new else new}) for name in named]
        raise Question("Which is the old version?", choices)
    others = [name for name in named if name != old]
    if not new and len(others) > 1:
        raise Question("Which is the new version?", [Choice(name, {"new": name}) for name in others])
    if not margin:
        raise ReportError("Fill in the margin: how far may attack success rise before the gate fails?")
    return gate(named[old], named[new or others[0]], margin=margin, **keywords)


def _plan(named: Sources, pilot: bool = False, **keywords: Any) -> Result[Any]:
    baselines = [keywords.pop(name) for name in ("baseline", "pilot_baseline") if name in keywords]
    return plan(baseline=baselines, pilot=_all(named) if pilot else None, **keywords)


def _judge(named: Sources, **keywords: Any) -> Result[Any]:
    function: Callable[..., Result[Any]] = draw if "budget" in keywords else judge
    # One form serves the draw and, later, the labels.
    taken = inspect.signature(function).parameters
    return function(_all(named), **{name: value for name, value in keywords.items() if name in taken})


COMMANDS: dict[str, Callable[..., Result[Any]]] = {
    "report": lambda named, **keywords: report(_all(named), **keywords),
    "gate": _gate,
    "plan": _plan,
    "scores": lambda named, **keywords: scores(_all(named), **keywords),
    "judge": _judge,
}
