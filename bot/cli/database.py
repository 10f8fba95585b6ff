"""`holecard audit`, `backup`, `restore` and `copy`."""

import asyncio
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.shell import load_settings, progress
from bot.engine import Refusal
from bot.runtime.shards import Shards

if TYPE_CHECKING:
    from bot.store import Database


async def configured(**options: Any) -> "Database":
    """The database that the settings name."""
    from bot.store import open_database

    return await open_database(load_settings().database, **options)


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


def restore(file: Annotated[Path, typer.Argument(help="A backup. It is left as it is.")]) -> None:
    """Put a backup in the place of a stopped bot's database, which is kept beside it."""
    from bot.store import restoring
    from bot.store.audit import audit
    from bot.tables import renewal

    async def run() -> None:
        async with restoring.restoring(file, load_settings().database) as restored:
            called_off = await renewal.renew(restored.db, time.time())
            if faults := (await audit(restored.db)).faults:
                raise Refusal(
                    f"The books in {file} do not balance: {faults[0]}. Nothing was changed. "
                    "Try an earlier backup."
                )
        typer.echo(f"Restored {file}. Every shoe has a new secret.")
        if called_off:
            typer.echo(f"Called off {called_off:,} open round(s), and returned their stakes.")
        if restored.replaced:
            typer.echo(f"The database that it replaces is kept as {restored.replaced}.")
        typer.echo("Erasures and breaks since the backup are undone. Start the bot.")

    asyncio.run(run())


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
