"""Looking after an install."""

import sys
from pathlib import Path

import click

from backoffice.actors import OWNER
from backoffice.errors import Refusal
from supportdesk.cli.base import json_option, main, open_desk, print_json, progress, say


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Save everything to one new file. The app may keep running."""
    from backoffice.backups.saving import back_up

    desk = open_desk()
    progress("Backing up…")
    back_up(desk.db, desk.settings.home, file)
    say(f"Saved {file} ({file.stat().st_size / 1e6:,.2f} MB).")


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace the desk's data, after setting it aside.")
def restore(file: Path, overwrite: bool) -> None:
    """Bring back a backup, on SQLite or PostgreSQL. Stop the app first."""
    from backoffice.settings import load_settings
    from supportdesk.upkeep import restoring

    if not file.is_file():
        raise Refusal(f"There is no file {file}.")
    earlier = restoring.restore(load_settings(), file, overwrite=overwrite)
    say(f"Restored {file}." + (f" The earlier data is in {earlier}." if earlier else ""))


@main.command()
@json_option
def doctor(as_json: bool) -> None:
    """Check the settings, models, database, index and provider."""
    from supportdesk.upkeep.doctor import examine

    found = []
    for diagnosis in examine():
        found.append(diagnosis)
        if not as_json:
            say(f"{'ok' if diagnosis.ok else 'FAIL':<4}  {diagnosis.part:<11}  {diagnosis.detail}")
    if as_json:
        print_json(found)
    sys.exit(not all(diagnosis.ok for diagnosis in found))


@main.command()
@click.argument("email")
@click.option("--yes", is_flag=True, help="Don't ask first.")
def erase(email: str, yes: bool) -> None:
    """Erase a customer's personal data for good. The ledger's amounts stay."""
    from supportdesk.upkeep.privacy import erase_customer, find_traces

    say(find_traces(open_desk(), OWNER, email).summary())
    if not yes:
        click.confirm("Erase this customer for good?", abort=True, err=True)
    erase_customer(open_desk(), OWNER, email)
    say("Erased. Do the same in the shop's own system, or the next import brings them back.")
