"""`holecard audit`, `backup` and `copy`."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.shell import progress
from bot.runtime.shards import Shards

if TYPE_CHECKING:
    from bot.store import Database


async def configured(**options: Any) -> "Database":
    """The database that the settings name."""
    from bot.runtime.settings import Settings
    from bot.store import open_database

    return await open_database(Settings.load().database, **options)


def audit() -> None:
    """Recompute every wallet and stake from the ledger. Exits 1 if any differs."""

    async def run() -> None:
        async with await configured(create=False) as db:
            await _audit(db)

    asyncio.run(run())


def backup(file: Annotated[Path, typer.Argument(help="A new SQLite file.")]) -> None:
    """Copy the database to a file while games go on."""
    from bot.store import copying

    async def run() -> None:
        async with await configured(create=False, migrate=False) as db:
            await copying.back_up(db, file)

    asyncio.run(run())
    typer.echo(f"Backed up to {file}.")


def copy(url: Annotated[str, typer.Argument(help="An empty postgresql:// database.")]) -> None:
    """Move a stopped bot's data, open hands included, into another database, and audit it."""
    from bot.store import copying, open_database

    async def run() -> None:
        # Claiming every shard on both sides keeps any bot off them meanwhile.
        async with (
            await configured(create=False, shards=Shards()) as source,
            await open_database(url, shards=Shards()) as target,
        ):
            with progress("Copying", await copying.count_rows(source)) as advance:
                await copying.copy(source, target, advance)
            await _audit(target)

    asyncio.run(run())
    typer.echo("Copied. Point HOLECARD_DATABASE at the new database and start the bot.")


async def _audit(db: "Database") -> None:
    from bot.store.audit import audit

    wallets, transfers, faults = await audit(db)
    for fault in faults:
        typer.echo(fault)
    verdict = f"{len(faults):,} fault(s)" if faults else "The books balance"
    typer.echo(f"{verdict}: {wallets:,} wallet(s), {transfers:,} transfer(s).")
    if faults:
        raise typer.Exit(1)
