"""`/tournament start`."""

from typing import NamedTuple

import discord

from bot.casino.amounts import Bounds, read_amount
from bot.casino.contests import Terms
from bot.casino.series import LONGEST_LOBBY, REPEATS, Series
from bot.casino.waits import read_wait
from bot.chat import events, hosting
from bot.chat.roles import check_prize_role
from bot.chat.staff import Rank, rank_of
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import CHIP, Refusal
from bot.engine.rules import HIGHEST_LIMIT
from bot.store import series as stored
from bot.tables import Draft, lobby
from bot.views.series import repeats
from cogs import duties
from cogs.duel import member_stake

_ANY_AMOUNT = Bounds(least=0, most=HIGHEST_LIMIT * CHIP)


class Asked(NamedTuple):
    rounds: int
    prize: str | None
    buy_in: str | None
    starts_in: str
    role: discord.Role | None
    repeat: str | None


async def host(bot: Holecard, visit: Visit, asked: Asked) -> None:
    interaction = visit.reply.interaction
    visit.check_may_play()
    visit.scope.check_has_bot()
    rank = rank_of(interaction, visit.casino)
    terms = _read(visit, rank, asked)
    warning = check_prize_role(interaction, visit.casino, asked.role) if asked.role else None
    wait = terms.starts_at - int(visit.now)
    visit = await bot.visit(interaction)  # only now, so that a refusal makes no wallet
    terms = hosting.barring(terms._replace(host=visit.player.id), rank)
    series = _series(visit, terms, REPEATS[asked.repeat], wait) if asked.repeat else None
    deed = duties.begin(bot, visit)

    def open_lobby(draft: Draft) -> None:
        if series:
            draft.besides.append(stored.beginning(series))
        lobby.open_lobby(draft, visit.channel, terms)
        draft.besides += hosting.accounts(
            visit.casino, visit.player, rank, deed, visit.channel, terms
        )

    session = bot.pit.contest(visit.guild, visit.cause, visit.channel)
    await visit.change(session, open_lobby)
    await bot.messages.of(session).post(visit.reply)
    if warning:
        await visit.reply.say(warning)
    if series and interaction.guild:
        await visit.reply.say(repeats(series))
        await events.list_start(bot.db, interaction.guild, visit.casino, series, series.first_at)


def _read(visit: Visit, rank: Rank, asked: Asked) -> Terms:
    is_member, chip_name = rank is Rank.MEMBER, visit.casino.chip_name
    prize = read_amount(asked.prize or "0", _ANY_AMOUNT, chip_name)
    if is_member and (prize or asked.role or asked.repeat):
        raise Refusal(
            "Only owners and staff can add a prize, a role or a repeat. "
            "`buy_in:` makes a pool from the players' own {currency}."
        )
    if is_member:
        buy_in = member_stake(visit, asked.buy_in, _ANY_AMOUNT)
    else:
        buy_in = read_amount(asked.buy_in or "0", _ANY_AMOUNT, chip_name)
    starts_at = int(visit.now) + read_wait(asked.starts_in)
    role = asked.role.id if asked.role else 0
    return Terms(visit.player.id, starts_at, asked.rounds, buy_in, prize, role, capped=is_member)


def _series(visit: Visit, terms: Terms, every: int, wait: int) -> Series:
    series = Series(
        guild=visit.guild,
        channel=visit.channel,
        parent=visit.parent,
        host=terms.host,
        rounds=terms.rounds,
        buy_in=terms.buy_in,
        prize=terms.prize,
        role=terms.role,
        every=every,
        first_at=terms.starts_at,
        wait=min(wait, LONGEST_LOBBY),
        next_at=terms.starts_at,
        contest=visit.cause,
        listed_at=terms.starts_at,
    )
    return series._replace(next_at=series.start_after(series.first_at, visit.casino.timezone))
