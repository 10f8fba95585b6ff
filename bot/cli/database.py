"""The commands that check, copy and fill the database: `audit`, `backup`, `import` and so on."""

import asyncio
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.app.shell import load_settings, progress
from bot.engine import Refusal
from bot.runtime.shards import Shards

if TYPE_CHECKING:
    from bot.db import Database

Backup = Annotated[Path, typer.Argument(help="A backup. It is left as it is.")]

DISCORD_EPOCH = 1_420_070_400
SHORTEST_ID = 10**16
PAUSE_SECONDS = 0.025
"""Between batches. SQLite's lock has no queue, so a running bot has to find it free."""

Guild = Annotated[int, typer.Option(min=0, max=2**63 - 1, help="The server's id; 0 for DMs.")]


async def configured(**options: Any) -> "Database":
    """Open the database that the settings name."""
    from bot.app.database import open_own

    return await open_own(load_settings(), **options)


async def audit() -> None:
    """Recompute every wallet and stake from the ledger. Exits 1 if any differs."""
    from bot.app.database import open_to_read

    async with await open_to_read(load_settings()) as db:
        await _audit(db)


async def backup(file: Annotated[Path, typer.Argument(help="A new SQLite file.")]) -> None:
    """Copy the database to a file while games go on."""
    from bot.app.database import open_to_read
    from bot.db.backups import copying

    async with await open_to_read(load_settings(), migrate=False) as db:
        await copying.back_up(db, file)
    typer.echo(f"Backed up to {file}.")


async def restore(file: Backup) -> None:
    """Put a backup in the place of a stopped bot's database, which is kept beside it."""
    from bot.app import database
    from bot.db.backups.nightly import COPY_DAYS

    called_off, replaced, is_another = await database.restore(file, load_settings().database)
    typer.echo(f"Restored {file}. Every shoe has a new secret.")
    if called_off:
        typer.echo(f"Called off {called_off:,} open round(s), and returned their stakes.")
    if replaced:
        typer.echo(f"The database that it replaces is kept for {COPY_DAYS} days as {replaced}.")
    if is_another:
        typer.echo("This backup is of another database than the one that was in use here.")
    typer.echo("Start the bot.")


async def copy(
    url: Annotated[str, typer.Argument(help="An empty postgresql:// database, or a new file.")],
) -> None:
    """Move a stopped bot's data, open hands included, into another database, and audit it."""
    from bot.db import examining, meta, open_database
    from bot.db.backups import copying
    from cogs.privacy import safeguards

    # Claiming every shard on both sides keeps any bot off them meanwhile.
    async with (
        await configured(create=False, shards=Shards()) as source,
        await open_database(url, shards=Shards()) as target,
    ):
        with progress("Copying", await copying.count_rows(source)) as advance:
            await copying.copy(source, target, advance)
        await _audit(target)
        await safeguards.enrol(target, examining.register_of(url))
        await meta.put(source, meta.BACKUP_OF, "")  # play on the target will reveal its secrets
    typer.echo("Copied. Point HOLECARD_DATABASE at the new database and start the bot.")


async def _audit(db: "Database") -> None:
    from bot.casino.audit import audit

    wallets, transfers, faults = await audit(db)
    for fault in faults:
        typer.echo(fault)
    verdict = f"{len(faults):,} fault(s)" if faults else "The books balance"
    typer.echo(f"{verdict}: {wallets:,} wallet(s), {transfers:,} transfer(s).")
    if faults:
        raise typer.Exit(1)


async def export(guild: Guild) -> None:
    """Print a server's balances as CSV. Chips in play count as their owner's."""
    from bot import balances
    from bot.casino import players

    async with await configured(create=False) as db:
        found = await players.balances(db, guild)
    if not found:
        typer.echo(f"Nobody has played in server {guild}. Check its id.", err=True)
    typer.echo(balances.write(found).encode(), nl=False)


async def import_file(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="A file, or - for standard input.")],
    guild: Guild,
    skip_bad_rows: Annotated[
        bool, typer.Option("--skip-bad-rows", help="Import the good rows even if some are bad.")
    ] = False,
    columns: Annotated[
        str, typer.Option(help="The balance's columns, by heading or number: a,b adds up two.")
    ] = "",
    divide_by: Annotated[int, typer.Option(min=1, help="Scale every balance down.")] = 1,
) -> None:
    """Set balances from a CSV, an Excel workbook, another bot's JSON or our own export."""
    from bot import balances
    from bot.casino import imports, log

    wanted = [name.strip() for name in columns.split(",") if name.strip()]
    try:
        sheet = balances.read(file.read(balances.LARGEST_FILE + 1), guild, wanted, divide_by)
    except balances.Unclear as unclear:
        choices = ", ".join(f"{at + 1} ({label})" for at, label in unclear.choices.items())
        raise Refusal(
            f"{unclear} Nothing was imported. Pass --columns with one heading or number, "
            f"or several to add up, as in --columns a,b. The choices: {choices or 'none'}."
        ) from None
    typer.echo(str(sheet.columns))

    async with await configured() as db:
        rows = [(row.user_id, row.balance, row.name) for row in sheet.rows]
        pending = await imports.pending(db, guild, rows)
        playing = pending.users & await imports.at_tables(db, guild)
        wait = (
            "has chips on a table, in a buy-in or in a pending purchase; import again when "
            "that ends, or use /casino import, which ends hands and returns buy-ins"
        )
        faults = sheet.faults + [
            balances.Fault(row.line, f"user {row.user_id} {wait}")
            for row in sheet.rows
            if row.user_id in playing
        ]
        for line, cause in sorted(faults, key=balances.Fault.order):
            typer.echo(f"line {line}: {cause}", err=True)
        if faults and not skip_bad_rows:
            raise Refusal("Nothing was imported. Mend those rows, or pass --skip-bad-rows.")
        now = time.time()
        key = int((now - DISCORD_EPOCH) * 1000 * 2**22)  # like an interaction's id
        host = log.Actor(guild, log.HOST, key, int(now))
        with progress("Importing", len(pending.users)) as advance:

            async def advanced(done: int) -> None:
                advance(done)
                await asyncio.sleep(PAUSE_SECONDS)

            changed, passed_over = await imports.import_balances(db, host, rows, advanced)
    count = len(pending.users) - len(passed_over)
    typer.echo(f"Read {count:,} balance(s) from {sheet.format}; {changed:,} changed.")
    if pending.done:
        resumed = f"Left alone {pending.done:,} who were set by an unfinished import."
        typer.echo(resumed, err=True)
    if erased := pending.erased:
        left_out = f"Left out {erased:,} who erased their data and have not played since."
        typer.echo(left_out, err=True)
    if 0 < guild < SHORTEST_ID:
        typer.echo(f"{guild} is too short for a server's id. Check it.", err=True)
    if users := ", ".join(str(user) for user in passed_over if user not in playing):
        raise Refusal(f"These users bet meanwhile and were not set: {users}. Import again.")
