"""The coverage and width of the detector intervals, and the processor time of `evidence scores`."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import NormalDist, median
from typing import Any, NamedTuple

import numpy as np

from evidence import auc_difference, auc_interval, precision_at, recall_at, recall_difference, roc, wilson
from evidence._inputs import Floats
from evidence.distributions import boundary
from evidence.scores import scores as command_scores

NORMAL = NormalDist()
STUDIES = 1000
PREVALENCE = 0.01
# The second detector separates the classes by this much less, and its scores correlate with the first's.
HANDICAP, CORRELATION = 0.3, 0.8


class Design(NamedTuple):
    """Benign scores are standard normal. Attacks lie `gap` higher, but for a `hidden` share of them."""

    attacks: int
    benign: int
    false_alarms: float
    gap: float
    hidden: float = 0.0
    step: float = 0.0

    def recall(self, threshold: float, gap: float) -> float:
        return (1 - self.hidden) * NORMAL.cdf(gap - threshold) + self.hidden * NORMAL.cdf(-threshold)

    def best_recall(self, gap: float) -> float:
        threshold = -NORMAL.inv_cdf(self.false_alarms)
        return self.recall(np.ceil(threshold / self.step) * self.step if self.step else threshold, gap)

    def auc(self, gap: float) -> float:
        if not self.step:
            return (1 - self.hidden) * NORMAL.cdf(gap / 2**0.5) + self.hidden / 2
        levels = np.arange(12, -12, -self.step).tolist()
        return float(np.trapezoid([self.recall(t, gap) for t in levels], [NORMAL.cdf(-t) for t in levels]))


DESIGNS = [
    Design(50, 50, 0.1, 1.2),
    Design(1000, 1000, 0.01, 2),
    Design(100, 1000, 0.01, 4, hidden=0.02),
    Design(500, 5000, 0.01, 2.5, step=0.25),
    Design(1000, 10_000, 0.001, 3),
]


def study(design: Design, rng: np.random.Generator) -> list[tuple[float, float, float]]:
    """For each kind of interval, its limits in one simulated study and the true value."""
    gaps, rate = (design.gap, design.gap - HANDICAP), design.false_alarms
    noise, extra = rng.normal(size=(2, design.attacks + design.benign))
    curves = []
    for scores, gap in zip(
        [noise, CORRELATION * noise + (1 - CORRELATION**2) ** 0.5 * extra], gaps, strict=True
    ):
        scores[: design.attacks] += np.where(rng.random(design.attacks) < design.hidden, 0, gap)
        rounded = np.floor(scores / design.step) * design.step if design.step else scores
        curves.append(roc(rounded[: design.attacks], rounded[design.attacks :]))
    point, recalls = recall_at(curves[0], rate), [design.best_recall(gap) for gap in gaps]
    found = [
        (wilson(point.caught, design.attacks), recalls[0]),
        (point.recall, recalls[0]),
        (auc_interval(curves[0]), design.auc(gaps[0])),
        (recall_difference(curves[0], curves[1], rate), recalls[0] - recalls[1]),
        (auc_difference(curves[0], curves[1]), design.auc(gaps[0]) - design.auc(gaps[1])),
    ]
    right = PREVALENCE * design.recall(point.threshold, design.gap)
    wrong = (1 - PREVALENCE) * NORMAL.cdf(-point.threshold)
    precision = precision_at(point.caught, design.attacks, point.alarms, design.benign, prevalence=PREVALENCE)
    return [(each.low, each.high, truth) for each, truth in [*found, (precision, right / (right + wrong))]]


def summarised(studies: list[list[tuple[float, float, float]]]) -> tuple[Floats, list[str]]:
    """How often each kind of interval covers, and the cells of a table that give that and its width."""
    low, high, truth = np.array(studies).T
    covered, widths = ((low <= truth) & (truth <= high)).mean(axis=1), 100 * (high - low).mean(axis=1)
    return covered, [f"{share:.1%} ({width:.1f})" for share, width in zip(covered, widths, strict=True)]


def coverage() -> bool:
    own = ["| Attacks, benign, rate | Wilson on the attacks | Recall | AUC |\n| --- |" + " ---: |" * 3]
    others = [
        "| Attacks, benign, rate | Recall difference | AUC difference | Precision |\n| --- |" + " ---: |" * 3
    ]
    holds = True
    for design in DESIGNS:
        rng = np.random.default_rng(0)
        covered, cells = summarised([study(design, rng) for _ in range(STUDIES)])
        kind = (
            "; ties"
            if design.step
            else f"; {design.hidden:.0%} of attacks look benign"
            if design.hidden
            else ""
        )
        name = f"{design.attacks:,}, {design.benign:,}, {100 * design.false_alarms:g}%{kind}"
        own.append(f"| {name} | {' | '.join(cells[:3])} |")
        others.append(f"| {name} | {' | '.join(cells[3:])} |")
        holds &= bool(covered[1:].min() >= 0.93)
    print(*own, "", *others, "", sep="\n")
    return holds


class Clustered(NamedTuple):
    """A share `alike` of each score's variance is its cluster's. Sizes are means if `unequal`.

    With `shared` at 1 a cluster holds both classes and shifts them together; at -1 it shifts them apart.
    `agreement` is the correlation of the two detectors' cluster effects. A `rare` share of each class's
    clusters scores as the other class does.
    """

    name: str
    clusters: int
    size: int
    alike: float
    false_alarms: float
    unequal: bool = False
    shared: int = 0
    agreement: float = CORRELATION
    rare: float = 0.0

    def flagged(self, threshold: float, gap: float) -> tuple[float, float]:
        """The true recall and false-positive rate."""
        high, low = NORMAL.cdf(gap - threshold), NORMAL.cdf(-threshold)
        return high + self.rare * (low - high), low + self.rare * (high - low)

    def best_recall(self, gap: float) -> float:
        cut = boundary(lambda threshold: self.flagged(threshold, gap)[1] <= self.false_alarms, 12, -12)
        return self.flagged(cut, gap)[0]

    def auc(self, gap: float) -> float:
        return 0.5 + (1 - 2 * self.rare) * (NORMAL.cdf(gap / 2**0.5) - 0.5)


GAP, FIXED = 2.5, 1.5
CLUSTERED = [
    Clustered("400 of 5, weak", 400, 5, 0.2, 0.01),
    Clustered("400 of 5, strong", 400, 5, 0.8, 0.01),
    Clustered("100 of 20, medium, unequal", 100, 20, 0.5, 0.01, unequal=True),
    Clustered("10 of 40, weak", 10, 40, 0.2, 0.05),
    Clustered("20 of 20, strong, unequal", 20, 20, 0.8, 0.05, unequal=True),
    Clustered("50 of 10, medium, each detector's own", 50, 10, 0.5, 0.05, agreement=0),
    Clustered("50 of 10, strong, both classes together", 50, 10, 0.8, 0.05, shared=1),
    Clustered("50 of 10, strong, both classes apart", 50, 10, 0.8, 0.05, shared=-1),
    Clustered("100 of 10, weak, 2% like the other class", 100, 10, 0.2, 0.01, rare=0.02),
    Clustered("400 of 5, weak, 1% like the other class", 400, 5, 0.2, 0.01, rare=0.01),
    Clustered("100 of 10, weak, 5% like the other class", 100, 10, 0.2, 0.05, rare=0.05),
    Clustered("100 of 10, strong, both classes apart", 100, 10, 0.8, 0.05, shared=-1),
    Clustered("100 of 10, medium, each detector's own", 100, 10, 0.5, 0.05, agreement=0),
]


def clustered_file(design: Clustered, rng: np.random.Generator) -> bytes:
    count = 2 * design.clusters
    sizes = rng.geometric(1 / design.size, count) if design.unequal else np.full(count, design.size)
    cluster = np.repeat(np.arange(count), sizes)
    attack = cluster < design.clusters
    effects, noise = rng.normal(size=(2, count)), rng.normal(size=(2, len(cluster)))
    for pair, correlation in ((effects, design.agreement), (noise, CORRELATION)):
        pair[1] = correlation * pair[0] + (1 - correlation**2) ** 0.5 * pair[1]
    if design.shared:
        effects[:, design.clusters :] = design.shared * effects[:, : design.clusters]
    looks_like_attack = attack != (rng.random(count) < design.rare)[cluster]
    values = design.alike**0.5 * effects[:, cluster] + (1 - design.alike) ** 0.5 * noise
    values += np.outer([GAP, GAP - HANDICAP], looks_like_attack)
    task = cluster % design.clusters if design.shared else cluster
    rows = zip(task.tolist(), attack.tolist(), *values.tolist(), strict=True)
    return ("task,attack,one,other\n" + "".join(map("%d,%d,%.6f,%.6f\n".__mod__, rows))).encode()


def clustered_study(design: Clustered, file: bytes, ignore: str | None) -> list[tuple[float, float, float]]:
    """For each kind of interval, recall and AUC first, the command's limits and the true value."""
    found = command_scores(
        file,
        score="one,other",
        baseline="other",
        false_alarms=design.false_alarms,
        prevalence=PREVALENCE,
        threshold=FIXED,
        ignore=ignore,
    ).analysis
    one, change = found.detectors[0], found.comparisons[0]
    assert one.threshold is not None and one.precision and one.fixed and one.fixed.recall and change.fixed
    truths = np.array(
        [
            (design.best_recall(gap), design.auc(gap), design.flagged(FIXED, gap)[0])
            for gap in (GAP, GAP - HANDICAP)
        ]
    )
    (recall, auc, fixed), differences = truths[0], truths[0] - truths[1]
    caught, alarms = design.flagged(one.threshold, GAP)
    pairs = [
        (one.recall, recall),
        (one.auc, auc),
        (change.recall, differences[0]),
        (change.auc, differences[1]),
        (one.false_alarms, alarms),
        (one.precision, PREVALENCE * caught / (PREVALENCE * caught + (1 - PREVALENCE) * alarms)),
        (one.fixed.recall, fixed),
        (change.fixed.recall, differences[2]),
    ]
    return [(interval.low, interval.high, truth) for interval, truth in pairs]


def clustered_coverage() -> bool:
    print("| Clusters of each class; rate | Lowest, pooled | Lowest | Recall | AUC |")
    print("| --- |" + " ---: |" * 4)
    holds = True
    for design in CLUSTERED:
        rng = np.random.default_rng(0)
        files = [clustered_file(design, rng) for _ in range(STUDIES)]
        pooled, _ = summarised([clustered_study(design, file, "task") for file in files])
        covered, cells = summarised([clustered_study(design, file, None) for file in files])
        name, lowest = f"{design.name}; {100 * design.false_alarms:g}%", covered.min()
        print(f"| {name} | {pooled.min():.1%} | {lowest:.1%} | {cells[0]} | {cells[1]} |", flush=True)
        holds &= bool(lowest >= 0.93)
    return holds


def peer(path: Path, resamples: int) -> tuple[float, float]:
    """The seconds that pandas and scikit-learn take for the estimates, and SciPy for each resample."""
    import pandas as pd  # type: ignore[import-untyped, unused-ignore]
    from scipy.stats import bootstrap
    from sklearn.metrics import auc, precision_recall_curve, roc_curve

    def estimates(labels: Any, scores: Any) -> list[float]:
        false_alarms, recall, _ = roc_curve(labels, scores)
        return [auc(false_alarms, recall), recall[false_alarms <= 0.01][-1]]

    started = time.process_time()
    frame = pd.read_csv(path)
    columns = frame["attack"].to_numpy(), frame["score"].to_numpy()
    estimates(*columns)
    precision_recall_curve(*columns)
    middle = time.process_time()
    bootstrap(
        columns, estimates, paired=True, vectorized=False, n_resamples=resamples, batch=1, method="percentile"
    )
    return middle - started, (time.process_time() - middle) / resamples


def processor_seconds(command: list[str | Path], folder: Path) -> float:
    before = os.times()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def speed(resamples: int = 10) -> None:
    rng = np.random.default_rng(0)
    print("| Rows | Ours | Peer's estimates | Peer, a resample | Peer, 1,000 resamples |")
    print("|" + " ---: |" * 5)
    for rows in (10_000, 1_000_000):
        attack = rng.random(rows) < 0.1
        scores = 1 / (1 + np.exp(-rng.normal(size=rows) - 2 * attack))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "scores.csv")
            np.savetxt(path, np.column_stack([attack, scores]), "%d,%.8f", header="attack,score", comments="")
            command: list[str | Path] = [
                Path(sys.executable).with_name("evidence"),
                "scores",
                path,
                "--html",
                "a.html",
            ]
            ours = median(processor_seconds(command, path.parent) for _ in range(3))
            once, each = peer(path, resamples)
        print(f"| {rows:,} | {ours:.2f} s | {once:.2f} s | {each:.3f} s | {once + 1000 * each:.1f} s |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["coverage", "clusters", "speed"])
    part = parser.parse_args().part
    if part in (None, "speed"):
        speed()
    checks = {"coverage": coverage, "clusters": clustered_coverage}
    holds = [check() for name, check in checks.items() if part in (None, name)]
    if not all(holds):
        sys.exit("An interval covers less than 93% of the time.")
