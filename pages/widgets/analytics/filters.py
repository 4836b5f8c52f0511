"""Choosing what the dashboard is about, and exporting it."""

from dataclasses import replace
from datetime import date, timedelta

import streamlit as st

from backoffice.reports.export import days_csv, report_csv
from backoffice.reports.scope import EARLIEST, Scope
from pages.widgets.session import current_desk

_PERIODS = {"7 days": 7, "30 days": 30, "90 days": 90, "All": None, "Dates": None}
_EVERY = {"staff": "All staff", "specialist": "All specialists", "engine": "All engines"}


def choose_scope() -> Scope | None:
    """None while only one of the two dates is chosen."""
    reports = current_desk().reports
    with st.container(horizontal=True, vertical_alignment="center"):
        if not (scope := _choose_days(reports.today())):
            return None
        with st.spinner("Counting the days again in the shop's new time zone…"):
            reports.catch_up((scope.before or scope).first)
        chosen = {}
        for name, values in reports.choices(scope).items():
            # A choice stays when the days change, even if it doesn't occur in them.
            current = st.session_state.get(f"analytics_{name}")
            chosen[name] = st.selectbox(
                name.capitalize(),
                values if current in (None, *values) else [current, *values],
                index=None,
                placeholder=_EVERY[name],
                key=f"analytics_{name}",
                label_visibility="collapsed",
            )
        scope = replace(
            scope, staff=chosen["staff"], specialist=chosen["specialist"], engine=chosen["engine"]
        )
        _export_menu(scope)
    return scope


def _choose_days(today: date) -> Scope | None:
    period = st.segmented_control(
        "Period",
        list(_PERIODS),
        default="30 days",
        required=True,
        key="analytics_period",
        label_visibility="collapsed",
    )
    if period == "Dates":
        days = st.date_input(
            "Dates",
            (today - timedelta(days=13), today),
            min_value=EARLIEST,
            max_value=today,
            format="YYYY-MM-DD",
            key="analytics_dates",
            label_visibility="collapsed",
            width=215,
        )
        return Scope(days[0], days[1]) if len(days) == 2 else None
    length = _PERIODS[period]
    return Scope(today - timedelta(days=length - 1) if length else None, today)


def _export_menu(scope: Scope) -> None:
    reports, days = current_desk().reports, f"{scope.first or 'start'}-to-{scope.last}"
    sheets = {
        "figures": ("All figures (CSV)", lambda: report_csv(reports.report(scope))),
        "days": ("Day by day (CSV)", lambda: days_csv(reports.days(scope))),
    }
    with st.popover("Export", icon=":material/download:"):
        for name, (label, make) in sheets.items():
            st.download_button(
                label, make, f"{name}-{days}.csv", "text/csv", on_click="ignore", type="tertiary"
            )
