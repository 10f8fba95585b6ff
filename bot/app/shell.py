"""What the commands share: their settings, how they refuse, and how they show progress."""

import asyncio
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, ParamSpec

from bot.engine import Refusal

if TYPE_CHECKING:
    from bot.runtime.settings import Settings

P = ParamSpec("P")


def load_settings() -> "Settings":
    from bot.runtime.settings import Settings

    settings = Settings.load()
    for warning in settings.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    return settings


def refusing(command: Callable[P, object]) -> Callable[P, None]:
    """Run a plain or async command. A refusal or database failure is one line and exit status 1."""

    @wraps(command)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            if asyncio.iscoroutine(work := command(*args, **kwargs)):
                asyncio.run(work)
        except Exception as error:
            from bot.db import Failure  # slow to load

            if not isinstance(error, Refusal | Failure):
                raise
            print(error, file=sys.stderr)
            sys.exit(1)

    return run


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Show a progress bar on standard error. Call what it yields with each amount of work done."""
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True)) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.advance(task, done)
