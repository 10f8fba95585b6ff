"""`holecard export` and `holecard import`."""

import asyncio
import time
from typing import Annotated

import typer

from bot.cli.database import configured
from bot.cli.shell import progress
from bot.engine import Refusal

DISCORD_EPOCH = 1_420_070_400
SHORTEST_ID = 10**16
PAUSE_SECONDS = 0.025
"""Between batches. SQLite's lock has no queue, so a running bot has to find it free."""

Guild = Annotated[int, typer.Option(min=0, max=2**63 - 1, help="The server's id; 0 for DMs.")]


def export(guild: Guild) -> None:
    """Print a server's balances as CSV. Chips on a table count as their owner's."""
    from bot import balances
    from bot.store import players

    async def run() -> str:
        async with await configured(create=False) as db:
            found = await players.balances(db, guild)
        if not found:
            typer.echo(f"Nobody has played in server {guild}. Check its id.", err=True)
        return balances.write(found)

    typer.echo(asyncio.run(run()).encode(), nl=False)


def import_file(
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
    from bot.store import owners, players

    wanted = [name.strip() for name in columns.split(",") if name.strip()]
    try:
        sheet = balances.read(file.read(balances.LARGEST_FILE + 1), guild, wanted, divide_by)
    except balances.Unclear as unclear:
        choices = ", ".join(f"{at + 1} ({label})" for at, label in unclear.choices.items())
        raise Refusal(
            f"{unclear} Nothing was imported. Pass --columns with one heading or number, "
            f"or several to add up, as in --columns a,b. The choices: {choices or 'none'}."
        ) from None
    typer.echo(sheet.columns)

    async def run() -> None:
        async with await configured() as db:
            playing = await owners.at_tables(db, guild)
            wait = "has chips on a table; let the round end, or use /casino import"
            faults = sheet.faults + [
                balances.Fault(row.line, f"user {row.user_id} {wait}")
                for row in sheet.rows
                if row.user_id in playing
            ]
            for line, cause in sorted(faults):
                typer.echo(f"line {line}: {cause}", err=True)
            if faults and not skip_bad_rows:
                raise Refusal("Nothing was imported. Mend those rows, or pass --skip-bad-rows.")
            rows = [(r.user_id, r.balance, r.name) for r in sheet.rows if r.user_id not in playing]
            now = time.time()
            key = int((now - DISCORD_EPOCH) * 1000 * 2**22)  # like an interaction's id
            deed = owners.Deed(guild, owners.HOST, key, int(now))
            with progress("Importing", len(rows)) as advance:

                async def advanced(done: int) -> None:
                    advance(done)
                    await asyncio.sleep(PAUSE_SECONDS)

                changed, passed_over = await owners.import_balances(db, deed, rows, advanced)
            erased = await players.count_erased(db, guild, [user for user, _, _ in rows])
        typer.echo(f"Read {len(rows):,} balance(s) from {sheet.format}; {changed:,} changed.")
        if erased:
            left_out = f"Left out {erased:,} who erased their data and have not played since."
            typer.echo(left_out, err=True)
        if 0 < guild < SHORTEST_ID:
            typer.echo(f"{guild} is too short for a server's id. Check it.", err=True)
        if passed_over:
            users = ", ".join(map(str, passed_over))
            raise Refusal(f"These users bet meanwhile and were not set: {users}. Import again.")

    asyncio.run(run())
