"""Starts the bot or the demo. It needs no typer, which would stay in memory while they run."""

import asyncio

from bot.app.shell import load_settings
from bot.engine import Refusal

DEMO_CROWD = 20


def run(or_demo: bool = False, new_database: bool = False) -> None:
    from bot.app import running
    from bot.chat import connecting

    settings = load_settings()
    if or_demo and not settings.has_token:
        print(f"No DISCORD_TOKEN is set. {connecting.token_advice(settings)}")
        print("Then put DISCORD_TOKEN=your-token in a file called .env. Meanwhile, a demo:")
        return demo()
    return running.run(settings, new_database)


def demo(port: int | None = None, browser: bool = True, crowd: int = DEMO_CROWD) -> None:
    try:
        from bot.app.demo import run_demo
    except ModuleNotFoundError:
        raise Refusal('The demo needs its extra: pip install ".[demo]".') from None
    asyncio.run(run_demo(port, browser, crowd))
