"""The worker's jobs of finding duel positions in which the choice matters."""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import median

from bot.duel import BetPosition, MovePosition, Seat
from bot.engine import CHIP, DECK, Card, Hand, Move, total
from bot.engine.cards import POINTS
from cogs.training.duel.positions import Chances, Position, decision

CLEAR = 0.03
"""How much chance of winning must be at stake. It is well above the solver's error."""
ANSWERS = (Move.HIT, Move.STAND, Move.DOUBLE)
"""The answer is picked first, since doubling would otherwise be most of them."""


def position(seed: str) -> Position:
    """Find a bet that a guess gets wrong, or a move that the chart does."""
    chance = Random(seed)
    if chance.getrandbits(1):
        return next(each for each in _bets(chance) if _beats_a_guess(each))
    return off_the_chart(chance.choice(ANSWERS), chance)


def off_the_chart(answer: Move, chance: Random) -> MovePosition:
    """Find a last-round position in which a move is clearly the best, and is not the chart's."""

    def fits(position: MovePosition) -> bool:
        if _chart_move(position) is answer:
            return False
        by_move = dict(chances(position))
        return by_move.pop(answer) - max(by_move.values()) >= CLEAR

    return next(filter(fits, _last_moves(chance)))


def chances(position: Position) -> Chances:
    from bot import solver

    if isinstance(position, BetPosition):
        return solver.bet_chances(position)
    return solver.move_chances(position)


def _chart_move(position: MovePosition) -> Move:
    from bot import odds

    return odds.chart_move(decision(position))


def _beats_a_guess(position: BetPosition) -> bool:
    by_bet = chances(position).values()
    return max(by_bet) - median(by_bet) >= CLEAR


def _bets(chance: Random) -> Iterator[BetPosition]:
    while True:
        mine, theirs = _stacks(chance)
        their_bet = chance.choice([None, _bet(chance), _bet(chance)])
        yield BetPosition(mine, theirs, chance.choice([1, 1, 2]), their_bet)


def _last_moves(chance: Random) -> Iterator[MovePosition]:
    """Deal last rounds in which the rival has stood, and the stacks are close."""
    while True:
        up, *cards = chance.sample(DECK, 5)
        my_stack, their_stack = _stacks(chance)
        mine, theirs = _seat(my_stack, cards[:2], chance), _seat(their_stack, cards[2:], chance)
        if _is_close(mine, theirs) and _is_plain(cards[:2]) and _would_stand(cards[2:], up):
            yield MovePosition(mine, theirs, up, rounds_left=1, first=False)


def _is_close(mine: Seat, theirs: Seat) -> bool:
    """Whether either could win, with no draw to blur what it takes."""
    lead = mine.stack - theirs.stack
    ends = {lead + bets * mine.bet for bets in range(-2, 3)}
    return abs(lead) <= mine.bet + theirs.bet and ends.isdisjoint({-theirs.bet, 0, theirs.bet})


def _is_plain(cards: Sequence[Card]) -> bool:
    """Whether a hand has a move to make, and no split, which the solver only estimates."""
    return POINTS[cards[0][0]] != POINTS[cards[1][0]] and 8 < total(cards).points < 21


def _would_stand(cards: Sequence[Card], up: Card) -> bool:
    points, soft = total(cards)
    least = 19 if soft else 13 if 2 <= POINTS[up[0]] <= 6 else 17
    return least <= points < 21


def _seat(stack: int, cards: Sequence[Card], chance: Random) -> Seat:
    bet = _bet(chance)
    return Seat(stack, bet, (Hand(tuple(cards), bet),))


def _stacks(chance: Random) -> tuple[int, int]:
    mine = chance.randint(20, 30)  # enough to double any bet
    return mine * CHIP, (mine + chance.randint(-8, 8)) * CHIP


def _bet(chance: Random) -> int:
    return chance.randint(1, 10) * CHIP
