"""`holecard run` and `holecard demo`."""

import asyncio
from typing import Annotated

import typer

from bot.engine import Refusal


def run(
    or_demo: Annotated[
        bool, typer.Option("--or-demo", help="With no token, start the demo.")
    ] = False,
) -> None:
    """Run the bot on Discord."""
    from bot import running
    from bot.settings import Settings

    settings = Settings.load()
    if or_demo and not settings.token.get_secret_value().strip():
        typer.echo(f"No DISCORD_TOKEN is set. {running.NEW_TOKEN}")
        typer.echo("Then put DISCORD_TOKEN=your-token in a file called .env. Meanwhile, a demo:")
        return demo()
    return running.run(settings)


def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default, any.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Play the real bot in a browser, with no token and a throwaway database."""
    try:
        from bot.demo import run_demo
    except ModuleNotFoundError:
        raise Refusal('The demo needs its extra: pip install ".[demo]".') from None
    asyncio.run(run_demo(port, browser))
