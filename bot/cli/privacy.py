"""`holecard privacy`: for a host who is asked for someone's data, or to erase it."""

import sys
import time
from enum import StrEnum
from typing import Annotated

import typer

from bot.cli.database import configured
from bot.engine import Refusal
from bot.runtime.shards import Shards

LARGEST_ID = 2**63 - 1


class Action(StrEnum):
    EXPORT = "export"
    ERASE = "erase"


async def privacy(
    action: Annotated[Action, typer.Argument(help="Print the data as JSON, or erase it.")],
    user: Annotated[int | None, typer.Option(min=1, max=LARGEST_ID, help="A person's id.")] = None,
    guild: Annotated[int | None, typer.Option(min=1, max=LARGEST_ID, help="A server's id.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Erase without asking.")] = False,
) -> None:
    """Export or erase one person, or a server that has removed the bot."""
    if user and not guild:
        await (_export_person(user) if action is Action.EXPORT else _erase_person(user, yes))
    elif guild and not user:
        await (_export_server(guild) if action is Action.EXPORT else _erase_server(guild, yes))
    else:
        raise Refusal("Give either --user or --guild, with an id.")


async def _export_person(user: int) -> None:
    from bot.casino import players
    from cogs.privacy import download

    async with await configured(create=False) as db:
        if not await players.everywhere(db, user):
            typer.echo(f"User {user} has no wallet. Check the id.", err=True)
        await download.write(db, user, sys.stdout.buffer)


async def _export_server(guild: int) -> None:
    from cogs.privacy import servers

    async with await configured(create=False) as db:
        if not await servers.is_known(db, guild):
            raise _unknown(guild)
        await servers.write(db, guild, sys.stdout.buffer)


async def _erase_person(user: int, yes: bool) -> None:
    from bot.casino import deposits, players
    from cogs.privacy import store as privacy

    # A running bot has names and settings in memory, and would store them again.
    async with await configured(create=False, shards=Shards()) as db:
        found = await players.everywhere(db, user)
        playing = [str(p.guild) for p in found if p.staked > await deposits.total(db, p.id)]
        if playing:
            raise Refusal(
                f"User {user} has chips on a table in server {', '.join(playing)}. Run the bot "
                "until that round has timed out, and erase them then."
            )
        _confirm(f"Erase user {user}, who is known in {len(found):,} server(s)?", yes)
        now = time.time()
        await privacy.erase(db, user, _key(now), now)
    typer.echo(f"Erased user {user} from {len(found):,} server(s).")


async def _erase_server(guild: int, yes: bool) -> None:
    from cogs.privacy import servers

    async with await configured(create=False, shards=Shards()) as db:
        if not await servers.is_known(db, guild):
            raise _unknown(guild)
        people = await servers.count(db, guild)
        _confirm(f"Erase server {guild}, with the chips and records of {people:,} player(s)?", yes)
        now = time.time()
        await servers.erase(db, guild, _key(now), now)
    typer.echo(f"Erased server {guild} and its {people:,} player(s).")


def _unknown(guild: int) -> Refusal:
    return Refusal(f"Nothing is kept about server {guild}. Check its id.")


def _confirm(question: str, yes: bool) -> None:
    if not (yes or typer.confirm(f"{question} This cannot be undone.")):
        raise Refusal("Nothing was erased.")


def _key(now: float) -> int:
    """For the ledger. No interaction's id is this small."""
    return int(now * 10**6)
