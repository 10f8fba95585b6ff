"""`/tournament cancel`."""

import discord

from bot.casino.acts import Act, Did
from bot.casino.contests import State
from bot.chat.staff import Rank, rank_of
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import Message, Refusal
from bot.store import players, results, series
from bot.store.results import Summary
from bot.tables import Draft, contests
from cogs import duties

_CALLED_OFF = Message("It was called off, and every buy-in was returned.")
_ASK_STAFF = Message("Its host can call it off until it begins. After that, ask staff.")


async def tournament(bot: Holecard, visit: Visit) -> None:
    contest = await results.open_tournament(bot.db, visit.guild, visit.channel)
    repeating = await series.in_channel(bot.db, visit.guild, visit.channel)
    if not (contest or repeating):
        raise Refusal("No tournament is open in this channel. `/tournament start` opens one.")
    if repeating and contest and contest.id != repeating.contest:
        repeating = None  # someone else's is open, and only that is meant
    is_member = _rank(visit) is Rank.MEMBER
    said = []
    if contest:
        said.append(await (_as_host if is_member else _as_staff)(bot, visit, contest))
    elif is_member:
        raise Refusal("Only owners and staff can stop a tournament from repeating.")
    if repeating:
        await bot.repeats.end(repeating)
        said.append(Message("This channel's tournament repeats no more."))
    if not is_member:
        did = Did.END_SERIES if repeating else Did.CANCEL_TOURNAMENT
        await bot.db.write(*duties.begin(bot, visit).signed(Act.of(did, channel=visit.channel)))
    for sentence in said:
        await visit.reply.say(sentence)


async def duel(bot: Holecard, visit: Visit, user: discord.User) -> None:
    if _rank(visit) is Rank.MEMBER:
        raise Refusal("Only owners and staff can call off a duel. **No thanks** declines one.")
    player = await players.find(bot.db, visit.guild, user.id)
    contest = await results.open_duel(bot.db, player.id) if player else None
    if not (player and contest):
        raise Refusal("They are not in a duel. If it has yet to be accepted, pick the challenger.")
    said = await _as_staff(bot, visit, contest)
    await bot.db.write(*duties.begin(bot, visit).signed(Act.of(Did.CANCEL_DUEL), player.id))
    await visit.reply.say(said)


def _rank(visit: Visit) -> Rank:
    return rank_of(visit.reply.interaction, visit.casino)


async def _as_host(bot: Holecard, visit: Visit, contest: Summary) -> Message:
    def call_off(draft: Draft) -> None:
        # A host who is losing must not be able to get their buy-in back.
        is_in_lobby = draft.table.contest and draft.table.contest.state is State.LOBBY
        if not (is_in_lobby and contest.host == visit.player.id):
            raise Refusal(_ASK_STAFF)
        contests.call_off(draft)

    session = bot.pit.contest(visit.guild, contest.id, contest.channel)
    await visit.change(session, call_off)
    bot.messages.changed(session)
    return _CALLED_OFF


async def _as_staff(bot: Holecard, visit: Visit, contest: Summary) -> Message:
    """The pit closes even a table that is jammed, or cannot be read."""
    if _rank(visit) is Rank.STAFF and contest.state == State.RUNNING:
        entrants = await results.entrants(bot.db, contest.id)
        if any(entrant.user_id == visit.user for entrant in entrants):
            raise Refusal("You are playing in it. Ask an admin, or other staff, to call it off.")
    await bot.pit.close(bot.pit.contest(visit.guild, contest.id, contest.channel))
    if await results.entrants(bot.db, contest.id):  # calling it off leaves no entries
        return Message("Its last round had been played, so its prizes were paid.")
    return _CALLED_OFF
