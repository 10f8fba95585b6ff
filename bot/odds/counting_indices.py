"""Finding the true counts at which the best move changes, and what each change is worth."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bot.engine import Move
from bot.engine.counting import BETS, Index, bet_at, names_of
from bot.odds.counting_hands import AtCount, Situation
from bot.odds.hands import Floats

_LEAST_GAIN = 1e-5
"""In units a round, with the usual bets. An index that gains less is not worth learning."""
_MOST_INDICES = 40
_FARTHEST = 10
"""No index lies further from zero."""

_STEP = 0.5
_EDGES = np.arange(-16, 16 + _STEP, _STEP)
_GRID = _EDGES[:-1] + _STEP / 2
"""The true counts at which moves are compared."""

_ORDER = (Move.INSURE, Move.SURRENDER, Move.SPLIT, Move.DOUBLE, Move.STAND, Move.HIT, Move.DECLINE)
"""A player asks about each move in turn, and weighs it against the best of those that follow."""


class _Choice(NamedTuple):
    """One hand's choice between a move and those that follow it. The arrays run along `_GRID`."""

    gain: Floats
    """What the move adds to a round."""
    is_open: Floats
    """Whether the choice matters, as no earlier move beats both sides of it."""
    others: dict[Move, Floats]
    by_chart: Move


def find_indices(parts: Sequence[AtCount], counts: Floats, often: Floats) -> tuple[Index, ...]:
    """The indices, most valuable first, for rounds that start on `counts` as `often` as given."""
    stakes = often * [bet_at(BETS, count) for count in counts]
    starts = [part.true_count for part in parts]
    cells: dict[tuple[str, str, Move], list[tuple[_Choice, Floats]]] = defaultdict(list)
    for run in zip(*(part.openings + part.drawn for part in parts), strict=True):
        # The hand's own cards move the count between the bet and the move.
        moved = np.interp(counts, starts, [hand.true_count for hand in run])
        staked = np.histogram(moved.clip(_GRID[0], _GRID[-1]), _EDGES, weights=stakes)[0]
        for move, choice in _choices(run):
            cells[_name(run[0], move), run[0].decision.up, move].append((choice, staked))
    found = [index for cell, choices in cells.items() for index in _index(*cell, choices)]
    best = sorted(found, reverse=True)[:_MOST_INDICES]
    return tuple(index for gain, index in best if gain >= _LEAST_GAIN)


def _name(hand: Situation, move: Move) -> str:
    if move is Move.INSURE:
        return "any" if hand.decision.rules.insurance == "any" else "A T"
    # A pair that the chart splits is surrendered at another count than its total is.
    as_pair = move is Move.SPLIT or hand.by_chart is Move.SPLIT
    return names_of(hand.decision)[-1 if as_pair else 0]


def _choices(run: Sequence[Situation]) -> Iterator[tuple[Move, _Choice]]:
    """The choices in one situation, given as it is at each count."""
    counts = [hand.true_count for hand in run]
    chance = np.interp(_GRID, counts, [hand.chance for hand in run])
    moves = [move for move in _ORDER if move in run[0].values]
    values = np.array([np.interp(_GRID, counts, [hand.values[m] for hand in run]) for m in moves])
    values *= chance
    best = values.argmax(0)
    for place, move in enumerate(moves[:-1]):
        rest = values[place + 1 :]
        others = dict(zip(moves[place + 1 :], rest, strict=True))
        yield move, _Choice(values[place] - rest.max(0), best >= place, others, run[0].by_chart)


def _index(
    hand: str, up: str, move: Move, choices: list[tuple[_Choice, Floats]]
) -> Iterator[tuple[float, Index]]:
    """Where a move starts or stops being best, if it does, and what it gains to know that."""
    # A hand that the chart gives an earlier move has no say.
    live = [pair for pair in choices if pair[0].by_chart in (move, *pair[0].others)]
    if not live:
        return
    gain = np.sum([choice.gain for choice, _ in live], 0)
    turns = np.flatnonzero(np.diff(gain > 0))
    if not turns.size:
        return
    turn = min(turns, key=lambda place: abs(_GRID[place]))
    before, after = gain[turn : turn + 2]
    index = round(float(_GRID[turn] + _STEP * before / (before - after)))
    if abs(index) > _FARTHEST:
        return

    made = (index <= _GRID) == (after > 0)
    worth, rivals = 0.0, defaultdict[Move, float](float)
    for choice, staked in live:
        changed = made.astype(float) - (choice.by_chart is move)
        worth += float(staked @ (changed * choice.is_open * choice.gain))
        for other, values in choice.others.items():
            rivals[other] += values[turn] - max(rival[turn] for rival in choice.others.values())
    rival = max(rivals, key=rivals.__getitem__)
    above, below = (move, rival) if after > 0 else (rival, move)
    yield worth, Index(hand, up, above, index, below)
