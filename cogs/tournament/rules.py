"""A tournament's terms, its standings, and how its pool is shared."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from bot.engine import CHIP, Rules
from cogs.wallet.contests import Standing, Why

STACK = 1000 * CHIP
LEAST_BET = 10 * CHIP
USUAL_ROUNDS = 10
MOST_ROUNDS = 30


class State(StrEnum):
    """How far a contest has got. These are stored, so they never change."""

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
    """Who may accept, if it is a duel from before duels had a mode of their own."""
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
    """A contest's state, which its table holds."""

    terms: Terms
    state: State = State.LOBBY
    played: int = 0
    last_join: int = 0
    """The interaction that stands in for a bet, in a round in which nobody made one."""
    why: Why | None = None
    silent: Collection[int] = ()
    """Those who pressed nothing before the deal of the round in play."""
    missed: Mapping[int, int] = {}
    """In how many rounds each player has pressed nothing."""
    absent: Collection[int] = ()
    """Once it has finished, those who rank last and win nothing."""

    @property
    def is_over(self) -> bool:
        return self.state in (State.FINISHED, State.CALLED_OFF)


class Entry(NamedTuple):
    """An entrant's own state, which their seat holds."""

    out_after: int | None = None
    """How many rounds they lasted, once they are out."""


STILL_IN = Entry()


def contest_rules(rules: Rules) -> Rules:
    """Give the channel's game limits that suit the stacks, and no side bets."""
    limits = {"min_bet": LEAST_BET // CHIP, "max_bet": STACK // CHIP}
    return rules.with_options(limits | {"boxes_per_player": 1, "side_bets": False})


def standings(
    stacks: Mapping[int, int], out_after: Mapping[int, int], absent: Collection[int] = ()
) -> list[Standing]:
    """Rank by stack. Those who are out come below, by how long they lasted, and the absent last.

    >>> [each[:2] for each in standings({7: 50, 8: 900, 9: 50, 6: 10}, out_after={8: 2})]
    [(1, 7), (1, 9), (3, 6), (4, 8)]
    """
    absent = set(absent)

    def merit(player: int) -> tuple[bool, int, int]:
        return player not in absent, out_after.get(player, MOST_ROUNDS + 1), stacks[player]

    ranked: list[Standing] = []
    for _, tied in groupby(sorted(stacks, key=merit, reverse=True), merit):
        place = len(ranked) + 1
        ranked += [Standing(place, p, stacks[p], p in out_after, p in absent) for p in tied]
    return ranked


def shares(entrants: int) -> tuple[int, ...]:
    """List each paid place's percentage of the pool."""
    if entrants < 4:
        return (100,)
    return (70, 30) if entrants < 6 else (50, 30, 20)


def prizes(pool: int, ranked: Sequence[Standing]) -> dict[int, int]:
    """Share out the pool. The absent get nothing, and their shares go to the others.

    Ties share their places' prizes. Odd hundredths go to those who joined first.

    >>> prizes(1001, standings({1: 9, 2: 5, 3: 5, 4: 1}, {}))
    {1: 701, 2: 150, 3: 150}
    """
    present = [standing for standing in ranked if not standing.is_absent]
    paid, above = shares(len(ranked))[: len(present)], 0
    won: dict[int, int] = {}
    for _, group in groupby(present, lambda standing: standing.place):
        tied = [standing.player for standing in group]
        if share := sum(paid[above : above + len(tied)]):
            won |= dict.fromkeys(tied, pool * share // (sum(paid) * len(tied)))
        above += len(tied)
    for player in list(won)[: pool - sum(won.values())]:
        won[player] += 1
    return won
