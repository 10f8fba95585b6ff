"""The chance of winning a duel with each bet and move. A draw counts half."""

from functools import lru_cache

import numpy as np

from bot.duel.positions import BETS, BetPosition, MovePosition, Seat
from bot.engine import Move
from bot.engine.chips import HALF_CHIP
from bot.engine.hands import is_blackjack
from bot.odds.duel import play
from bot.odds.duel.finishes import RESULTS, SPLIT, end_of, finish_of, showdown, within
from bot.odds.duel.table import Table
from bot.odds.duel.totals import place_of
from bot.odds.hands import Floats, Ints, rank_of

_after_bets = lru_cache(maxsize=4096)(Table.after_bets)


def chance_before(table: Table, mine: int, theirs: int, rounds_left: int, first: bool) -> float:
    """My chance before a round's bets. Once the duel is over it is 1, a half or 0."""
    stacks = np.array([mine]) // HALF_CHIP, np.array([theirs]) // HALF_CHIP
    return float(_before(table, *stacks, rounds_left, first)[0])


def bet_chances(table: Table, position: BetPosition) -> dict[int, float]:
    """My chance with each legal bet, if both players do their best from there on."""
    mine, theirs = position.mine // HALF_CHIP, position.theirs // HALF_CHIP
    if position.their_bet is None:
        chances = _after_bets(table, mine, theirs, position.rounds_left).min(axis=1)
    else:
        their_bet = BETS.index(position.their_bet)
        chances = 1 - _after_bets(table, theirs, mine, position.rounds_left)[their_bet]
    return dict(zip(BETS, chances.clip(0, 1).tolist(), strict=False))


def move_chances(table: Table, position: MovePosition) -> dict[Move, float]:
    """My chance with each legal move, if both players do their best from there on."""
    seat = position.mine
    worth = _finish_worth(table, position._replace(mine=seat._replace(hands=()), hand=0))
    cards = seat.hands[position.hand].cards
    rank = [rank_of(cards[0])]
    if len(seat.hands) == 1:
        values = play.unsplit_values(worth, seat.spare)
    elif position.hand == 0:
        values = play.hand_values(play.first_hand_worth(worth, seat.spare, rank)[:, 0])
    else:
        finishes = SPLIT[end_of(seat.hands[0], seat.bet), play.ends_with(seat.spare)]
        values = play.hand_values(worth[finishes])

    place = place_of(cards)
    chances = {Move.HIT: values.hit[place], Move.STAND: values.stand[place]}
    if len(cards) == 2 and values.double is not None:
        chances[Move.DOUBLE] = values.double[place]
    if _may_split(seat):
        chances[Move.SPLIT] = play.split_values(worth, seat.spare, rank)[0]
    return {move: min(max(float(chance), 0.0), 1.0) for move, chance in chances.items()}


@lru_cache(maxsize=64)  # my own cards do not come into it, so it serves each of my moves
def _finish_worth(table: Table, position: MovePosition) -> Floats:
    """My chance by my finish, after the other player's best reply if they have one to come."""
    mine, theirs, up, rounds_left, first, _ = position
    after = _before(table, _stacks(mine)[:, None], _stacks(theirs), rounds_left - 1, not first)
    affordable = within(mine.stack // mine.bet - 1)
    cards = theirs.hands[0].cards
    if not first or is_blackjack(cards):
        finish = finish_of(theirs.hands, theirs.bet)
        return showdown(after, rank_of(up), affordable, slice(finish, finish + 1))[:, 0]
    worth = 1 - showdown(after, rank_of(up), affordable, within(theirs.spare)).T
    reply: Floats = play.unsplit_values(worth, theirs.spare).best[place_of(cards)]
    if _may_split(theirs):
        reply = np.maximum(reply, play.split_values(worth, theirs.spare, [rank_of(cards[0])])[0])
    return 1 - reply


def _before(table: Table, mine: Ints, theirs: Ints, rounds_left: int, first: bool) -> Floats:
    if first:
        return table.before(mine, theirs, rounds_left)
    return 1 - table.before(theirs, mine, rounds_left)


def _stacks(seat: Seat) -> Ints:
    """The stack after each result, in half chips."""
    stacks: Ints = ((seat.stack + seat.bet * RESULTS) // HALF_CHIP).astype(np.intp)
    return stacks


def _may_split(seat: Seat) -> bool:
    cards = seat.hands[0].cards
    is_pair = len(cards) == 2 and rank_of(cards[0]) == rank_of(cards[1])
    return is_pair and len(seat.hands) == 1 and seat.spare > 0
