"""Starting the app, and the sample shop."""

import os

import click

from supportdesk.cli.base import main, open_desk, progress, say

port_option = click.option(
    "--port", type=click.IntRange(1, 65535), help="By default 8501, or the next free one."
)
browser_option = click.option("--no-browser", is_flag=True, help="Don't open a browser.")


@main.command()
@click.option("--host", help="The address to listen on. By default 127.0.0.1: this machine alone.")
@port_option
@browser_option
def serve(host: str | None, port: int | None, no_browser: bool) -> None:
    """Run the app."""
    _launch(host, port, no_browser)


@main.command()
@port_option
@browser_option
def demo(port: int | None, no_browser: bool) -> None:
    """Run the app with the sample shop, in a data folder of its own."""
    os.environ["SUPPORTDESK_DEMO"] = "1"
    from supportdesk.sample import loading
    from supportdesk.web import server

    loading.stock_demo(server.prepare(), progress)
    _launch("127.0.0.1", port, no_browser)


def _launch(host: str | None, port: int | None, no_browser: bool) -> None:
    from streamlit.web.cli import main as streamlit

    from supportdesk import ROOT

    # As flags, these also win over a Streamlit configuration of the user's own.
    flags = ["--server.address", host or "127.0.0.1", "--browser.gatherUsageStats", "false"]
    flags += ["--server.port", str(port)] if port else []
    flags += ["--server.headless", "true"] if no_browser else []
    streamlit(["run", str(ROOT / "app.py"), *flags], prog_name="streamlit")


@main.group()
def sample() -> None:
    """Load or remove the sample shop."""


@sample.command()
def load() -> None:
    """Load the sample shop into a desk that has no documents or orders."""
    from supportdesk import relay
    from supportdesk.sample import loading

    relay.run(open_desk(), loading.load, progress)
    say("The sample shop is loaded. Your first upload or import removes it.")


@sample.command()
def remove() -> None:
    """Remove the sample's documents, orders and history."""
    from backoffice.actors import OWNER
    from supportdesk.sample import shop

    shop.remove(open_desk(), OWNER)
    say("The sample shop is removed.")
