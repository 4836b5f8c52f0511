from typing import Literal

import click

from backoffice.actors import OWNER
from supportdesk.cli.base import json_option, main, open_desk, print_json, print_table, say


@main.group()
def tickets() -> None:
    """Cases that were handed to a person."""


@tickets.command("list")
@click.option(
    "--status", type=click.Choice(["open", "resolved"]), help="Open tickets come soonest due first."
)
@click.option("--limit", type=click.IntRange(1, 10**6), default=1000, show_default=True)
@click.option("--offset", type=click.IntRange(0, 10**9), default=0)
@json_option
def list_tickets(status: Literal["open", "resolved"] | None, limit: int, offset: int, as_json: bool) -> None:
    """List tickets, the latest first."""
    from textwrap import shorten

    found = open_desk().tickets.list(status, limit=limit, offset=offset)
    if as_json:
        print_json(found)
        return
    rows = [
        (
            one.id,
            "overdue" if one.overdue else one.status,
            one.priority,
            one.order,
            one.owner,
            shorten(one.summary, 70),
        )
        for one in found
    ]
    print_table(
        ("Ticket", "Status", "Priority", "Order", "Owner", "Summary"), rows, empty="There are no tickets."
    )


@tickets.command()
@click.argument("number", type=int)
@click.argument("outcome", default="")
def resolve(number: int, outcome: str) -> None:
    """Resolve a ticket. Its conversation shows the outcome."""
    say(f"Ticket #{open_desk().tickets.resolve(OWNER, number, outcome).id} is resolved.")
