"""Calling off a contest or a series: `/tournament cancel`."""

import discord

from bot.casino import players
from bot.casino.log import Action
from bot.chat.reply import Reply
from bot.chat.screen import Screen, joined
from bot.chat.visit import Rank, Visit
from bot.client import Holecard
from bot.engine import Message, Refusal
from bot.tables import Draft, Stage
from cogs.admin.hooks import acting
from cogs.tournament import hosting, lobby, queries, series
from cogs.tournament.queries import Summary
from cogs.tournament.rules import State
from cogs.tournament.series import Series
from cogs.tournament.views import hosting as view
from cogs.wallet.contests import Why

_CALLED_OFF = Message("Called off. Every buy-in was returned.")
_ASK_STAFF = Message("Only staff can call it off, or its host before it starts.")
_STAFF_ONLY = Message("Only staff can call off a repeating tournament.")


async def tournament(bot: Holecard, visit: Visit) -> None:
    contest = await queries.open_tournament(bot.db, visit.guild, visit.channel)
    repeating = await series.in_channel(bot.db, visit.guild, visit.channel)
    is_member = visit.rank is Rank.MEMBER
    if contest and is_member:
        await visit.reply.say(await _as_host(bot, visit, contest))
    elif contest and not (repeating and repeating.contest == contest.id):
        said = await _as_staff(bot, visit, contest)
        await _log(bot, visit, view.CALLED_OFF)
        await visit.reply.say(said)
    elif not repeating:
        raise Refusal(hosting.none_open(visit))
    elif is_member:
        raise Refusal(_STAFF_ONLY)
    else:
        await visit.reply.send(view.skip_or_end(repeating, _this_one(repeating, contest)))


async def answered(bot: Holecard, reply: Reply, choice: str, asked_about: str) -> None:
    """Skip one of a series, or end it, if it still stands as it did when the question was put."""
    visit, this_one = await bot.look(reply.interaction), int(asked_about)
    if visit.rank is Rank.MEMBER:
        raise Refusal(_STAFF_ONLY)
    contest = await queries.open_tournament(bot.db, visit.guild, visit.channel)
    repeating = await series.in_channel(bot.db, visit.guild, visit.channel)
    if not repeating or _this_one(repeating, contest) != this_one:
        raise Refusal("That is out of date. Use `/tournament cancel` again.")
    is_open = contest and contest.id == this_one
    said = [await _as_staff(bot, visit, contest)] if contest and is_open else []
    if choice == view.END:
        await bot.db.write(*series.ending(repeating))
        await _log(bot, visit, view.SERIES_ENDED)
        said.append(Message("The tournament no longer repeats."))
    else:
        next_at = repeating.next_at
        if not is_open:
            next_at = repeating.start_after(next_at, visit.casino.timezone)
        await bot.db.write(*series.skipping_to(repeating, next_at))
        await _log(bot, visit, view.CALLED_OFF)
        said.append(view.repeats(repeating._replace(next_at=next_at)))
    await visit.reply.update(Screen(text=joined(said)))


async def duel(bot: Holecard, visit: Visit, user: discord.User) -> None:
    if visit.rank is Rank.MEMBER:
        raise Refusal("Only staff can call off a duel.")
    player = await players.find(bot.db, visit.guild, user.id)
    contest = await queries.open_duel(bot.db, player.id) if player else None
    if not (player and contest):
        raise Refusal("They are not in a duel. Try the challenger.")
    said = await _as_staff(bot, visit, contest)
    await bot.db.write(*acting(bot, visit).signed(Action.of(view.DUEL_CALLED_OFF), player.id))
    await visit.reply.say(said)


def _this_one(repeating: Series, contest: Summary | None) -> int:
    """Give the id of a series' open tournament, or else the time of its next."""
    return contest.id if contest and contest.id == repeating.contest else repeating.next_at


async def _log(bot: Holecard, visit: Visit, code: str) -> None:
    await bot.db.write(*acting(bot, visit).signed(Action.of(code, channel=visit.channel)))


async def _as_host(bot: Holecard, visit: Visit, contest: Summary) -> Message:
    def call_off(draft: Draft) -> None:
        if not draft.table.is_open:
            raise Refusal(lobby.OVER)
        # A host who is losing must not be able to get their buy-in back.
        if draft.table.stage is not Stage.LOBBY or contest.host != visit.player.id:
            raise Refusal(_ASK_STAFF)
        lobby.refund_all(draft, Why.CANCELLED)

    session = bot.pit.game(visit.guild, contest.id, contest.channel)
    await visit.change(session, call_off)
    bot.messages.changed(session)
    return _CALLED_OFF


async def _as_staff(bot: Holecard, visit: Visit, contest: Summary) -> Message:
    """Call a contest off through the pit, which closes even a jammed or unreadable table."""
    if visit.rank is Rank.STAFF and contest.state == State.RUNNING:
        entrants = await queries.entrants(bot.db, contest.id)
        if any(entrant.user_id == visit.user for entrant in entrants):
            raise Refusal("You are playing in it. Ask other staff.")
    if not await bot.pit.close(bot.pit.game(visit.guild, contest.id, contest.channel)):
        raise Refusal(lobby.OVER)
    if await queries.entrants(bot.db, contest.id):  # calling it off leaves no entries
        return Message("It was over, so its prizes were paid.")
    return _CALLED_OFF
