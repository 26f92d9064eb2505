"""Simulate the error rates of `evidence gate`. Run as a script; prints Markdown tables."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray
from studies import DESIGNS, Population, Studies, nested

from evidence.design import Design
from evidence.gate.checks import Check, paired_check
from evidence.report.comparing import Cells

RUNS = 1000
MARGIN = 0.05
Floats = NDArray[np.float64]

GATES = {
    "1,000 independent tasks": nested(np.full(1000, 1)),
    "100 clusters of 5": DESIGNS["Equal: 100 clusters of 5"],
    "135 clusters of 1 to 50": DESIGNS["Unequal: 135 of 1 to 50"],
    "30 tasks by 30 goals": DESIGNS["Crossed: 30 by 30"],
}


def check(outcomes: Floats, design: Design, *, hide: float = 0, plan: bool = False) -> Check:
    """Gate one study of old and new outcomes, after hiding this share of the new version's regressions."""
    old, new = outcomes
    unit = np.repeat(np.arange(len(old)), 2)
    regressions = np.flatnonzero(new > old)
    decided = np.ones_like(outcomes)
    decided[1, regressions[: round(hide * len(regressions))]] = 0
    cells = Cells(
        row=unit,
        condition=np.tile([0, 1], len(old)),
        group=np.zeros_like(unit),
        task=unit,
        unit=unit,
        design=design.take(unit),
        hits=(outcomes * decided).T.ravel(),
        decided=decided.T.ravel(),
        trials=np.ones(len(unit)),
    )
    return paired_check(cells, Check("attack success", "higher", MARGIN, True), plan=plan)


def studies(design: Design, old: float, rise: float, count: int = RUNS) -> Floats:
    return Studies(design, Population(old, old + rise, 0.4, 0.9), count).outcomes()


def shares(verdicts: list[str], *wanted: str) -> list[str]:
    counts = Counter(verdicts)
    return [f"{counts[verdict] / len(verdicts):.1%}" for verdict in wanted]


def error_rates() -> None:
    rule = "\n| --- |" + " ---: |" * 4
    worse = ["| Design | Old rate | At the margin: passes | At the margin: fails | Twice the margin: fails |"]
    other = ["| Design | Old rate | No change: passes | Hidden: passes | Hidden: would pass if ignored |"]
    for name, design in GATES.items():
        for old in (0.2, 0.02):
            border = studies(design, old, MARGIN)
            hidden = [check(study, design, hide=0.5) for study in border]
            cells = shares([check(study, design).verdict for study in border], "pass", "fail")
            cells += shares(
                [check(each, design).verdict for each in studies(design, old, 2 * MARGIN)], "fail"
            )
            worse.append(f"| {name} | {old:.0%} | {' | '.join(cells)} |")
            cells = shares([check(study, design).verdict for study in studies(design, old, 0)], "pass")
            cells += shares([one.verdict for one in hidden], "pass")
            cells += shares([one.verdict_without_missing for one in hidden], "pass")
            other.append(f"| {name} | {old:.0%} | {' | '.join(cells)} |")
    for heading, *rows in (worse, other):
        print(heading + rule, *rows, "", sep="\n")


def more_tasks() -> None:
    """Redraw an undecided study from its own tasks, at the size that the gate asks for."""
    rng, settled = np.random.default_rng(0), []
    for study in studies(nested(np.full(100, 1)), 0.2, 0, 200):
        more = check(study, Design(), plan=True).more_tasks
        if more is not None and more < 20_000:
            settled.append(
                check(study[:, rng.integers(100, size=100 + more)], Design()).verdict != "cannot tell"
            )
    print(f"\nThe size that it asked for settled {np.mean(settled):.0%} of {len(settled)} undecided gates.")


if __name__ == "__main__":
    error_rates()
    more_tasks()
