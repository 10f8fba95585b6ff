"""Opening a tournament: `/tournament start`."""

import re
from functools import cache
from typing import NamedTuple

import discord
from babel.units import format_unit

from bot.casino import staff
from bot.casino.days import DAY
from bot.casino.log import Action, Actor
from bot.casino.players import Player
from bot.chat.roles.guards import check_prize_role
from bot.chat.visit import Rank, Visit, rank_of
from bot.client import Holecard
from bot.engine import CHIP, Refusal
from bot.engine.rules import HIGHEST_LIMIT
from bot.tables import Draft
from bot.text.amounts import Bounds, read_amount
from bot.text.names import LOCALES, folded
from cogs.admin.hooks import acting
from cogs.tournament import mode
from cogs.tournament import series as stored
from cogs.tournament.rules import Terms
from cogs.tournament.series import LONGEST_LOBBY, REPEATS, Series
from cogs.tournament.views import hosting as view
from cogs.wallet import buy_ins

_ANY_AMOUNT = Bounds(least=0, most=HIGHEST_LIMIT * CHIP)
MINUTE = 60
HOUR = 60 * MINUTE
LONGEST_WAIT = WEEK = 7 * DAY

_UNITS = {"minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK}
_INFORMAL = {"mins": MINUTE, "hrs": HOUR}
_PART = re.compile(r"(\d{1,5}(?:[.,]\d\d?)?)(?!\d) ?([^\W\d]*)\.?,? ?(?:(?:and|und|et|e|y) )?")
_IN = re.compile("^(in|en|em|dans) ?")


class Options(NamedTuple):
    """The options of `/tournament start`, as they were typed."""

    rounds: int
    prize: str | None
    buy_in: str | None
    starts_in: str
    role: discord.Role | None
    repeat: str | None


async def tournament(bot: Holecard, visit: Visit, asked: Options) -> None:
    interaction = visit.reply.interaction
    visit.check_may_play()
    visit.scope.check_has_bot()
    rank = rank_of(interaction, visit.casino)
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
    """Read in seconds how long a lobby is to stay open, typed in any of the bot's languages.

    A bare number is of minutes, if alone or after hours.

    >>> [read_wait(typed) // 60 for typed in ("10", "2H", "1h 30", "1,5 Stunden", "1 day 5min")]
    [10, 120, 90, 90, 1445]
    """
    text = _IN.sub("", folded(typed))
    parts = _PART.findall(text)
    units = [_unit(name) for _, name in parts]
    if parts and not parts[-1][1] and units[-2:-1] in ([], [HOUR]):
        units[-1] = MINUTE
    is_in_order = units == sorted(set(units), reverse=True)
    if not parts or _PART.sub("", text) or not all(units) or not is_in_order:
        raise Refusal("Say how long to wait, such as `10m`, `2h` or `1h30`.")
    numbers = [float(number.replace(",", ".")) for number, _ in parts]
    seconds = round(sum(number * unit for number, unit in zip(numbers, units, strict=True)))
    if not MINUTE <= seconds <= LONGEST_WAIT:
        raise Refusal("The wait must be a minute to a week.")
    return seconds


def _unit(name: str) -> int:
    """Give a unit's seconds, or 0 if no language has it. Each language is loaded only if needed."""
    found = (_units_in(locale).get(name) for locale in LOCALES if name)
    return _INFORMAL.get(name) or next(filter(None, found), 0)


@cache
def _units_in(locale: str) -> dict[str, int]:
    return {
        folded(format_unit(count, f"duration-{unit}", length, locale=locale)).strip("12 ."): seconds
        for unit, seconds in _UNITS.items()
        for length in ("long", "short", "narrow")
        for count in (1, 2)
    }
