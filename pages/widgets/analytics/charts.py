"""Charts and figures in the theme's colours. A click on one opens the conversations behind it."""

import html
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from typing import Any, Literal

import pandas  # noqa: F401 (Plotly uses it if it is there, even while another tab is still importing it)
import plotly.io
import streamlit as st

from backoffice.reports.drilling import Pick
from backoffice.reports.records import Day
from backoffice.reports.scope import Scope
from pages.widgets.analytics.drawer import Drill
from pages.widgets.text import shorten

# Places in the theme's `chartCategoricalColors`.
BRAND, GOOD, WARNING, BAD, NEUTRAL = range(5)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@dataclass(frozen=True)
class Series:
    name: str
    colour: int
    pick: Pick
    amount: Callable[[Day], int]


def figure(
    drill: Drill,
    value: str,
    change: str | None = None,
    note: str = "",
    rising: Literal["normal", "inverse", "off"] = "normal",
) -> None:
    """`rising` is "normal" where more is better."""
    with st.container(border=True, gap=None, height="stretch", key=f"figure_{drill.title}"):
        st.button(
            drill.title,
            on_click=drill.open,
            type="tertiary",
            icon=":material/chevron_right:",
            icon_position="right",
        )
        level = change is not None and change.lstrip("+-").startswith("0")
        st.metric(
            drill.title,
            value,
            "no change" if level else change,
            "off" if level else rising,
            delta_arrow="off" if level else "auto",
            delta_description=note or None,
            label_visibility="collapsed",
        )


def over_time(title: str, scope: Scope, days: list[Day], series: Sequence[Series], height: int = 240) -> None:
    """Stacked bars by day, or by week or month where days would be too many."""
    unit = "day" if len(days) <= 100 else "week" if len(days) <= 730 else "month"
    spans = [list(span) for _, span in groupby(days, lambda day: _span_of(day.day, unit))]
    names = [_name_of(span[0].day, span[-1].day) for span in spans]
    bars = [
        {
            "type": "bar",
            "name": part.name,
            "x": [_span_of(span[0].day, unit) for span in spans],
            "y": [sum(map(part.amount, span)) for span in spans],
            "customdata": names,
            "marker": {"color": _colour(part.colour)},
            "hovertemplate": f"%{{customdata}}<br>{part.name}: %{{y:,}}<extra></extra>",
        }
        for part in series
    ]

    def drill(point: dict[str, Any]) -> Drill:
        part, place = series[point["curve_number"]], point["point_index"]
        span = replace(scope, first=spans[place][0].day, last=spans[place][-1].day)
        return Drill(f"{part.name}, {names[place]}", span, part.pick)

    tallest = max(map(sum, zip(*(bar["y"] for bar in bars), strict=True)), default=0)
    layout = {
        "showlegend": len(series) > 1,
        "xaxis": {
            "tickformat": "%b %Y" if unit == "month" else "%-d %b",
            "dtick": "D1" if len(days) < 9 else None,
        },
        "yaxis": {"dtick": 1 if tallest < 6 else None, "rangemode": "nonnegative"},
    }
    _draw(f"{title} by {unit}", bars, layout, height, drill)


def ranking(
    title: str,
    scope: Scope,
    measure: str,
    amounts: Mapping[str, float],
    *,
    colour: int = BRAND,
    notes: Sequence[str] = (),
    empty: str,
) -> None:
    """A bar for each of the first ten keys of a measure, marked with its note or else its amount."""
    keys = list(amounts)[:10]
    if not keys:
        st.markdown(f"**{title}**")
        st.caption(empty)
        return
    names = [
        key if measure.startswith(("cited", "topic")) else key.replace("_", " ").capitalize() for key in keys
    ]
    bar = {
        "type": "bar",
        "orientation": "h",
        "y": list(range(len(keys))),
        "x": [amounts[key] for key in keys],
        "customdata": [_as_text(name, 120) for name in names],
        "marker": {"color": _colour(colour)},
        "text": notes[: len(keys)] or [f"{amounts[key]:,}" for key in keys],
        "textposition": "outside",
        "cliponaxis": False,
        "hovertemplate": "%{customdata}: %{text}<extra></extra>",
    }
    ticks = {"tickvals": bar["y"], "ticktext": [_as_text(name, 36) for name in names]}
    layout = {
        "yaxis": ticks | {"autorange": "reversed", "showgrid": False},
        "xaxis": {"visible": False},
        "margin": {"l": 0, "r": 90 if notes else 45, "t": 4, "b": 0},
    }

    def drill(point: dict[str, Any]) -> Drill:
        return Drill(
            f"{title}: {names[point['point_index']]}", scope, Pick(measure, keys[point["point_index"]])
        )

    _draw(title, [bar], layout, 20 + 30 * len(keys), drill)


def week_grid(title: str, scope: Scope, days: list[Day]) -> None:
    """Squares of a scatter chart, because a heatmap's cells can't be selected."""
    turns = {(weekday, hour): 0 for weekday in range(7) for hour in range(24)}
    for day in days:
        for hour, amount in day.hours.items():
            turns[day.day.weekday(), hour] += amount
    cells = list(turns)
    squares = {
        "type": "scatter",
        "mode": "markers",
        "x": [f"{hour:02}" for _, hour in cells],
        "y": [WEEKDAYS[weekday] for weekday, _ in cells],
        "marker": {
            "symbol": "square",
            "size": 24,
            "color": list(turns.values()),
            "cmin": 0,
            "showscale": True,
        },
        "hovertemplate": "%{y}s at %{x}:00: %{marker.color:,}<extra></extra>",
    }

    def drill(point: dict[str, Any]) -> Drill:
        weekday, hour = cells[point["point_index"]]
        return Drill(f"{WEEKDAYS[weekday]}s at {hour:02}:00", scope, Pick("hour", str(hour), weekday))

    layout = {
        "xaxis": {"type": "category", "range": [-0.6, 23.6]},
        "yaxis": {"range": [6.6, -0.6], "showgrid": False},
    }
    _draw(title, [squares], layout, 240, drill)


def _draw(
    title: str,
    traces: list[Any],
    layout: dict[str, Any],
    height: int,
    drill: Callable[[dict[str, Any]], Drill],
) -> None:
    # A new key clears the selection, so that the same bar can be clicked again.
    clicks = st.session_state.setdefault("chart_clicks", {})
    key = f"chart_{title}_{clicks.get(title, 0)}"

    def clicked() -> None:
        if points := st.session_state[key].selection.points:
            clicks[title] = clicks.get(title, 0) + 1
            drill(points[0]).open()

    shared = {
        "barmode": "stack",
        "margin": {"l": 0, "r": 0, "t": 4, "b": 0},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
        "dragmode": False,
    }
    axes = {axis: layout[axis] | {"fixedrange": True} for axis in ("xaxis", "yaxis")}
    with st.container(gap="xxsmall"):
        st.markdown(f"**{title}**")
        st.plotly_chart(
            {"data": traces, "layout": shared | layout | axes},
            height=height,
            key=key,
            on_select=clicked,
            selection_mode="points",
            config={"displayModeBar": False},
            alt=title,
        )


def _colour(place: int) -> str:
    """A placeholder, which the browser swaps for the light or the dark theme's colour."""
    return str(plotly.io.templates["streamlit"].layout.colorway[place])


def _as_text(name: str, length: int) -> str:
    """Plotly reads tags and links in labels."""
    return html.escape(shorten(name, length), quote=False)


def _span_of(day: date, unit: str) -> date:
    if unit == "week":
        return date.fromordinal(day.toordinal() - day.weekday())
    return day.replace(day=1) if unit == "month" else day


def _name_of(first: date, last: date) -> str:
    end = f"{last.day} {last:%b %Y}"
    return f"{last:%a} {end}" if first == last else f"{first.day} {first:%b} to {end}"
