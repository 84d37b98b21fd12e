"""The end of a command: its figures, or the summary of a run, and its exit status."""

from collections.abc import Callable
from math import floor, log10

from qajudge.cli.terminal import CHECK_NOT_MET, UNDECIDED, percent, print_json, say, table
from qajudge.config.settings import declared_options
from qajudge.policy import UNDER_CUTOFF
from qajudge.rows import UNDECIDED_CODES, JsonObject
from qajudge.signals import floors_of
from qajudge.stages.registry import stage_kinds
from qajudge.tasks.session import Estimate

_EVENTS = {
    "context_not_found": "had nothing at --field context, and were judged without a source",
    "source_not_found": "had no passage in --sources, and were judged without one",
    "failure_ignored": "were judged without a stage that failed (--on-error neutral)",
    "no_mark": "had an unreadable reply from a judge, twice, which counts as neutral",
}
_UNDERSTOOD = {
    "source_checked": "had a source checked",
    "trace": "had a reasoning trace",
    "calls": "had tool calls",
    "undesirable": "were labelled as what not to say",
}


def conclude(
    figures: JsonObject,
    as_json: bool,
    show: Callable[[JsonObject], None],
    err: bool = False,
    failed: bool = False,
) -> None:
    """`err` is for commands whose rows go to stdout; `failed`, for a check that was not met."""
    if isinstance(figures, Estimate):
        print_json(figures) if as_json else _print_estimate(figures)
        return
    print_json(figures, err=err) if as_json else show(figures)
    raise SystemExit(CHECK_NOT_MET if failed else UNDECIDED if figures.get("undecided") else 0)


def print_summary(stats: JsonObject) -> None:
    rows = stats["rows"]
    how = f"{stats['mode']}, {stats['profile']}, signature {stats['signature']}"
    say(f"{rows:,} rows read in {stats['seconds']:.1f} s ({how})", err=True, bold=True)
    if stats["layouts"]:
        say(_understanding(stats), err=True)
    counts = [("kept", stats["kept"])]
    for outcome in ("rejected", "undecided") if stats["undecided"] else ("rejected",):
        counts.append((outcome, stats[outcome]))
        causes = (c for c in stats["reasons"] if (c in UNDECIDED_CODES) == (outcome == "undecided"))
        counts += [(f"  {code}", stats["reasons"][code]) for code in causes]
    table([(name, f"{count:,}", percent(count / (rows or 1))) for name, count in counts], err=True)
    for line in _remarks(stats):
        say(line, err=True)


def _understanding(stats: JsonObject) -> str:
    layouts = ", ".join(f"{count:,} {name}" for name, count in stats["layouts"].items())
    having = (
        f"{count:,} {_UNDERSTOOD[name]}"
        for name, count in stats["understood"].items()
        if count or name == "source_checked"
    )
    return f"Layouts: {layouts}. Of these rows, {', '.join(having)}."


def _adjusting_option(code: str) -> str:
    kinds = stage_kinds()
    names = {UNDER_CUTOFF: "overall_cutoff", "invalid_row": "fields"}
    names |= {code: kind.adjusted_by for kind in kinds for code in kind.codes if kind.adjusted_by}
    names |= {signal.code: signal.floor for signal in floors_of(kinds)}
    return declared_options(kinds)[names[code]].spelling if code in names else f"--skip {code}"


def _remarks(stats: JsonObject) -> list[str]:
    events = _EVENTS | {name: text for kind in stage_kinds() for name, text in kind.events.items()}
    remarks = [
        f"{n:,} rows {events[name]}." for name, n in stats["events"].items() if name in events
    ]
    if voted := stats["events"].get("panel_voted"):
        verdict, mark = (
            stats["events"].get(e, 0) / voted for e in ("panel_unanimous", "panel_same_mark")
        )
        remarks.append(
            f"Panel agreement on {voted:,} rows: "
            f"{verdict:.1%} on the verdict, {mark:.1%} on the mark."
        )
    if (claim := stats.get("claim")) and claim["holds"]:
        remarks.append(
            f"The recipe's claim stands, for rows like those labelled: {describe_claim(claim)}."
        )
    remarks += usage_lines(stats.get("usage"))
    remarks += [f"The {stage} stage did not run. {why}" for stage, why in stats["not_run"].items()]
    for code, count in stats["reasons"].items():
        if count * 10 > stats["rows"] and code not in UNDECIDED_CODES:
            option = _adjusting_option(code)
            remarks.append(f"{code} dropped over a tenth of the rows. To change that: {option}.")
    if (side_file := stats.get("side_file")) and stats["reasons"]:
        remarks.append(f"The rows not kept are in {side_file}, each with its reasons.")
    if moved := stats.get("earlier_rows"):
        remarks.append(
            f"{moved:,} rows that another run set aside are in {stats['earlier_rows_in']}."
        )
    if stats["undecided"]:
        remarks.append(f"The first undecided row: {stats['first_failure'][:300]}")
        remarks.append("Undecided rows have no verdict yet. Run again once the cause is gone.")
    return remarks


def usage_lines(usage: JsonObject | None) -> list[str]:
    lines = []
    for model, used in usage["models"].items() if usage else ():
        failed = f", {used['failed']:,} failed" if used["failed"] else ""
        lines.append(
            f"{model}: {used['calls']:,} calls ({used['cached']:,} more from the cache{failed}), "
            f"{used['input_tokens']:,} tokens in, {used['output_tokens']:,} out, "
            f"cost {_dollars(used['cost_usd'])}."
        )
    return lines


def _print_estimate(estimate: JsonObject) -> None:
    say(f"Estimate for {estimate['rows']:,} rows. No model was called.", err=True, bold=True)
    for line in usage_lines(estimate):
        say(line, err=True)
    if estimate["cost_usd"] is not None:
        likely, most = _dollars(estimate["cost_usd"]), _dollars(estimate["max_cost_usd"])
        say(f"About {likely} in all; at most {most} if no call is repeated.", err=True)
    if estimate["cost_usd_with_batch"] != estimate["cost_usd_without_batch"]:
        batch, plain = (_dollars(estimate[f"cost_usd_{way}_batch"]) for way in ("with", "without"))
        say(f"That is about {batch} with --batch, and {plain} without it.", err=True)
    if len(estimate["models"]) > 1:
        say("This counts every model seeing every row that the rules keep.", err=True)


def _dollars(amount: float | None) -> str:
    if amount is None:
        return "unknown (give --price IN,OUT)"
    return (
        f"${amount:,.2f}"
        if amount >= 1 or not amount
        else f"${amount:.{2 - floor(log10(amount))}f}"
    )


def describe_claim(claim: JsonObject) -> str:
    precision, confidence = (f"{100 * claim[name]:g}%" for name in ("precision", "confidence"))
    return f"at least {precision} of the kept rows are good, with {confidence} confidence"
