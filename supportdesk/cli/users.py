"""Users and API tokens."""

import sys

import click

from backoffice.actors import OWNER, Role
from supportdesk.cli.base import json_option, main, open_desk, print_json, print_table, progress, say

_role_option = click.option(
    "--role", type=click.Choice(["agent", "lead"]), default="agent", show_default=True
)
_stdin_option = click.option(
    "--password-stdin", is_flag=True, help="Read the password from standard input, instead of making one up."
)


@main.group(invoke_without_command=True)
@json_option
@click.pass_context
def users(context: click.Context, as_json: bool) -> None:
    """List and change the people who can sign in."""
    if context.invoked_subcommand is None:
        context.forward(list_users)


@users.command("list")
@json_option
def list_users(as_json: bool) -> None:
    """List the users."""
    found = open_desk().accounts.list(OWNER)
    if as_json:
        return print_json(found)
    rows = [
        (
            user.name,
            user.role,
            "disabled" if user.disabled else "active",
            user.signed_in_at and user.signed_in_at.date(),
        )
        for user in found
    ]
    empty = "No users yet. Start the app, or run: supportdesk users add NAME --role lead"
    return print_table(("Name", "Role", "State", "Last sign-in"), rows, empty=empty)


@users.command()
@click.argument("name")
@_role_option
@_stdin_option
def add(name: str, role: Role, password_stdin: bool) -> None:
    """Add a user, and print their password."""
    password = _password(password_stdin)
    open_desk().accounts.add(OWNER, name, role, password)
    say(f"Added {name}." + ("" if password_stdin else f" Password: {password}"))


@users.command()
@click.argument("name")
@_stdin_option
def reset(name: str, password_stdin: bool) -> None:
    """Replace a lost password, and print the new one."""
    password = _password(password_stdin)
    open_desk().accounts.reset_password(OWNER, name, password)
    say(f"Reset the password of {name}." + ("" if password_stdin else f" Password: {password}"))


@users.command()
@click.argument("name")
def disable(name: str) -> None:
    """Sign a user out everywhere, and keep them out."""
    open_desk().accounts.change(OWNER, name, disabled=True)
    say(f"Disabled {name}.")


@users.command()
@click.argument("name")
def enable(name: str) -> None:
    """Let a disabled user sign in again."""
    open_desk().accounts.change(OWNER, name, disabled=False)
    say(f"Enabled {name}.")


@main.group()
def tokens() -> None:
    """Create and revoke tokens for the HTTP API."""


@tokens.command("list")
@json_option
def list_tokens(as_json: bool) -> None:
    """List the tokens, without their secrets."""
    found = open_desk().accounts.tokens.list(OWNER)
    if as_json:
        return print_json(found)
    rows = [(token.name, token.role, token.created_by, token.created_at.date()) for token in found]
    return print_table(("Name", "Role", "Created by", "On"), rows, empty="No tokens yet.")


@tokens.command()
@click.argument("name")
@_role_option
def create(name: str, role: Role) -> None:
    """Create a token, and print its secret."""
    say(open_desk().accounts.tokens.create(OWNER, name, role))
    progress("Keep it now: it is not shown again.")


@tokens.command()
@click.argument("name")
def revoke(name: str) -> None:
    """Revoke a token at once."""
    open_desk().accounts.tokens.revoke(OWNER, name)
    say(f"Revoked {name}.")


def _password(from_stdin: bool) -> str:
    from backoffice.accounts.credentials import readable_secret

    return sys.stdin.readline().rstrip("\r\n") if from_stdin else readable_secret()
