"""Hi-Lo at the table: its tags, bets and indices. `bot.odds.counting` works the indices out."""

from collections.abc import Iterable, Sequence
from math import floor
from typing import NamedTuple

from bot.engine.cards import POINTS, Card, total
from bot.engine.chart import chart_rank
from bot.engine.moves import Decision, Move
from bot.engine.refusal import Refusal
from bot.engine.rules import Rules

BETS = (1, 2, 4, 8, 12)
"""In units, at a true count of 1 or less, 2, 3 and so on."""
PENETRATION = 0.75
"""The share of a shoe that lies before the cut."""
WIDEST = 20
"""A game is called unbeatable if it loses even with this many units on every good count."""

MOST_BETS = 20
SMALLEST_BET, LARGEST_BET = 0.01, 1000


class Index(NamedTuple):
    """Make `move` at or above a true count of `index`, and otherwise `below`."""

    hand: str
    """A hard total such as `16`, a soft one as `A 7`, a pair as `T T`, or `any`."""
    up: str
    move: Move
    index: int  # type: ignore[assignment]  # the name that counters use hides tuple.index
    below: Move


def key(rules: Rules) -> Rules:
    """These rules with all that a counter ignores set alike, so that they share an analysis."""
    return rules.with_options(
        {"boxes_per_player": 1, "min_bet": 1, "max_bet": 1, "side_bets": False}
    )


def tag(card: Card) -> int:
    """What a card adds to the running count.

    >>> [tag(card) for card in ("2c", "6d", "7h", "9s", "Kc", "Ad")]
    [1, 1, 0, 0, -1, -1]
    """
    points = POINTS[card[0]]
    return -1 if points in (1, 10) else int(points <= 6)


def bet_at(bets: Sequence[float], true_count: float) -> float:
    """The bet for a true count, which is rounded down.

    >>> [bet_at(BETS, count) for count in (-3, 1.9, 2, 40)]
    [1, 1, 2, 12]
    """
    return bets[min(max(floor(true_count), 1), len(bets)) - 1]


def read_bets(text: str) -> tuple[float, ...]:
    """Bets as they are typed. A bet of 0 sits the round out.

    >>> read_bets("0, 1 2.5")
    (0, 1, 2.5)
    """
    try:
        bets = [float(word) for word in text.replace(",", " ").split(maxsplit=MOST_BETS)]
    except ValueError:
        bets = []
    in_range = all(bet == 0 or SMALLEST_BET <= bet <= LARGEST_BET for bet in bets)
    if not in_range or not any(bets) or len(bets) > MOST_BETS:
        raise Refusal(
            "Write up to {most} bets of {least} to {largest} units, such as 1 2 4 8 12. "
            "Some may be 0, to sit out.",
            most=MOST_BETS,
            least=SMALLEST_BET,
            largest=LARGEST_BET,
        )
    return tuple(int(bet) if bet.is_integer() else bet for bet in bets)


def index_move(
    indices: Iterable[Index], decision: Decision, true_count: float, by_chart: Move
) -> Move:
    """The move of a counter, who leaves the chart's move only where an index says to."""
    names, up, legal = {"any", *names_of(decision)}, chart_rank(decision.up), decision.moves
    own = [
        index._replace(below=Move.DECLINE) if decision.is_offer else index
        for index in indices
        if index.up == up and index.hand in names
    ]
    own.sort(key=lambda index: index.index)
    move = by_chart
    for index in reversed(own):
        if true_count < index.index and move is index.move and index.below in legal:
            move = index.below
    for index in own:
        if true_count >= index.index and move is index.below and index.move in legal:
            move = index.move
    return move


def names_of(decision: Decision) -> tuple[str, ...]:
    """What an index may call the hand: its total, and then its pair if it can be split."""
    points, soft = total(decision.cards)
    name = f"A {'A23456789T'[points - 12]}" if soft else str(points)
    if decision._replace(is_offer=False).objection(Move.SPLIT):
        return (name,)
    return name, " ".join(map(chart_rank, decision.cards))
