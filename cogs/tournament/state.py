"""Reads a contest off its table: who is in it, who is ahead, and whether it is decided."""

from collections.abc import Mapping
from itertools import islice

from bot.casino.players import Player
from bot.tables import BaseTable
from cogs.tournament import rules
from cogs.tournament.rules import Contest, State
from cogs.wallet.contests import Standing


def is_contest(table: BaseTable) -> bool:
    """Whether a table holds a contest. One that was voided keeps nothing of it."""
    return isinstance(table.state, Contest)


def contest_of(table: BaseTable) -> Contest:
    assert isinstance(table.state, Contest)
    return table.state


def is_entrant(table: BaseTable, player: int) -> bool:
    return table.seat(player).state is not None


def is_contending(table: BaseTable, player: int) -> bool:
    """Whether a player has joined, and is still in."""
    return bool(table.seat(player).state == rules.STILL_IN)


def out_after(table: BaseTable, player: int) -> int | None:
    """Count the rounds that an entrant lasted, if they are out."""
    entry: rules.Entry = table.seat(player).state
    return entry.out_after


def entrants(table: BaseTable) -> list[int]:
    return [player for player, seat in table.seats.items() if seat.state is not None]


def contenders(table: BaseTable) -> list[int]:
    return [player for player, seat in table.seats.items() if seat.state == rules.STILL_IN]


def is_decided(table: BaseTable) -> bool:
    """Whether a contest that has begun has no more rounds to play."""
    contest = contest_of(table)
    if contest.state is not State.RUNNING or table.in_play:
        return False
    still_in = (seat for seat in table.seats.values() if seat.state == rules.STILL_IN)
    return contest.played >= contest.terms.rounds or len(list(islice(still_in, 2))) < 2


def is_absent(table: BaseTable, player: Player) -> bool:
    """Whether an entrant pressed nothing in half their rounds, has left or has been erased."""
    contest = contest_of(table)
    missed, rounds = contest.missed.get(player.id, 0), out_after(table, player.id) or contest.played
    return not player.present or not player.user_id or 2 * missed >= max(rounds, 1)


def standings(table: BaseTable, players: Mapping[int, Player]) -> list[Standing]:
    """Rank the entrants. A stack counts what is staked, so that it gives no bet away."""
    stacks = {player: players[player].worth for player in entrants(table)}
    lasted = {player: rounds for player in stacks if (rounds := out_after(table, player))}
    return rules.standings(stacks, lasted, contest_of(table).absent)


def prizes(table: BaseTable, players: Mapping[int, Player]) -> dict[int, int]:
    ranked = standings(table, players)
    return rules.prizes(contest_of(table).terms.pool(len(ranked)), ranked)
