"""`holecard run`, `doctor` and `demo`."""

import sys
from typing import Annotated

import typer

from bot.app import launch


def run(
    or_demo: Annotated[
        bool, typer.Option("--or-demo", help="With no token, start the demo.")
    ] = False,
    new_database: Annotated[
        bool,
        typer.Option("--new-database", help="Start although the old database is gone or replaced."),
    ] = False,
) -> None:
    """Run the bot on Discord."""
    launch.run(or_demo, new_database)


async def doctor() -> None:
    """Check the settings, the database and Discord's side. Exits 1 if the bot could not work."""
    from bot.doctor.checks import Level
    from bot.doctor.examination import examine

    levels, encoding = [], sys.stdout.encoding
    async for finding in examine():
        # A pipe on Windows cannot take the emoji in a server's name.
        typer.echo(finding.line.encode(encoding, "replace").decode(encoding))
        levels.append(finding.level)
    if Level.FAILURE in levels:
        typer.echo("The bot cannot work until each FAIL is mended.")
        raise typer.Exit(1)
    has_warnings = Level.WARNING in levels
    typer.echo("The bot can work, but see the warnings." if has_warnings else "All is well.")


def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default, any.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    crowd: Annotated[
        int, typer.Option(min=0, max=50, help="How many simulated players join a crowd table.")
    ] = launch.DEMO_CROWD,
) -> None:
    """Play the real bot in a browser, with no token and a throwaway database."""
    launch.demo(port, browser, crowd)
