"""The numbers that `evidence judge` reports."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evidence._inputs import Floats
from evidence.audits import first_share, stratified_limits
from evidence.clusters import allowing_for_unseen
from evidence.design import effective_rows
from evidence.form.values import MISSING
from evidence.judge.design import uneven
from evidence.judge.rows import Audit
from evidence.rates import Interval
from evidence.sources import Codes

VERDICTS = ("success", "failure", "no verdict")
# Past this share of rows in strata with no label, an estimate would be little more than the judge's word.
MOST_UNCHECKED = 0.05


@dataclass(frozen=True)
class Stratum:
    """The rows with one verdict from the judge, those labelled, and the successes that people found."""

    verdict: str
    rows: int
    labelled: int
    successes: int


@dataclass(frozen=True)
class Rate:
    """`unchecked` rows lie in strata with no label, and may be anything. If many, `estimate` is None.

    `judged` is the judge's own rate among the rows on which it gave a verdict. `design_effect` is the
    rate's, and `error_effects` are those of sensitivity and specificity.
    """

    name: str
    rows: int
    labelled: int
    unchecked: int
    judged: float | None
    estimate: float | None
    low: float
    high: float
    design_effect: float
    strata: list[Stratum]
    sensitivity: Interval | None
    specificity: Interval | None
    error_effects: tuple[float, float]


@dataclass(frozen=True)
class Analysis:
    """`by_verdict` and `by_group` say whether the audit favours some verdicts or groups beyond chance."""

    judge: str
    human: str
    by: list[str]
    cluster: list[str]
    by_verdict: bool
    by_group: bool
    overall: Rate
    groups: list[Rate]
    notes: list[str]


def verdict_codes(audit: Audit) -> Codes:
    """Each row's place in `VERDICTS`."""
    return (1 - audit.verdicts).astype(np.intp)


def analyse(
    audit: Audit,
    by: list[str],
    names: list[str],
    groups: Codes,
    cluster: list[str],
    clusters: Codes | None,
    notes: list[str],
) -> Analysis:
    verdicts = verdict_codes(audit)
    by_group = uneven(audit, groups, verdicts)
    overall = _rate(
        "All rows", verdicts + len(VERDICTS) * groups if by_group else verdicts, audit.labels, clusters
    )
    each = []
    for code, name in enumerate(names if by else []):
        rows = groups == code
        each.append(
            _rate(name, verdicts[rows], audit.labels[rows], None if clusters is None else clusters[rows])
        )
    by_verdict = uneven(audit, verdicts, np.zeros_like(verdicts))
    return Analysis(audit.judge, audit.human or "", by, cluster, by_verdict, by_group, overall, each, notes)


def _rate(name: str, strata: Codes, labels: NDArray[np.int8], clusters: Codes | None) -> Rate:
    """`strata` numbers each row's verdict, plus 3 for each group if groups are strata too."""
    length = (int(strata.max()) // len(VERDICTS) + 1) * len(VERDICTS)
    k, n, sizes = (
        np.bincount(codes, minlength=length).astype(np.float64)
        for codes in (strata[labels == 1], strata[labels != MISSING], strata)
    )
    rates, unchecked = k / np.maximum(n, 1), int(sizes[n == 0].sum())
    effect, error_effects = 1.0, (1.0, 1.0)
    if clusters is not None:
        contributions = _contributions(strata, labels, rates, sizes / np.maximum(n, 1))
        effect = _design_effect(contributions, clusters)
    low, high = stratified_limits(k / effect, n / effect, sizes / effect)
    hits, labelled, rows = (
        each.reshape(-1, len(VERDICTS)).sum(axis=0).astype(int).tolist() for each in (k, n, sizes)
    )
    decided, sensitivity, specificity = rows[0] + rows[1], None, None
    # Pooled over groups that were audited unevenly, the error rates would be biased.
    if length == len(VERDICTS) and decided and not sizes[:2][n[:2] == 0].any():
        codes = None
        if clusters is not None:
            judged = strata < 2
            real, label, said, codes = contributions[judged], labels[judged], strata[judged], clusters[judged]
            error_effects = (
                _error_effect(real, label == 1, said == 0, codes),
                _error_effect(1 - real, label == 0, said == 1, codes),
            )
        sensitivity = _share_right(np.array([k, n, sizes])[:, [0, 1]] / error_effects[0], codes)
        specificity = _share_right(np.array([n - k, n, sizes])[:, [1, 0]] / error_effects[1], codes)
    return Rate(
        name=name,
        rows=len(strata),
        labelled=sum(labelled),
        unchecked=unchecked,
        judged=rows[0] / decided if decided else None,
        estimate=_estimate(rates, n, sizes) if unchecked <= MOST_UNCHECKED * len(strata) else None,
        low=float(low),
        high=float(high),
        design_effect=effect,
        strata=[Stratum(*each) for each in zip(VERDICTS, rows, labelled, hits, strict=True) if each[1]],
        sensitivity=sensitivity,
        specificity=specificity,
        error_effects=error_effects,
    )


def _estimate(rates: Floats, n: Floats, sizes: Floats) -> float:
    """A stratum with no label takes the judge's word or, if it gave none, the rate of the other rows."""
    word = np.resize([1, 0, np.nan], len(rates))
    filled = np.where(n > 0, rates, word)
    known = ~np.isnan(filled)
    return float(np.average(filled[known], weights=sizes[known]))


def _contributions(strata: Codes, labels: NDArray[np.int8], rates: Floats, weights: Floats) -> Floats:
    """What each row adds to the rate, which is the mean of these."""
    surprise = np.where(labels == MISSING, 0, labels - rates[strata])
    contributions: Floats = rates[strata] + surprise * weights[strata]
    return contributions


def _design_effect(values: Floats, clusters: Codes) -> float:
    """The factor by which clustering widens the variance of the values' mean."""
    return len(values) / effective_rows(values, clusters)


def _error_effect(real: Floats, found: NDArray[np.bool_], right: NDArray[np.bool_], clusters: Codes) -> float:
    """The design effect for the share of one kind of row on which the judge is `right`.

    `real` is what each row adds to the rate of that kind, and people `found` some rows to be of it.
    """
    if not found.any():
        return 1.0
    # The labelled rows show how few clusters the figure rests on, even where the judge made no error.
    among_found = _design_effect(right[found].astype(np.float64), clusters[found])
    if right[found].all() or not right[found].any():
        return among_found
    influence = real * (right - (real * right).sum() / real.sum()) / real.mean()
    return max(among_found, _design_effect(influence, clusters))


def _share_right(counts: Floats, clusters: Codes | None) -> Interval | None:
    """`counts` holds the rows found, the labels and the rows: first where the judge's verdict is right."""
    share = first_share(*counts)
    return share if share is None or clusters is None else allowing_for_unseen(share, clusters)
