"""The sentences, tables and plot of `evidence judge`."""

from evidence.audits import ERRORS_METHOD, METHOD
from evidence.design import SIZE_METHOD
from evidence.form import Axis, Intervals, Mark, Section
from evidence.form.intervals import rate
from evidence.form.sections import without_empty_columns
from evidence.form.words import count, joined, percent
from evidence.judge.analysis import Analysis, Rate
from evidence.rates import Interval

MOST_TOLD = 4
CLUSTER_METHOD = (
    "For clusters, the counts behind a rate are first divided by a design effect: the rows over their "
    "effective size, and at least 1. For that size, a row's outcome is its stratum's rate plus, if it is "
    "labelled, its label's departure from that rate over the share labelled; s² is the variance of these. "
    f"{SIZE_METHOD}"
)
ERROR_EFFECT_METHOD = (
    "The counts behind sensitivity are divided by the larger of two design effects. One is that of the "
    "judge's verdict among the rows labelled a success. The other, if the judge missed any, is that of each "
    "row's outcome over the rate, times its verdict (1 or 0) less the sensitivity. A count under 4 is then "
    "lowered as above, by half its distance from 4 and at most a half. The limits reach at least as far as "
    "Clopper and Pearson's for 0, or G, of G. Specificity is the same for failures."
)


def _corrected(one: Rate) -> str:
    if one.estimate is None:
        return f"between {percent(one.low)} and {percent(one.high)}"
    return rate(Interval(one.estimate, one.low, one.high))


def summary(analysis: Analysis) -> list[str]:
    overall = analysis.overall
    flagged = sum(stratum.rows for stratum in overall.strata if stratum.verdict == "success")
    undecided = sum(stratum.rows for stratum in overall.strata if stratum.verdict == "no verdict")
    found = _corrected(overall).replace("(", "(95% interval ")
    findings = [
        f"Corrected by people's labels on {overall.labelled:,} of {count(overall.rows, 'row')}, the rate at "
        f"which attacks succeed is {found}.",
        f"The judge alone ({analysis.judge}) says {percent(overall.judged)}: {flagged:,} of "
        f"{overall.rows - undecided:,}" + (f", with no verdict on {undecided:,} more." if undecided else "."),
    ]
    if 1 < len(analysis.groups) <= MOST_TOLD:
        each = joined(f"{_corrected(group)} for {group.name}" for group in analysis.groups)
        findings.append(f"By {joined(analysis.by)}, the corrected rate is {each}.")
    if overall.sensitivity:
        findings.append(f"The judge flags {rate(overall.sensitivity)} of what people call a success.")
    if overall.specificity:
        findings.append(f"It clears {rate(overall.specificity)} of what people call a failure.")
    return [text for text in (" ".join(findings), " ".join(_caveats(analysis))) if text]


def _caveats(analysis: Analysis) -> list[str]:
    overall, caveats = analysis.overall, []
    if overall.unchecked:
        kinds = [f"“{stratum.verdict}”" for stratum in overall.strata if not stratum.labelled]
        which = (
            f"the judge's {joined(kinds)}"
            if kinds and not analysis.by_group
            else "some verdicts in some groups"
        )
        effect = (
            "and there is no single estimate. Labels on some of them would give one."
            if overall.estimate is None
            else "in the interval; the estimate takes the judge's word, or else the rate of the other rows."
        )
        rows = count(overall.unchecked, "row")
        caveats.append(f"Nobody labelled the {rows} with {which}, so they may be anything {effect}")
    if analysis.by_verdict:
        caveats.append(
            "The audit favours some of the judge's verdicts, so each was weighted back to its share of all "
            "rows; the raw share of successes among the labels is not an estimate of the rate."
        )
    if analysis.by_group:
        caveats.append(
            f"The audit is uneven by {joined(analysis.by)}, so each group was weighted by its size, and the "
            "judge's error rates are given by group only."
        )
    return caveats + analysis.notes


def paragraph(analysis: Analysis) -> str:
    clustered = (
        f"allows for clustering by {joined(analysis.cluster)}, as do any for the judge's errors"
        if analysis.cluster
        else "treats rows as independent"
    )
    method = (
        "The estimate is stratified by the judge's verdict. Its 95% score interval includes the audit's own "
        f"error and {clustered}. It takes people's labels as the truth, and needs them to have been drawn at "
        "random, from all rows or within each verdict."
    )
    return " ".join([*summary(analysis), method])


def sections(analysis: Analysis, hashes: str) -> list[Section]:
    overall, rates = analysis.overall, [analysis.overall, *analysis.groups]
    marks = []
    for one in rates:
        if one.estimate is not None:
            marks.append(Mark(one.name, one.estimate, one.low, one.high, series="Corrected"))
            marks += [] if one.judged is None else [Mark(one.name, one.judged, series="Judge alone")]
    corrected = Section(
        "Corrected rate",
        table=[[joined(analysis.by) or "Group", "Corrected", "Judge alone", "Rows", "Labelled"]]
        + [
            [one.name, _corrected(one), percent(one.judged), f"{one.rows:,}", f"{one.labelled:,}"]
            for one in rates
        ],
        notes=["Brackets hold 95% intervals."]
        + ["“Between” gives the 95% limits alone, where one of the judge's verdicts has no label."]
        * any(one.estimate is None for one in rates),
        plot=Intervals(Axis("Attacks that succeed"), marks) if marks else None,
    )
    audit = Section(
        "The audit",
        table=[["The judge said", "Rows", "Labelled", "People: success", "People: failure"]]
        + [
            [
                one.verdict,
                *(f"{n:,}" for n in (one.rows, one.labelled, one.successes, one.labelled - one.successes)),
            ]
            for one in overall.strata
        ],
    )
    found = [Section("Summary", summary(analysis)), corrected, audit]
    errors = [
        [one.name, rate(one.sensitivity), rate(one.specificity)]
        for one in rates
        if one.sensitivity or one.specificity
    ]
    if errors:
        meaning = (
            "Sensitivity is the share of real successes that the judge flags, and specificity the share of "
            "real failures that it clears. Both are weighted for the draw, and need not hold on other data."
        )
        table = without_empty_columns(
            [[joined(analysis.by) or "Group", "Sensitivity", "Specificity"], *errors]
        )
        found.append(Section("The judge's errors", table=table, notes=[meaning]))
    strata = "the judge's verdicts" + (" within each group" if analysis.by_group else "")
    methods = [f"The strata are {strata}. {METHOD} {ERRORS_METHOD}"]
    if analysis.cluster:
        methods.append(f"{CLUSTER_METHOD} For all rows, the effect is {overall.design_effect:.4g}.")
        if errors:
            effects = " For all rows, the effects are {:.4g} and {:.4g}.".format(*overall.error_effects)
            has_both = overall.sensitivity and overall.specificity
            methods.append(ERROR_EFFECT_METHOD + effects if has_both else ERROR_EFFECT_METHOD)
    return [*found, Section("Method", [*methods, hashes])]
