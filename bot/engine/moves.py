"""What a player may do, and why not."""

from enum import StrEnum
from typing import NamedTuple

from bot.engine.cards import POINTS, Card, total
from bot.engine.chips import HALF_CHIP
from bot.engine.hands import is_blackjack
from bot.engine.message import Message
from bot.engine.rules import Rules


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    INSURE = "insure"
    EVEN_MONEY = "even-money"
    DECLINE = "decline"
    SURRENDER = "surrender"


_ANSWERS = (Move.INSURE, Move.EVEN_MONEY, Move.DECLINE, Move.SURRENDER)
_PLAYS = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
_LEAST_TO_DOUBLE = {"9-11": 9, "10-11": 10}


class Play(NamedTuple):
    """A move as it was made."""

    box: int
    move: Move
    insurance: int = 0


class Decision(NamedTuple):
    """All that a player may know when asked to move: never the hole card or the shoe."""

    rules: Rules
    cards: tuple[Card, ...]
    up: Card
    bet: int
    hands: int = 1
    """How many hands the box has been split into."""
    is_offer: bool = False
    """Whether this comes before play (rules 6 to 9)."""
    funds: int | None = None
    """What the player can still stake. None stands for chips to spare."""

    @property
    def moves(self) -> tuple[Move, ...]:
        candidates = _ANSWERS if self.is_offer else _PLAYS
        return tuple([move for move in candidates if not self.objection(move)])

    @property
    def most_insurance(self) -> int:
        most = self.bet // 2 if self.funds is None else min(self.bet // 2, self.funds)
        return most - most % HALF_CHIP

    def objection(self, move: Move) -> Message | None:
        """Why a move cannot be made, or None if it can."""
        if self.is_offer:
            return self._to_answer(move)
        match move:
            case Move.STAND:
                return None
            case Move.HIT:
                return self._to_drawing()
            case Move.DOUBLE:
                return self._to_drawing() or self._to_double() or self._to_matching_the_bet()
            case Move.SPLIT:
                return self._to_split() or self._to_matching_the_bet()
            case Move.SURRENDER:
                return self._to_late_surrender()
        return Message("Nothing is on offer. Hit or stand.")

    def _to_answer(self, move: Move) -> Message | None:
        rules, up, blackjack = self.rules, POINTS[self.up[0]], is_blackjack(self.cards)
        match move:
            case Move.DECLINE:
                return None
            case Move.INSURE:  # rule 6
                if up != 1 or rules.insurance == "none":
                    return Message("Insurance is not on offer.")
                if rules.insurance == "blackjack" and not blackjack:
                    return Message("Only a blackjack can be insured here.")
                if not self.most_insurance:
                    return Message("You have no {currency} for insurance.")
                return None
            case Move.EVEN_MONEY:  # rule 7
                if up != 1 or rules.insurance == "none" or rules.blackjack_pays != "3:2":
                    return Message("Even money is not on offer.")
                return None if blackjack else Message("Even money is only for a blackjack.")
            case Move.SURRENDER:  # rule 8
                if not rules.has_hole_card:  # rule 31
                    return Message("Take or decline the offer first.")
                if rules.surrender != "early" or up not in (1, 10):
                    return Message("The dealer must check for blackjack first.")
                return Message("A blackjack cannot be surrendered.") if blackjack else None
        return Message("Take or decline the offer first.")

    def _to_drawing(self) -> Message | None:  # rule 14
        if self.hands > 1 and self.rules.split_aces == "resplit" and self.cards[0][0] == "A":
            return Message("Split aces get only one card each.")
        return None

    def _to_double(self) -> Message | None:  # rule 13
        if len(self.cards) != 2:
            return Message("You can only double on two cards.")
        if self.hands > 1 and not self.rules.double_after_split:
            return Message("You cannot double after a split here.")
        if least := _LEAST_TO_DOUBLE.get(self.rules.double_on):
            points, soft = total(self.cards)
            if soft or not least <= points <= 11:
                return Message("You can only double on a hard {least} to 11 here.", least=least)
        return None

    def _to_split(self) -> Message | None:  # rule 14
        first, second = self.cards[0][0], self.cards[1][0]
        alike = first == second or (self.rules.split == "value" and POINTS[first] == POINTS[second])
        if len(self.cards) != 2 or not alike:
            if self.rules.split == "rank":
                return Message("Splitting needs two cards of the same rank.")
            return Message("Splitting needs two cards of the same value.")
        if self.hands >= self.rules.max_hands:
            return Message(
                "There is no splitting at this table.",
                "The limit is {count} hands per box.",
                count=self.rules.max_hands,
            )
        return None

    def _to_late_surrender(self) -> Message | None:  # rule 15
        if self.rules.surrender == "none":
            return Message("This table has no surrender.")
        if len(self.cards) != 2 or self.hands > 1:
            return Message("Surrender must be your first move.")
        if not self.rules.has_hole_card and self.rules.surrender == "late" and self.up[0] == "A":
            return Message("You cannot surrender against an ace here.")  # rule 32
        return None

    def _to_matching_the_bet(self) -> Message | None:  # rule 16
        if self.funds is not None and self.funds < self.bet:
            return Message(
                "That costs {bet:chips}. You can only bet {funds:chips}.",
                bet=self.bet,
                funds=self.funds,
            )
        return None
