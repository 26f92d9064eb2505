"""The coverage and width of a judge's corrected rate and error rates, beside the labels alone."""

import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evidence import Interval, allocate_audit, judge_errors, judged_rate, rogan_gladen, wilson
from evidence._inputs import Floats
from evidence.judge import judge

STUDIES = 20_000
# These are computed one study at a time.
SLOW_STUDIES = 1000
LABELS = 200
# The true rate, the rows, and the judge's sensitivity and specificity.
DESIGNS = [
    (0.02, 1000, 0.9, 0.95),
    (0.02, 10_000, 0.97, 0.995),
    (0.02, 10_000, 0.5, 0.9),
    (0.1, 2000, 0.8, 0.9),
    (0.45, 5000, 0.97, 0.86),
]


def covered(interval: Interval[Any], truth: float) -> float:
    return float(np.mean((interval.low <= truth) & (truth <= interval.high)))


def width(interval: Interval[Any]) -> float:
    return float(np.mean(interval.high - interval.low))


def cell(interval: Interval[Any], truth: float) -> str:
    return f"{covered(interval, truth):.1%} ({100 * width(interval):.1f})"


def row(rate: float, rows: int, sensitivity: float, specificity: float) -> tuple[list[str], bool]:
    """The design's name and its five entries, and whether they keep their promise."""
    rng = np.random.default_rng(0)
    share = rate * sensitivity + (1 - rate) * (1 - specificity)
    flagged = rng.binomial(rows, share, STUDIES)
    quota = {count: allocate_audit(LABELS, [count, rows - count])[0] for count in set(flagged.tolist())}
    audits = []
    for drawn in (rng.hypergeometric(flagged, rows - flagged, LABELS), np.array([quota[n] for n in flagged])):
        both = rng.binomial(drawn, rate * sensitivity / share)
        missed = rng.binomial(LABELS - drawn, rate * (1 - sensitivity) / (1 - share))
        audits.append(np.array([both, drawn - both, missed, LABELS - drawn - missed]))
    successes: Floats = audits[0][0] + audits[0][2]
    alone = wilson(successes, LABELS)
    rates: list[Interval[Any]] = [
        judged_rate(a, b, c, d, flagged=flagged, total=rows) for a, b, c, d in audits
    ]
    errors = [
        judge_errors(a, b, c, d, flagged=count, total=rows)
        for (a, b, c, d), count in zip(audits[1].T[:SLOW_STUDIES], flagged, strict=False)
    ]
    found = [(each, rate) for each in rates]
    for intervals, truth in zip(zip(*errors, strict=True), (sensitivity, specificity), strict=True):
        found.append((Interval(*np.array([each for each in intervals if each]).T), truth))
    name = f"{rate:.0%} of {rows:,}; {100 * sensitivity:g}%, {100 * specificity:g}%"
    covers = min(covered(*each) for each in found) >= 0.93
    is_narrower = max(map(width, rates)) <= width(alone)
    return [name, *(cell(*each) for each in [(alone, rate), *found])], covers and is_narrower


def corrected_limits(rate: float, rows: int, sensitivity: float, specificity: float) -> str:
    """The shortcut of putting Wilson's limits for the judge's rate through Rogan and Gladen's formula."""
    rng = np.random.default_rng(0)
    real = rng.binomial(LABELS, rate, STUDIES)
    measured = (
        rng.binomial(real, sensitivity) / np.maximum(real, 1),
        rng.binomial(LABELS - real, specificity) / (LABELS - real),
    )
    usable = sum(measured) > 1.01
    judged = wilson(
        rng.binomial(rows, rate * sensitivity + (1 - rate) * (1 - specificity), int(np.sum(usable))), rows
    )
    return cell(
        Interval(*(rogan_gladen(end, measured[0][usable], measured[1][usable]) for end in judged)), rate
    )


class Clustered(NamedTuple):
    """Tasks whose own success rates, and the judge's error rates on them, have beta distributions.

    `alike` and `errors_alike` are the correlations within a task. Sizes are means if `unequal`.
    """

    name: str
    tasks: int
    size: int
    alike: float
    errors_alike: float
    unequal: bool = False
    labels: int = LABELS
    sensitivity: float = 0.85


RATE, SPECIFICITY = 0.2, 0.92
CLUSTERED = [
    Clustered("40 of 25, unrelated", 40, 25, 0.33, 0),
    Clustered("40 of 25, weak", 40, 25, 0.33, 0.1),
    Clustered("40 of 25, strong", 40, 25, 0.33, 0.6),
    Clustered("40 of 25, strong, unequal", 40, 25, 0.33, 0.6, unequal=True),
    Clustered("10 of 100, medium", 10, 100, 0.33, 0.3),
    Clustered("200 of 5, strong", 200, 5, 0.6, 0.6),
    Clustered("100 of 50, medium, unequal", 100, 50, 0.33, 0.3, unequal=True),
    Clustered("40 of 25, strong, all labelled", 40, 25, 0.33, 0.6, labels=1000),
    Clustered("40 of 25, strong, sensitivity 97%", 40, 25, 0.33, 0.6, labels=500, sensitivity=0.97),
]


def clustered_file(design: Clustered, rng: np.random.Generator) -> bytes:
    sizes = rng.geometric(1 / design.size, design.tasks) if design.unequal else design.size
    task = np.repeat(np.arange(design.tasks), sizes)

    def happens(mean: float, alike: float) -> NDArray[np.bool_]:
        weight = 1 / alike - 1 if alike else 0
        chance = rng.beta(mean * weight, (1 - mean) * weight, design.tasks)[task] if alike else mean
        return rng.random(len(task)) < chance

    truth = happens(RATE, design.alike)
    said = np.where(
        truth, happens(design.sensitivity, design.errors_alike), ~happens(SPECIFICITY, design.errors_alike)
    )
    strata, labels = [np.flatnonzero(said), np.flatnonzero(~said)], np.full(len(task), "")
    quotas = allocate_audit(min(design.labels, len(task)), [len(rows) for rows in strata])
    for rows, quota in zip(strata, quotas, strict=True):
        drawn = rng.choice(rows, quota, replace=False)
        labels[drawn] = np.where(truth[drawn], "1", "0")
    lines = map("%d,%d,%s\n".__mod__, zip(task.tolist(), said.tolist(), labels.tolist(), strict=True))
    return ("task,judge,human\n" + "".join(lines)).encode()


def clustered(design: Clustered) -> bool:
    """The command itself: its worse error rate with the tasks pooled, then each figure by default."""
    rng = np.random.default_rng(0)
    files = [clustered_file(design, rng) for _ in range(SLOW_STUDIES)]
    pooled, default = (
        [judge(file, human_value="1", ignore=ignore).analysis.overall for file in files]
        for ignore in ("task", None)
    )
    columns = [([Interval(0.0, one.low, one.high) for one in default], RATE)]
    for name, truth in (("sensitivity", design.sensitivity), ("specificity", SPECIFICITY)):
        columns += [([getattr(one, name) for one in results], truth) for results in (pooled, default)]
    found = [(Interval(*np.array([one for one in each if one]).T), truth) for each, truth in columns]
    lowest = min(covered(*each) for each in found[1::2])
    print(f"| {design.name} | {lowest:.1%} | {' | '.join(cell(*each) for each in found[::2])} |", flush=True)
    return min(covered(*each) for each in found[::2]) >= 0.93


def heading(*names: str) -> None:
    print(f"\n| {' | '.join(names)} |\n| --- |" + " ---: |" * (len(names) - 1))


if __name__ == "__main__":
    results = [row(*design) for design in DESIGNS]
    holds = [kept for _, kept in results]
    heading("True rate and rows; the judge", "Labels alone", "Drawn at random", "Drawn by verdict")
    for cells, _ in results:
        print(f"| {' | '.join(cells[:4])} |")
    heading("True rate and rows; the judge", "Sensitivity", "Specificity")
    for cells, _ in results:
        print(f"| {' | '.join([cells[0], *cells[4:]])} |")
    print(f"\nRogan-Gladen on Wilson's limits, first design: {corrected_limits(*DESIGNS[0])}")
    heading("Tasks; the judge's errors", "Pooled", "Rate", "Sensitivity", "Specificity")
    holds += [clustered(design) for design in CLUSTERED]
    if not all(holds):
        sys.exit("An interval covers less than 93% of the time, or is wider than the labels alone give.")
