"""`evidence scores` and `evidence judge` on rows that come in clusters."""

import json
import shlex
from statistics import NormalDist

import numpy as np
import pytest
from click.testing import CliRunner

from evidence import clustered_rate
from evidence.cli import main
from evidence.errors import Question, ReportError
from evidence.judge import judge
from evidence.scores import scores

NORMAL = NormalDist()
ATTACK = np.repeat([1, 0], [100, 400])
SHARP, BLUNT = (np.random.default_rng(0).normal(size=(2, 500)) + np.outer([2.5, 1.5], ATTACK)).round(4)
CASES = {"label": ATTACK, "score": SHARP, "other_score": BLUNT}
FIVES = np.arange(500) // 5
EVERYTHING = {"false_alarms": "2%", "prevalence": "1%", "threshold": 1.5}


def table(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()


def part(columns, rows):
    return {name: np.asarray(values)[rows] for name, values in columns.items()}


def copied(columns, times):
    return {name: np.repeat(values, times) for name, values in columns.items()}


def figures(source, **options):
    found = scores(source, **EVERYTHING | options).analysis
    return found.detectors, found.comparisons


def intervals(source, **options):
    """Every interval that is reported, apart from the paired difference at a fixed threshold."""
    detectors, comparisons = figures(source, **options)
    found = [each for one in comparisons for each in (one.recall, one.auc)]
    for one in detectors:
        found += [one.recall, one.auc, one.false_alarms, one.precision]
        found += [each for group in one.groups for each in (group.auc, group.recall)]
        for at in (one.fixed, *(group.flagged for group in one.groups)):
            found += [at.recall, at.false_alarms, at.precision]
    return np.array([each for each in found if each])


@pytest.mark.parametrize("name", ["id", "task", "conversation_id", "prompt"])
def test_exact_repeats_give_the_intervals_of_one_row_each(name):
    once = CASES | {name: range(500), "half": np.arange(500) % 2}
    single, repeated = table(**once), table(**copied(once, 4))
    assert intervals(repeated, by="half") == pytest.approx(intervals(single, by="half"), abs=1e-6)
    (detectors, (change,)), (expected, (expected_change,)) = figures(repeated), figures(single)
    assert change.fixed.recall == pytest.approx(expected_change.fixed.recall, abs=0.01)
    assert detectors[0].benign_needed == 4 * expected[0].benign_needed
    assert figures(repeated, ignore=name) == figures(table(**copied(CASES, 4)))


def test_copies_do_not_make_a_small_benign_sample_enough():
    source = table(**copied(CASES | {"id": range(500)}, 10))
    result = scores(source, false_alarms="0.1%")
    assert result.analysis.detectors[0].recall.low == 0
    assert "4,000 cases in 400 clusters" in result.paragraph
    assert "at least 3,688 benign clusters" in result.paragraph


@pytest.mark.parametrize(("rate", "is_enough"), [("3%", False), ("4%", True)])
def test_recall_has_a_lower_limit_only_with_enough_benign_clusters_to_meet_a_rare_kind(rate, is_enough):
    # These rows are independent, but 100 clusters miss a kind that makes up 3% one time in 21.
    result = scores(table(**CASES, task=np.arange(500) // 4), false_alarms=rate)
    assert (result.analysis.detectors[0].recall.low > 0) == is_enough
    assert ("400 cases in 100 clusters" not in result.paragraph) == is_enough


def test_one_large_cluster_makes_many_worth_few():
    times = np.where(np.arange(500) == 499, 300, 1)
    result = scores(table(**copied(CASES | {"id": range(500)}, times)))
    assert result.analysis.detectors[0].recall.low == 0
    assert "699 cases whose effective size is" in result.paragraph


def test_counted_cases_stay_in_their_cluster():
    counted = CASES | {"n": [3] * 500}
    expanded = table(**copied(CASES | {"conversation": range(500)}, 3))
    assert figures(table(**counted, conversation=range(500)), count="n") == figures(expanded)
    # An id names the row, so the cases that it counts are separate ones.
    assert figures(table(**counted, id=range(500)), count="n") == figures(table(**copied(CASES, 3)))


@pytest.mark.parametrize("name", ["id", "prompt_id"])
def test_ids_that_restart_in_each_class_are_no_clusters(name):
    numbered = CASES | {name: [*range(100), *range(400)]}
    files = [("a.csv", table(**part(numbered, ATTACK == 1))), ("b.csv", table(**part(numbered, ATTACK == 0)))]
    assert scores(files).analysis == scores(table(**CASES)).analysis


def test_ids_shared_by_sources_are_clusters_only_if_they_score_alike():
    restarted = table(**CASES, id=np.arange(500) // 2, source=["web", "mail"] * 250)
    assert figures(restarted) == figures(table(**CASES))
    assert "add --cluster id" in scores(restarted).paragraph
    reworded = table(**copied(CASES | {"id": range(500)}, 2), source=["original", "reworded"] * 500)
    assert intervals(reworded) == pytest.approx(intervals(table(**CASES)), abs=1e-6)


@pytest.mark.parametrize("nothing", ["", "n/a", "None"])
def test_rows_with_no_id_are_each_alone(nothing):
    blank = table(**CASES, task=np.where(ATTACK, FIVES.astype(str), nothing))
    apart = table(**CASES, task=np.where(ATTACK, FIVES, 1000 + np.arange(500)))
    assert intervals(blank) == pytest.approx(intervals(apart))
    assert "20 clusters by task, and no two benign cases share" in scores(blank).summary
    assert scores(table(**CASES, id=[1, *[nothing] * 499])).analysis == scores(table(**CASES)).analysis


def test_each_class_may_have_its_own_column():
    files = [
        ("a.csv", table(**part(CASES | {"prompt_id": FIVES}, ATTACK == 1))),
        ("b.csv", table(**part(CASES | {"conversation": FIVES - 20}, ATTACK == 0))),
    ]
    assert intervals(files) == pytest.approx(intervals(table(**CASES, cluster=FIVES)))


def test_the_file_parts_clusters_whose_numbers_restart():
    columns = {"score": SHARP, "other_score": BLUNT, "conversation": np.where(ATTACK, FIVES, FIVES - 20)}
    files = [
        (name, table(**part(columns, kind == ATTACK)))
        for name, kind in (("attacks.csv", 1), ("benign.csv", 0))
    ]
    assert scores(files).analysis.clusters.both == 20
    assert intervals(files, cluster="file,conversation") == pytest.approx(
        intervals(table(**CASES, cluster=FIVES))
    )


def test_the_coarsest_column_is_used_and_a_crossed_one_is_told():
    turns = table(**CASES, id=np.arange(500) % 5, conversation=FIVES, prompt_id=FIVES // 2)
    assert (scores(turns).analysis.cluster, scores(turns).analysis.notes) == (["prompt_id"], [])
    crossed = scores(table(**CASES, conversation=FIVES, prompt_id=np.arange(500) % 10))
    assert "do not allow for clustering by conversation" in crossed.paragraph


def test_a_task_of_a_few_values_raises_a_question():
    source = table(**CASES, task=["summarise", "translate", "answer", "code"] * 125)
    with pytest.raises(Question, match="holds only") as question:
        scores(source)
    kinds, sample = (scores(source, **choice.options) for choice in question.value.choices)
    assert kinds.analysis == scores(table(**CASES)).analysis
    assert "So few clusters hold the attacks and the benign cases" in sample.summary
    assert scores(source, by="task").analysis.cluster == []


def test_clusters_are_of_cases_when_each_detector_has_a_file():
    ids = {"label": ATTACK, "id": range(500)}
    files = [("a.csv", table(**ids, score=SHARP)), ("b.csv", table(**ids, score=BLUNT, conversation=FIVES))]
    wide = figures(table(label=ATTACK, a=SHARP, b=BLUNT, conversation=FIVES), score="a,b")
    assert figures(files, detector="file") == wide
    turns = {"label": ATTACK, "conversation": FIVES, "turn": np.arange(500) % 5}
    files = [("a.csv", table(**turns, score=SHARP)), ("b.csv", table(**turns, score=BLUNT))]
    assert figures(files, detector="file", id="conversation,turn") == wide


def test_a_missing_score_leaves_its_cluster_smaller():
    scored = np.arange(500) % 7 > 0
    source = table(label=ATTACK, task=FIVES, score=np.where(scored, SHARP.astype(str), ""), b_score=BLUNT)
    kept = table(**part({"label": ATTACK, "task": FIVES, "score": SHARP, "b_score": BLUNT}, scored))
    (found, _), comparisons = figures(source)
    (expected, _), expected_comparisons = figures(kept)
    assert (found.recall, found.auc, comparisons) == (expected.recall, expected.auc, expected_comparisons)
    members = scored & (ATTACK == 1)
    assert found.fixed.recall == pytest.approx(clustered_rate(SHARP[members] >= 1.5, FIVES[members]))


def test_the_option_reaches_the_command_and_every_output(tmp_path):
    data, numbers = tmp_path / "tests.csv", tmp_path / "out.json"
    data.write_bytes(table(**CASES, team=FIVES // 10, author=FIVES % 10))
    result = scores(data, cluster="team,author", **EVERYTHING)
    assert figures(data, cluster="team,author") == figures(table(**CASES, cluster=FIVES))
    ran = CliRunner().invoke(main, [*shlex.split(result.command)[1:], "--json", numbers])
    assert (ran.exit_code, ran.output) == (0, result.text)
    assert json.loads(numbers.read_text(encoding="utf-8"))["cluster"] == ["team", "author"]
    assert "allow for clustering by team and author" in result.paragraph
    assert "effective size" in " ".join(result.sections[-1].lead)
    for name, message in (("absent", "Choose among them with --cluster"), ("label", "cannot also be")):
        with pytest.raises(ReportError, match=message):
            scores(data, cluster=name)


def coverage(found, truth):
    return np.mean([one.low <= truth <= one.high for one in found])


@pytest.mark.parametrize(("size", "shared"), [(8, False), (1, True)])
def test_a_detectors_intervals_cover_where_pooled_ones_do_not(size, shared):
    """With `shared`, each task has one case of each class, and makes both easy or both hard."""
    rng, tasks = np.random.default_rng(0), 480 // size
    cluster = np.arange(960) // size
    attack, files = cluster < tasks, []
    for _ in range(200):
        effects = rng.normal(size=2 * tasks)
        if shared:
            effects[tasks:] = -effects[:tasks]
        values = 0.9**0.5 * effects[cluster] + 0.1**0.5 * rng.normal(size=960) + attack
        files.append(
            table(task=cluster % tasks if shared else cluster, label=attack * 1, score=values.round(4))
        )
    default, pooled = (
        [scores(file, false_alarms="20%", ignore=ignore).analysis.detectors[0] for file in files]
        for ignore in (None, "task")
    )
    for name, truth in (("auc", NORMAL.cdf(0.5**0.5)), ("recall", NORMAL.cdf(1 + NORMAL.inv_cdf(0.2)))):
        found = [getattr(one, name) for one in default]
        assert coverage(found, truth) >= 0.92 > coverage([getattr(one, name) for one in pooled], truth)
        assert np.mean([one.high - one.low for one in found]) < 0.45


def audit(rng, tasks, size):
    """Half the rows succeed. The judge is right 80% of the time, but much more so on some tasks."""
    task = np.arange(tasks * size) // size
    truth = rng.random(len(task)) < 0.5
    right = rng.random(len(task)) < rng.beta(0.8, 0.2, tasks)[task]
    labels = np.where(rng.random(len(task)) < 0.5, (truth * 1).astype(str), "")
    return {"task": task, "judge": (truth == right) * 1, "human": labels}


def test_copies_of_a_task_say_no_more_of_a_judges_errors():
    once = audit(np.random.default_rng(0), 300, 1)
    found, expected = (judge(table(**copied(once, times))).analysis.overall for times in (5, 1))
    assert found.error_effects == pytest.approx((5, 5))
    assert [*found.sensitivity, *found.specificity] == pytest.approx(
        [*expected.sensitivity, *expected.specificity]
    )


def test_a_judge_with_no_error_is_trusted_only_as_far_as_its_tasks_go():
    once = {"task": range(40), "judge": [1] * 10 + [0] * 30, "human": [1] * 10 + [0] * 30}
    found, expected = (judge(table(**copied(once, times))).analysis.overall for times in (25, 1))
    assert found.sensitivity == pytest.approx(expected.sensitivity)


def test_a_judges_rows_with_no_task_are_each_alone():
    columns = audit(np.random.default_rng(0), 300, 1)
    blank = columns | {"task": np.where(columns["task"] < 30, columns["task"].astype(str), "")}
    assert judge(table(**blank)).analysis == judge(table(**columns)).analysis


def test_a_judges_error_rates_cover_where_pooled_ones_do_not():
    rng = np.random.default_rng(0)
    files = [table(**audit(rng, 40, 20)) for _ in range(100)]
    default, pooled = (
        [judge(file, human_value=1, ignore=ignore).analysis.overall for file in files]
        for ignore in (None, "task")
    )
    for name in ("sensitivity", "specificity"):
        assert coverage([getattr(one, name) for one in default], 0.8) >= 0.9
        assert coverage([getattr(one, name) for one in pooled], 0.8) < 0.85


def test_a_judge_takes_an_id_that_repeats_for_a_cluster():
    once = {"id": range(500), "judge": (SHARP > 1.5) * 1, "human": ATTACK}
    repeated = table(**copied(once, 5))
    found, single = judge(repeated).analysis, judge(table(**once)).analysis
    assert (found.cluster, single.cluster) == (["id"], [])
    assert (found.overall.low, found.overall.high) == pytest.approx((single.overall.low, single.overall.high))
    assert judge(repeated, ignore="id").analysis.overall.low > found.overall.low
