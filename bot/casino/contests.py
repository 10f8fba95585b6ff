"""Tournaments and duels: their terms, their standings, and how the pool is shared."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from bot.engine import CHIP, Rules

STACK = 1000 * CHIP
LEAST_BET = 10 * CHIP
USUAL_ROUNDS = 10
MOST_ROUNDS = 30
DUEL_ROUNDS = 5
DUEL_WAIT_SECONDS = 5 * 60
LONG_WAIT_SECONDS = 10 * 60
"""After longer than this in a lobby, its entrants are no longer watching it."""


class State(StrEnum):
    """These are stored, so they never change."""

    LOBBY = "lobby"
    RUNNING = "running"
    FINISHED = "finished"
    CALLED_OFF = "called-off"


class Terms(NamedTuple):
    """What the host offered. People are named by their player's id, and 0 is nobody."""

    host: int
    starts_at: int
    rounds: int = USUAL_ROUNDS
    buy_in: int = 0
    prize: int = 0
    role: int = 0
    invited: int = 0
    """Who may accept, if it is a duel."""
    capped: bool = True
    """Whether chips won and lost in it count as gifts, as they do unless staff host it."""
    barred: int = 0
    """A member of staff who added its prize, and so cannot win it."""

    @property
    def is_duel(self) -> bool:
        return bool(self.invited)

    def pool(self, entrants: int) -> int:
        return self.prize + entrants * self.buy_in


class Contest(NamedTuple):
    terms: Terms
    state: State = State.LOBBY
    played: int = 0
    last_join: int = 0
    """The interaction that stands in for a bet, in a round in which nobody made one."""

    @property
    def is_over(self) -> bool:
        return self.state in (State.FINISHED, State.CALLED_OFF)


class Standing(NamedTuple):
    place: int
    player: int
    stack: int
    is_out: bool


def contest_rules(rules: Rules) -> Rules:
    """The channel's game, with limits that suit the stacks, and no side bets."""
    limits = {"min_bet": LEAST_BET // CHIP, "max_bet": STACK // CHIP}
    return rules.with_options(limits | {"boxes_per_player": 1, "side_bets": False})


def standings(stacks: Mapping[int, int], out_after: Mapping[int, int]) -> list[Standing]:
    """By stack. Those who are out come below, by how many rounds they lasted.

    >>> [each[:2] for each in standings({7: 50, 8: 900, 9: 50, 6: 10}, out_after={8: 2})]
    [(1, 7), (1, 9), (3, 6), (4, 8)]
    """

    def merit(player: int) -> tuple[int, int]:
        return out_after.get(player, MOST_ROUNDS + 1), stacks[player]

    ranked: list[Standing] = []
    for _, tied in groupby(sorted(stacks, key=merit, reverse=True), merit):
        place = len(ranked) + 1
        ranked += [Standing(place, player, stacks[player], player in out_after) for player in tied]
    return ranked


def scale(entrants: int) -> tuple[int, ...]:
    """Each paid place's percentage of the pool."""
    if entrants < 4:
        return (100,)
    return (70, 30) if entrants < 6 else (50, 30, 20)


def prizes(pool: int, ranked: Sequence[Standing], unpaid: int = 0) -> dict[int, int]:
    """Ties share their places' prizes. Odd hundredths go to those who joined first.

    `unpaid` counts entrants who are left out of the ranking. The scale is still that for all.

    >>> prizes(1001, standings({1: 9, 2: 5, 3: 5, 4: 1}, {}))
    {1: 701, 2: 150, 3: 150}
    """
    shares, above = scale(len(ranked) + unpaid)[: len(ranked)], 0
    won: dict[int, int] = {}
    for _, group in groupby(ranked, lambda standing: standing.place):
        tied = [standing.player for standing in group]
        if share := sum(shares[above : above + len(tied)]):
            won |= dict.fromkeys(tied, pool * share // (sum(shares) * len(tied)))
        above += len(tied)
    for player in list(won)[: pool - sum(won.values())]:
        won[player] += 1
    return won
