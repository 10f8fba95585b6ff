"""The table of positions, and how it is worked out. Stacks and bets here are in half chips."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np

from bot.duel import positions
from bot.duel.positions import MOST_STAKES, ROUNDS
from bot.engine.chips import HALF_CHIP
from bot.odds.duel.deals import best_play_chance, result_chances
from bot.odds.duel.finishes import RESULTS
from bot.odds.hands import Floats, Ints

BETS = np.array(positions.BETS) // HALF_CHIP
GAINS = (BETS[:, None] * RESULTS).astype(np.intp)
"""By bet and result."""

_TOP = 120
"""The largest stack that is solved."""
_MOST = 400
"""The largest stack that a duel can end with."""
_SAFE = 60
"""A stack that is far from ruin."""
_WIDEST = 4 * int(BETS[-1]) + 1
"""A lead that survives one lost double and one won."""


@dataclass(frozen=True, eq=False)
class Table:
    """Chances of winning the duel for the player who is first in a round."""

    last_bets: Floats
    """By whether each can double, each bet, and the lead: once the last round's bets are made."""
    stacks: Floats
    """By rounds left less one, and each stack: before a round's bets."""
    _grids: dict[int, Floats] = field(default_factory=dict, init=False)

    def before(self, first: Ints, second: Ints, rounds_left: int) -> Floats:
        """The chance before a round's bets, or the result if the duel is over."""
        if rounds_left not in self._grids:
            self._grids[rounds_left] = self._for_all_stacks(rounds_left)
        chances: Floats = self._grids[rounds_left].take(_held(first) * (_MOST + 1) + _held(second))
        return chances

    def after_bets(self, first: int, second: int, rounds_left: int) -> Floats:
        """The chance by the first bet and the second, for those that the stacks allow."""
        spare, their_spare = _spare(first), _spare(second)
        one, two = np.arange(len(spare))[:, None], np.arange(len(their_spare))
        if rounds_left == 1:
            lead = max(-_WIDEST, min(first - second, _WIDEST)) + _WIDEST
            doubles, their_doubles = np.sign(spare)[:, None], np.sign(their_spare)
            chances = self.last_bets[doubles, their_doubles, one, two, lead]
        else:
            mine, theirs = first + GAINS[one][..., None], second + GAINS[two][:, None]
            after = 1 - self.before(theirs, mine, rounds_left - 1)
            chances = (after * result_chances()[spare[:, None], their_spare]).sum((2, 3))
        return np.asarray(chances)

    def _for_all_stacks(self, rounds_left: int) -> Floats:
        first, second = np.indices((_MOST + 1, _MOST + 1))
        result: Floats = (np.sign(first - second) + 1) / 2
        if not rounds_left:
            return result
        smaller = np.minimum(first, second)
        # Far from ruin only the lead matters, so large stacks are moved down together.
        excess = np.minimum(np.maximum(first, second) - _TOP, smaller - _SAFE).clip(0)
        rows, columns = (np.minimum(stack - excess, _TOP) for stack in (first, second))
        return np.where(smaller < BETS[0], result, self.stacks[rounds_left - 1, rows, columns])


def _held(stacks: Ints) -> Ints:
    """Bring in the stacks after results that cannot be afforded, which are never weighed."""
    held: Ints = np.minimum(np.maximum(stacks, 0), _MOST)
    return held


@cache
def _spare(stack: int) -> Ints:
    """For each bet that a stack allows, how many more times it could usefully be matched."""
    spare: Ints = np.minimum(stack // BETS[stack >= BETS], MOST_STAKES) - 1
    return spare


def build() -> Table:
    """Work back from the last round to the first."""
    table = Table(_last_bets(), np.zeros((ROUNDS, _TOP + 1, _TOP + 1)))
    stacks = range(BETS[0], _TOP + 1)
    for rounds_left in range(1, ROUNDS + 1):
        for first in stacks:
            for second in stacks:
                chances = table.after_bets(first, second, rounds_left)
                table.stacks[rounds_left - 1, first, second] = chances.min(axis=1).max()
    return table


def _last_bets() -> Floats:
    """Solve each pattern of wins, draws and losses once, with no double after a split."""
    leads = np.arange(-_WIDEST, _WIDEST + 1)
    chances = np.zeros((2, 2, len(BETS), len(BETS), len(leads)))
    solved: dict[tuple[int, int, bytes], float] = {}
    for place in np.ndindex(chances.shape):
        spare, their_spare, one, two, lead = place
        mine = GAINS[one].clip(-(1 + spare) * BETS[one], 2 * BETS[one])
        theirs = GAINS[two].clip(-(1 + their_spare) * BETS[two], 2 * BETS[two])
        after = (np.sign(leads[lead] + mine[:, None] - theirs) + 1) / 2
        pattern = (spare, their_spare, after.tobytes())
        if pattern not in solved:
            solved[pattern] = best_play_chance(after, spare, their_spare)
        chances[place] = solved[pattern]
    return chances
