"""`make soak`: long simulations, and then real kills."""

import asyncio
import secrets
import time
from collections import Counter
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import Annotated
from urllib.parse import urlsplit

import asyncpg
import typer

from bot.app.shell import progress
from tests.faults.kills import kill_repeatedly
from tests.faults.simulation import simulate

FAULTS_SHOWN = 10


def soak(
    runs: Annotated[int, typer.Option(min=0, help="Simulations, each with the next seed.")] = 20,
    steps: Annotated[int, typer.Option(min=1, help="Things done in each simulation.")] = 5000,
    servers: Annotated[int, typer.Option(min=1, help="Servers in each simulation.")] = 3,
    kills: Annotated[int, typer.Option(min=0, help="Times to kill the real process.")] = 200,
    players: Annotated[int, typer.Option(min=1, help="Players while it is killed.")] = 36,
    seed: int = 0,
    database: Annotated[
        str | None,
        typer.Option(help="A postgresql:// URL. Each run makes and drops a database of its own."),
    ] = None,
):
    """Try to break the bot. Exits 1 if it breaks."""
    faults = []
    if runs:
        with _stage("Simulating", runs) as (counts, advance):
            for each in range(seed, seed + runs):
                with _scratch(database) as (_, place):
                    report = simulate(place, each, steps, servers)
                counts.update(report.counts, runs=1, transfers=report.reasons.total())
                faults += [f"seed {each}: {p}: {seen[0]}" for p, seen in report.broken.items()]
                advance(1)
    if kills:
        with _stage("Killing", kills) as (counts, advance), _scratch(database) as (folder, place):
            killing = kill_repeatedly(folder, place, kills, players, seed, lambda: advance(1))
            counted, found = asyncio.run(killing)
            counts.update(counted)
            faults += found
    for fault in faults[:FAULTS_SHOWN]:
        typer.echo(fault)
    typer.echo(f"{len(faults):,} fault(s)." if faults else "Every promise held.")
    raise typer.Exit(bool(faults))


@contextmanager
def _stage(title, total):
    counts, began = Counter(), time.monotonic()
    with progress(title, total) as advance:
        yield counts, advance
    figures = ", ".join(f"{count:,} {what}" for what, count in counts.items())
    typer.echo(f"{title} took {time.monotonic() - began:.0f} s: {figures}.")


@contextmanager
def _scratch(url):
    """A folder and a new database. The one that the URL names is left as it is."""
    with TemporaryDirectory() as folder:
        if not url:
            yield folder, f"{folder}/holecard.db"
            return
        name = f"holecard_soak_{secrets.token_hex(6)}"
        asyncio.run(_execute(url, f"CREATE DATABASE {name}"))
        try:
            yield folder, urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            asyncio.run(_execute(url, f"DROP DATABASE {name} WITH (FORCE)"))


async def _execute(url, sql):
    connection = await asyncpg.connect(url)
    try:
        await connection.execute(sql)
    finally:
        await connection.close()


if __name__ == "__main__":
    typer.run(soak)
