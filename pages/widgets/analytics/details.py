"""The tabs after the overview."""

from collections import Counter

import streamlit as st
from babel.numbers import format_currency

from backoffice.money import Money
from backoffice.reports.counting import BAND
from backoffice.reports.drilling import Pick
from backoffice.reports.records import RefundTotal, Summary, Usage
from backoffice.reports.scope import Scope
from backoffice.text import counted
from pages.widgets.analytics import charts
from pages.widgets.analytics.charts import Series, figure, over_time, ranking
from pages.widgets.analytics.drawer import Drill
from pages.widgets.analytics.wording import DASH, duration, growth, percent, share
from pages.widgets.session import current_desk
from pages.widgets.text import plain

SHOWN_UNUSED = 30
_TURNS = [Series("Turns", charts.BRAND, Pick("hour"), lambda day: day.turns)]
_RATINGS = [
    Series("Thumbs up", charts.GOOD, Pick("rating", "up"), lambda day: day.ratings.up),
    Series("Thumbs down", charts.BAD, Pick("rating", "down"), lambda day: day.ratings.down),
]
_MOODS = {"angry": charts.BAD, "negative": charts.WARNING, "positive": charts.GOOD, "neutral": charts.NEUTRAL}


def activity(scope: Scope) -> None:
    reports = current_desk().reports
    days = reports.days(scope)
    left, right = st.columns(2, border=True)
    with left:
        over_time("Turns", scope, days, _TURNS, height=200)
    with right:
        over_time("Sentiment", scope, days, [_mood(name) for name in _MOODS], height=200)
    with st.container(border=True):
        charts.week_grid(f"Turns by weekday and hour ({plain(reports.zone().key)})", scope, days)
    with st.container(border=True):
        over_time("Ratings", scope, days, _RATINGS, height=200)


def _mood(name: str) -> Series:
    return Series(
        name.capitalize(), _MOODS[name], Pick("sentiment", name), lambda day: day.sentiment.get(name, 0)
    )


def contents(scope: Scope) -> None:
    found = current_desk().reports.contents(scope)
    topics, cited = st.columns(2, border=True)
    with topics:
        ranking("Common topics", scope, "topic", found.topics, empty="Nothing was asked in this period.")
    with cited:
        citations = {use.document: use.citations for use in found.documents}
        ranking("Most cited", scope, "cited", citations, empty="No reply cited a document.")
    worst, unused = st.columns(2, border=True)
    with worst:
        scores = {use.document: use.dislike for use in found.worst_rated}
        notes = [f"{use.ratings.down:,} of {use.ratings.count:,} down" for use in found.worst_rated]
        empty = "No reply that cited a document was rated down."
        ranking("Worst rated", scope, "cited_down", scores, colour=charts.BAD, notes=notes, empty=empty)
    with unused:
        names = found.unused_documents
        st.markdown("**Never cited in this period**" if scope.first else "**Never cited**")
        more = f", and {len(names) - SHOWN_UNUSED:,} more in the export" if len(names) > SHOWN_UNUSED else ""
        st.caption(", ".join(map(plain, names[:SHOWN_UNUSED])) + more or "No document went unused.")


def speed(scope: Scope) -> None:
    now, before = _with_before(scope)
    cards = iter(st.columns(4))
    for name, measure, field in (
        ("Response", "seconds", "response_seconds"),
        ("First token", "first_token", "first_token_seconds"),
    ):
        for label, point in (("median", "median"), ("95th percentile", "p95")):
            seconds, was = (getattr(getattr(s, field), point) if s else None for s in (now, before))
            slowest = Pick(measure, at_least=(seconds or 0) / BAND if point == "p95" else 0)
            with next(cards):
                figure(
                    Drill(f"{name}, {label}", scope, slowest),
                    duration(seconds),
                    growth(seconds, was),
                    "",
                    "inverse",
                )
    with st.container(border=True):
        st.markdown("**Tokens and cost**")
        _usage(now.usage)


def _usage(usage: list[Usage]) -> None:
    if not usage:
        st.caption("No language model was used in this period. The built-in engine costs nothing.")
        return
    rows = [
        {
            "Model": plain(used.model),
            "Input tokens": f"{used.input_tokens:,}",
            "Output tokens": f"{used.output_tokens:,}",
            "Cost": DASH
            if used.cost is None
            else plain(format_currency(used.cost, used.currency, locale="en_US")),
        }
        for used in usage
    ]
    _table(rows)
    st.caption("Cost is worked out from the model prices now in Settings, and is a dash where none is set.")


def tools(scope: Scope) -> None:
    now, before = _with_before(scope)
    calls, failures = sum(now.tools.values()), sum(now.tool_failures.values())
    left, right = st.columns(2)
    with left:
        change = growth(calls, sum(before.tools.values()) if before else None)
        figure(
            Drill("Tool calls", scope, Pick("tool")), f"{calls:,}", change, counted(now.turns, "turn"), "off"
        )
    with right:
        change = growth(failures, sum(before.tool_failures.values()) if before else None)
        note = f"{percent(share(failures, calls))} of calls" if calls else ""
        figure(
            Drill("Failed or refused", scope, Pick("tool_failure")), f"{failures:,}", change, note, "inverse"
        )
    left, right = st.columns(2, border=True)
    with left:
        ranking("Calls", scope, "tool", now.tools, empty="No tool ran in this period.")
    with right:
        ranking(
            "Failures", scope, "tool_failure", now.tool_failures, colour=charts.BAD, empty="No tool failed."
        )


def casework(scope: Scope) -> None:
    reports = current_desk().reports
    tickets, refunds = reports.tickets(scope), reports.refunds(scope)
    opened, still_open, overdue = st.columns(3)
    with opened:
        change = growth(tickets.opened, reports.tickets(scope.before).opened if scope.before else None)
        figure(
            Drill("Tickets opened", scope, Pick("tickets")), f"{tickets.opened:,}", change, rising="inverse"
        )
    with still_open:
        figure(Drill("Open now", scope, Pick("tickets", "open")), f"{tickets.open:,}")
    with overdue:
        note = f"{tickets.overdue:,} of {tickets.open:,} open"
        figure(Drill("Overdue", scope, Pick("tickets", "overdue")), percent(tickets.overdue_share), note=note)
    ages, states, reasons = st.columns(3, border=True)
    with ages:
        by_age = tickets.ages if tickets.open else {}
        ranking("Open tickets by age", scope, "tickets", by_age, colour=charts.WARNING, empty="None is open.")
    for column, title, field in ((states, "state", "status"), (reasons, "reason", "reason")):
        counts = Counter[str]()
        for total in refunds:
            counts[getattr(total, field)] += total.count
        with column:
            ranking(
                f"Refunds by {title}",
                scope,
                f"refund_{field}",
                dict(counts.most_common()),
                empty="None was proposed.",
            )
    if refunds:
        _amounts(refunds)


def _amounts(refunds: list[RefundTotal]) -> None:
    """A column for each currency, since amounts in different ones don't add up."""
    currencies = sorted({total.currency for total in refunds})
    rows = []
    for status in dict.fromkeys(total.status for total in refunds):
        row = {"State": status.replace("_", " ").capitalize()}
        for currency in currencies:
            minor = sum(t.amount.minor for t in refunds if (t.status, t.currency) == (status, currency))
            row[currency] = plain(Money(minor, currency)) if minor else DASH
        rows.append(row)
    with st.container(border=True):
        st.markdown("**Refund amounts**")
        _table(rows)


def _table(rows: list[dict[str, str]]) -> None:
    """In Markdown, since `st.table` would load pandas."""
    lines = [rows[0], ["---", *["--:"] * (len(rows[0]) - 1)], *(row.values() for row in rows)]
    st.markdown("\n".join(f"| {' | '.join(cells)} |" for cells in lines))


def _with_before(scope: Scope) -> tuple[Summary, Summary | None]:
    reports = current_desk().reports
    return reports.summary(scope), reports.summary(scope.before) if scope.before else None
