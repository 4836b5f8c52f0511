"""The command line. Commands import what they need as they run, so that `--help` is quick."""

from supportdesk.cli import chat, checks, documents, orders, refunds, report, serve, tickets, upkeep, users
from supportdesk.cli.base import main

__all__ = [
    "chat",
    "checks",
    "documents",
    "main",
    "orders",
    "refunds",
    "report",
    "serve",
    "tickets",
    "upkeep",
    "users",
]
