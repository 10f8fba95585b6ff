"""Finding out who has left a server, and which of its channels and roles have been deleted.

Without the members intent, Discord has to be asked who has left. Deletions are looked for when
the settings are used, since the bot may have been away for the deletion itself.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

import discord

from bot.casino import Casino, players
from bot.casino.casinos import Casinos
from bot.casino.log import BOT, Action, ActionCode, Actor
from bot.casino.players import Player
from bot.chat import failures
from bot.chat.line import give_up_turn
from bot.chat.scope import reachable
from bot.db import Broken, Database, Unavailable
from bot.engine import BadSetup, Refusal
from bot.runtime.waiting import within

log = logging.getLogger(__name__)

TRUSTED_SECONDS = 300
ANSWER_SECONDS = 1
PLAYERS_REMEMBERED = 100_000
AT_ONCE = 100
"""The most members that Discord takes in one question."""
CHANNELS_REMEMBERED = 20_000


class Listed(Protocol):
    """A player as some list shows them."""

    @property
    def player(self) -> int: ...
    @property
    def user_id(self) -> int: ...
    @property
    def name(self) -> str: ...


class _Person(NamedTuple):
    player: int
    user_id: int
    name: str


class Members:
    """Asks Discord about players, and stores who has left or changed their name."""

    def __init__(self, client: discord.Client, db: Database, now: Callable[[], float]) -> None:
        self._client, self._db, self._now = client, db, now
        self._asked_at: dict[int, float] = {}

    async def check(self, guild: discord.Guild, people: Sequence[Listed]) -> bool:
        """Store who of these has left or changed their name. True if anyone has."""
        due, has_news = self.unchecked(people), False
        for start in range(0, len(due), AT_ONCE):
            asked = due[start : start + AT_ONCE]
            users = [each.user_id for each in asked]
            give_up_turn()
            try:
                asking = guild.query_members(user_ids=users, limit=AT_ONCE, cache=False)
                members = await within(ANSWER_SECONDS, asking)
            except (*failures.FAILURES, discord.ClientException):
                break  # better to list someone who has left than to show no board
            has_news |= await self._store(asked, members)
        return has_news

    async def check_by_http(self, guild: discord.Guild, people: Sequence[Listed]) -> bool:
        """Check by HTTP. A sweep of every server would use up the gateway's few messages."""
        asked = self.unchecked(people)
        members = [await find_member(guild, each.user_id) for each in asked]
        return await self._store(asked, filter(None, members))

    async def recheck(self, guild: int, people: Sequence[Player]) -> None:
        """Store who of these has left, however lately they were asked about."""
        for each in people:
            self._asked_at.pop(each.id, None)
        listed = [_Person(each.id, each.user_id, each.name) for each in people if each.user_id]
        if server := reachable(self._client, guild):
            await self.check(server, listed)

    def unchecked(self, people: Sequence[Listed]) -> list[Listed]:
        """Those who have not been seen in their server of late."""
        stale = self._now() - TRUSTED_SECONDS
        return [each for each in people if self._asked_at.get(each.player, 0) < stale]

    async def _store(self, asked: Sequence[Listed], members: Iterable[discord.Member]) -> bool:
        # Bots are left out, since an import can give one a wallet.
        names = {each.id: each.display_name for each in members if not each.bot}
        gone = [each.player for each in asked if each.user_id not in names]
        here = [each for each in asked if each.user_id in names]
        renamed = [
            (each.player, names[each.user_id]) for each in here if names[each.user_id] != each.name
        ]
        if gone or renamed:
            await self._db.write(players.gone(gone), players.seen(renamed))
        if len(self._asked_at) > PLAYERS_REMEMBERED:
            self._asked_at.clear()
        self._asked_at |= {each.player: self._now() for each in here}
        return bool(gone or renamed)


async def find_member(guild: discord.Guild, user: int) -> discord.Member | None:
    """Ask Discord for a member. None if they are not in the server."""
    give_up_turn()
    try:
        return await guild.fetch_member(user)
    except discord.NotFound as error:
        if error.code not in failures.NO_SUCH_MEMBER:
            raise
        return None


class Pruner:
    """Drops what has been deleted from a casino's settings, as they are about to be used."""

    def __init__(self, casinos: Casinos, now: Callable[[], float]) -> None:
        self._casinos, self._now = casinos, now
        self._asked_at: dict[int, float] = {}

    async def prune(self, guild: discord.Guild, casino: Casino) -> Casino:
        """The settings without what has been deleted, unless that would open play to more."""
        if guild.unavailable:  # in an outage everything seems to be missing
            return casino
        channels = casino.named_channels
        unseen = [channel for channel in channels if not guild.get_channel_or_thread(channel)]
        gone = [role for role in casino.named_roles if not guild.get_role(role)]
        if unseen:
            gone += await self._deleted_among(guild, unseen)
        if not gone or (pruned := _without(casino, gone)) == casino:
            return casino

        def edit(old: Casino) -> Casino:
            if (new := _without(old, gone)) == old:
                raise Refusal("That is already done.")
            return new

        now = self._now()
        actor = Actor(guild.id, BOT, key=int(now * 10**6), at=int(now))
        try:
            await self._casinos.change(actor, edit, Action.of(ActionCode.FORGET_DELETED))
        except Unavailable:  # a later visit asks again
            for channel in gone:
                self._asked_at.pop(channel, None)
        except (Broken, BadSetup):  # raising it would lock the whole server out
            log.exception("Could not prune the settings (server=%d)", guild.id)
        except Refusal:
            pass  # another visit got there first, or an owner has other settings to mend
        return pruned

    async def _deleted_among(self, guild: discord.Guild, channels: list[int]) -> list[int]:
        """Ask Discord which are deleted, since an archived thread is not in the cache either."""
        now, deleted = self._now(), []

        async def ask(channel: int) -> None:
            self._asked_at[channel] = now
            try:
                await within(ANSWER_SECONDS, guild.fetch_channel(channel))
            except discord.NotFound:
                deleted.append(channel)
            except (*failures.FAILURES, discord.InvalidData):
                return  # in doubt, the owners' list stands

        if len(self._asked_at) > CHANNELS_REMEMBERED:
            self._asked_at.clear()
        due = [each for each in channels if now - self._asked_at.get(each, 0) > TRUSTED_SECONDS]
        if due:
            give_up_turn()
        await asyncio.gather(*map(ask, due))
        return deleted


def _without(casino: Casino, gone: list[int]) -> Casino:
    """The settings less these ids. A list that would be empty, and so allow all, is kept."""
    new = casino.without(gone)
    return replace(new, channels=new.channels or casino.channels, roles=new.roles or casino.roles)
