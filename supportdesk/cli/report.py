"""`supportdesk report`."""

from datetime import datetime

import click

from supportdesk.cli.base import json_option, main, open_desk, print_json, print_table

_DAY = click.DateTime(["%Y-%m-%d"])


@main.command()
@click.option("--from", "first", type=_DAY, help="The first day, in the shop's time zone.")
@click.option("--to", "last", type=_DAY, help="The last day.")
@click.option("--staff", help="Only this person's turns.")
@click.option("--specialist", help="Only turns that this specialist took.")
@click.option("--engine", help="Only turns that this engine answered, such as builtin.")
@click.option("--csv", "sheet", type=click.Choice(["figures", "days"]), help="Print CSV.")
@json_option
def report(
    first: datetime | None, last: datetime | None, sheet: str | None, as_json: bool, **filters: str | None
) -> None:
    """The dashboard's figures, for all time unless days are given."""
    from backoffice.reports import export
    from backoffice.reports.scope import Scope

    if sheet and as_json:
        raise click.UsageError("Choose either --json or --csv.")
    scope = Scope(first.date() if first else None, last.date() if last else None, **filters)
    reports = open_desk().reports
    if as_json:
        print_json(reports.report(scope))
    elif sheet:
        days = sheet == "days"
        click.echo(
            export.days_csv(reports.days(scope)) if days else export.report_csv(reports.report(scope)),
            nl=False,
        )
    else:
        rows = export.report_rows(reports.report(scope))
        shown = [(figure.replace("_", " "), of, _shown(value)) for figure, of, value in rows]
        print_table(["Figure", "Of", "Value"], shown, empty="")


def _shown(value: object) -> object:
    if value is None:
        return "–"
    return round(value, 3) if isinstance(value, float) else value
