"""Opening a tournament: `/tournament start`."""

from typing import NamedTuple

import discord

from bot.casino import staff
from bot.casino.log import Action, Actor
from bot.casino.players import Player
from bot.chat.roles.guards import check_prize_role
from bot.chat.visit import Rank, Visit
from bot.client import Holecard
from bot.engine import CHIP, Message, Refusal
from bot.engine.rules import HIGHEST_LIMIT
from bot.tables import Draft
from bot.text.amounts import Bounds, read_amount
from bot.text.lengths import MINUTE, WEEK, read_length
from cogs.admin.hooks import acting
from cogs.tournament import mode
from cogs.tournament import series as stored
from cogs.tournament.rules import Terms
from cogs.tournament.series import LONGEST_LOBBY, REPEATS, Series
from cogs.tournament.views import hosting as view
from cogs.wallet import buy_ins
from cogs.wallet.settings import has_member_contests

_ANY_AMOUNT = Bounds(least=0, most=HIGHEST_LIMIT * CHIP)
LONGEST_WAIT = WEEK
STAFF_ONLY = Message("Members' tournaments are off here. Ask staff to host one.")


class Options(NamedTuple):
    """The options of `/tournament start`, as they were typed."""

    rounds: int
    prize: str | None
    buy_in: str | None
    starts_in: str
    role: discord.Role | None
    repeat: str | None


def may_host(visit: Visit) -> bool:
    return visit.rank >= Rank.STAFF or has_member_contests(visit.casino)


def none_open(visit: Visit) -> Message:
    if may_host(visit):
        return Message("No tournament is open here. `/tournament start` opens one.")
    return Message("No tournament is open here. Staff can open one.")


async def tournament(bot: Holecard, visit: Visit, asked: Options) -> None:
    interaction = visit.reply.interaction
    visit.check_may_play()
    visit.scope.check_has_bot()
    if not may_host(visit):
        raise Refusal(STAFF_ONLY)
    rank = visit.rank
    terms = _read(visit, rank, asked)
    if rank is Rank.MEMBER:
        await _check_clear_of_series(bot, visit, terms)
    warning = check_prize_role(interaction, visit.casino, asked.role) if asked.role else None
    wait = terms.starts_at - int(visit.now)
    visit = await bot.visit(interaction)  # only now, so that a refusal makes no wallet
    terms = terms._replace(host=visit.player.id)
    series = _series(visit, terms, REPEATS[asked.repeat], wait) if asked.repeat else None
    actor = acting(bot, visit)

    def host(draft: Draft) -> None:
        if series:
            draft.besides.append(stored.beginning(series))
        open_lobby(draft, visit.channel, terms, visit.player, rank, actor)

    session = bot.pit.game(visit.guild, visit.cause, visit.channel)
    await visit.change(session, host)
    await bot.messages.of(session).post(visit.reply)
    if warning:
        await visit.reply.say(warning)
    if series:
        await visit.reply.say(view.repeats(series))
        await bot.db.write(*stored.queuing_event(series, series.first_at))
        bot.outbox.wake()


def open_lobby(
    draft: Draft, channel: int, terms: Terms, host: Player, rank: Rank, actor: Actor
) -> None:
    """Open a tournament's lobby, log any prize or role, and count the prize against a staff cap."""
    has_award, is_staff = terms.prize or terms.role, rank is Rank.STAFF
    # Staff cannot win what they put up. An owner could simply grant it.
    mode.open_lobby(draft, channel, terms._replace(barred=host.id if has_award and is_staff else 0))
    if terms.prize and is_staff:
        draft.besides += staff.spending(draft.casino, host, actor.key, terms.prize, actor.at)
    if has_award:
        what = Action.of(view.HOSTED, channel=channel, prize=terms.prize, role=terms.role)
        draft.besides += actor.signed(what)


async def _check_clear_of_series(bot: Holecard, visit: Visit, terms: Terms) -> None:
    """Refuse a lobby that the channel's regular tournament would have to call off."""
    series = await stored.in_channel(bot.db, visit.guild, visit.channel)
    if series and terms.starts_at >= series.opens_at:
        raise Refusal(
            "A regular tournament opens here {at:date}. Start earlier, or use another channel.",
            at=series.opens_at,
        )


def _read(visit: Visit, rank: Rank, asked: Options) -> Terms:
    is_member, chip_name = rank is Rank.MEMBER, visit.casino.chip_name
    prize = read_amount(asked.prize or "0", _ANY_AMOUNT, chip_name)
    if is_member and (prize or asked.role or asked.repeat):
        raise Refusal("Only staff can add a prize, role or repeat. Try `buy_in:`.")
    if is_member:
        buy_in = buy_ins.read(visit, asked.buy_in, _ANY_AMOUNT)
    else:
        buy_in = read_amount(asked.buy_in or "0", _ANY_AMOUNT, chip_name)
    starts_at = int(visit.now) + read_wait(asked.starts_in)
    role = asked.role.id if asked.role else 0
    return Terms(visit.player.id, starts_at, asked.rounds, buy_in, prize, role, capped=is_member)


def _series(visit: Visit, terms: Terms, every: int, wait: int) -> Series:
    place, first = (visit.guild, visit.channel, visit.parent), terms.starts_at
    offer = (terms.host, terms.rounds, terms.buy_in, terms.prize, terms.role)
    times = {"first_at": first, "next_at": first, "listed_at": first}
    series = Series(
        *place, *offer, every, wait=min(wait, LONGEST_LOBBY), contest=visit.cause, **times
    )
    return series._replace(next_at=series.start_after(first, visit.casino.timezone))


def read_wait(typed: str) -> int:
    """Read in seconds how long a lobby is to stay open. A bare number is of minutes."""
    seconds = read_length(typed, bare=MINUTE)
    if seconds is None:
        raise Refusal("Say how long to wait, such as `10m`, `2h` or `1h30`.")
    if not MINUTE <= seconds <= LONGEST_WAIT:
        raise Refusal("The wait must be a minute to a week.")
    return seconds
