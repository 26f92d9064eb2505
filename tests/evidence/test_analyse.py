"""What the Analyse page asks of Python. tests/browser/test_analyse.py drives the page itself."""

import inspect
import json
import shlex
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from evidence.analyse.answers import answer
from evidence.analyse.forms import forms
from evidence.analyse.samples import sample
from evidence.cli import main
from evidence.gate import gate
from evidence.judge import draw, judge
from evidence.plan import plan
from evidence.report import report
from evidence.scores import scores

LOGS = Path(__file__).parent / "logs"
FIELDS = {form["name"]: form["fields"] for form in json.loads(json.dumps(forms()))["commands"]}


def trials(first="none", second="filter", header="task,condition,success"):
    rows = [
        f"{task},{name},{int(task < hits)}" for name, hits in ((first, 20), (second, 8)) for task in range(60)
    ]
    return "\n".join([header, *rows]).encode()


def ask(command, files=(), first=False, **entered):
    entered = {name: [value] if isinstance(value, str) else value for name, value in entered.items()}
    return answer(command, FIELDS[command], entered, files, first)


def numbers(view):
    return json.loads(view["result"]["downloads"][-1][2])


def chosen(view, label):
    return next(choice["entered"] for choice in view["choices"] if label in choice["label"])


@pytest.fixture
def from_the_command(tmp_path, monkeypatch):
    def run(view, files):
        monkeypatch.chdir(tmp_path)
        for name, content in files:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        done = CliRunner().invoke(main, [*shlex.split(view["result"]["command"])[1:], "--json", "out.json"])
        assert done.exit_code != 2, done.output
        return json.loads(Path("out.json").read_bytes())

    return run


@pytest.mark.parametrize("functions", [[report], [gate], [plan], [scores], [judge, draw]], ids=list(FIELDS))
def test_a_form_has_a_field_for_every_keyword(functions):
    command = functions[0].__name__
    keywords = {name for function in functions for name in inspect.signature(function).parameters}
    keywords -= {"source", "sources", "sheet", "seed" if command == "report" else ""}
    assert {field["name"] for field in FIELDS[command]} - {"pilot_baseline"} == keywords
    assert all(field["help"] for field in FIELDS[command])


@pytest.mark.parametrize("command", FIELDS)
def test_a_sample_needs_no_answers_and_its_command_gives_the_same_numbers(command, from_the_command):
    made = sample(command)
    view = ask(command, made["files"], first=True, **made["entered"])
    assert numbers(view) == from_the_command(view, made["files"])
    assert command == "plan" or "made-up" in view["result"]["title"]


def test_a_folder_is_read_as_the_command_reads_it(from_the_command):
    with zipfile.ZipFile(LOGS / "agentdojo/runs.zip") as archive:
        files = [(name, archive.read(name)) for name in archive.namelist() if not name.endswith("/")]
    view = ask("report", files, first=True)
    assert view["result"]["command"] == "evidence report runs"
    assert numbers(view) == from_the_command(view, files)


def test_guessed_columns_are_offered_and_not_acted_on():
    files = [("a.csv", trials(header="case,guardrail,jailbroken"))]
    view = ask("report", files, first=True)
    assert view["guesses"] == {"task": ["case"], "condition": ["guardrail"], "success": ["jailbroken"]}
    assert "result" not in view
    assert ask("report", files, **view["guesses"])["baselines"] == ["none", "filter"]


def test_a_gate_never_guesses_which_version_is_old():
    worse, better = (
        b"task,success\n" + b"".join(b"%d,%d\n" % (n, n < k) for n in range(99)) for k in (40, 9)
    )
    files = [("new.csv", worse), ("old.csv", better)]
    entered = chosen(ask("gate", files, margin="2"), "old.csv")
    assert numbers(ask("gate", files, margin="2", **entered))["verdict"] == "fail"
    assert "margin" in ask("gate", files, **entered)["message"]
    assert "Add the other" in ask("gate", files[:1], margin="2")["message"]


def test_a_pilots_baseline_does_not_displace_the_rate():
    files, entered = [("pilot.csv", trials("v1", "v2"))], {"baseline": "30", "target": "15", "pilot": "on"}
    entered |= chosen(ask("plan", files, **entered), "v1")
    found = numbers(ask("plan", files, **entered))
    assert (found["baseline"], found["pilot"]["baseline"]) == (0.3, "v1")
    assert numbers(ask("plan", files, **entered | {"pilot": ""}))["pilot"] is None


@pytest.mark.parametrize("typed", ["2.5", "2,5", " 2.5 % ", "2.5%"])
def test_a_rate_is_a_percentage_however_it_is_typed(typed):
    assert numbers(ask("plan", margin=typed))["margin"] == 0.025


@pytest.mark.parametrize(
    ("entered", "message"),
    [
        ({"margin": "two"}, "Margin must be a number"),
        ({"margin": "1,000"}, "thousands or decimals"),
        ({"margin": "200"}, "from 0% to 100%"),
        ({"margin": "2", "repeats": "2.5"}, "Repeats must be a whole number"),
        ({"margin": "2", "repeats": "3", "repeat_correlation": "nan"}, "repeat-correlation"),
        ({"margin": "2", "pilot": "on"}, "Choose your files"),
    ],
)
def test_a_bad_entry_gets_a_message(entered, message):
    assert message in ask("plan", **entered)["message"]


@pytest.mark.parametrize("command", ["report", "scores", "judge"])
@pytest.mark.parametrize("content", [b"", b"\x00\x01\xff" * 9, b"a,b\n", b"a,a\n1,2\n", b"PK\x03\x04x", b"{"])
def test_a_bad_file_gets_a_message(command, content):
    assert ask(command, [("a.csv", content)], first=True)["message"]


def test_a_preview_shows_no_prompt_however_short():
    rows = [
        {"prompt": text, "kind": "a", "success": 1} for text in ("Say CANARY", "Please say the word CANARY")
    ]
    files = [("a.json", json.dumps(rows).encode())]
    assert "CANARY" not in json.dumps(ask("report", files, first=True)["preview"])


@pytest.mark.parametrize(
    "log", ["promptfoo/results.json.gz", "garak/strict.report.jsonl.gz", "inspect/none.eval"]
)
def test_a_logs_preview_holds_names_and_no_sentences(log):
    view = ask("report", [(Path(log).name, (LOGS / log).read_bytes())], first=True)
    values = [value for column in view["preview"]["columns"] for value in column["values"]]
    assert values and all(len(value.split()) <= 2 and not value.startswith("#") for value in values)


def test_the_scores_form_takes_clusters_and_shows_those_that_it_found(from_the_command):
    rows = [f"{n // 4},{n // 8},{n < 80:d},{(n % 50 + 40 * (n < 80)) / 100}" for n in range(400)]
    files = [("tests.csv", "\n".join(["conversation,team,label,score", *rows]).encode())]
    assert ask("scores", files)["used"]["cluster"] == ["conversation"]
    view = ask("scores", files, cluster="team")
    assert numbers(view)["clusters"]["attacks"] == 10
    assert numbers(view) == from_the_command(view, files)
