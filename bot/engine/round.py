"""One round, from the deal to settlement, as a state machine."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol, Self

from bot.engine.cards import POINTS, Card, total
from bot.engine.chips import HALF_CHIP
from bot.engine.hands import Box, Hand, Outcome, is_blackjack
from bot.engine.moves import Decision, Move, Play
from bot.engine.refusal import Refusal
from bot.engine.rules import Rules
from bot.engine.wagers import SideStakes, check_side_bets, decided

BOXES = range(1, 7)


class Cards(Protocol):
    """A `Shoe`, or a stacked list of cards."""

    def __getitem__(self, position: int, /) -> Card: ...


class Bet(NamedTuple):
    player: int
    amount: int


class Phase(Enum):
    OFFERS = auto()
    PLAY = auto()
    SETTLED = auto()


class Round:
    """One round. It deals at once, then runs on by itself until a player has to decide.

    >>> from bot.casino.books import rules_of
    >>> round = Round(rules_of("classic"), {1: Bet(7, 1000)}, ["Th", "9c", "Qd", "9s"])
    >>> round.play(1, Move.STAND)
    >>> round.phase.name, round.boxes[1].net
    ('SETTLED', 1000)
    """

    __slots__ = (
        *("rules", "boxes", "plays", "phase", "turn", "position"),
        *("_shoe", "_dealer", "_unanswered"),
    )

    def __init__(
        self,
        rules: Rules,
        bets: Mapping[int, Bet],
        shoe: Cards,
        start: int = 0,
        side_bets: Mapping[int, SideStakes] | None = None,
    ) -> None:
        side_bets = side_bets or {}
        self._check_boxes(rules, bets)
        for bet in bets.values():
            rules.check_bet(bet.amount)
        for number, stakes in side_bets.items():
            check_side_bets(rules, bets[number].amount if number in bets else 0, stakes)
        self.rules = rules
        self.plays: tuple[Play, ...] = ()
        self.phase = Phase.OFFERS
        self.turn: tuple[int, int] | None = None
        """The box in play, and which of its hands."""
        self.position = start
        """Where in the shoe the next card lies."""
        self._shoe = shoe
        self._unanswered: Sequence[int] = ()

        opening, up = self._deal(sorted(bets))
        self.boxes: dict[int, Box] = {}
        for number, cards in opening.items():
            (player, amount), stakes = bets[number], side_bets.get(number, {})
            side = tuple([decided(name, stake, *cards, up) for name, stake in stakes.items()])
            self.boxes[number] = Box(player, amount, (Hand(cards, amount),), side_bets=side)
        self._dealer: tuple[Card, ...] = (up, self._draw()) if rules.has_hole_card else (up,)
        self._make_offers([number for number in reversed(self.boxes) if self._has_offer(number)])

    def copy(self) -> Self:
        twin = self._twin()
        twin.boxes = dict(self.boxes)
        return twin

    def face_up(self) -> Self:
        """What an onlooker sees: a copy with no shoe or hole card, which cannot be played."""
        twin = self._twin()
        twin._shoe, twin._dealer = (), self.dealer
        return twin

    def _twin(self) -> Self:
        """A shallow copy. Every move makes two, and `copy.copy` takes several times as long."""
        twin = object.__new__(type(self))
        twin.rules, twin.boxes, twin.plays = self.rules, self.boxes, self.plays
        twin.phase, twin.turn, twin.position = self.phase, self.turn, self.position
        twin._shoe, twin._dealer, twin._unanswered = self._shoe, self._dealer, self._unanswered
        return twin

    @property
    def dealer(self) -> tuple[Card, ...]:
        """The dealer's cards that lie face up."""
        return self._dealer if self.phase is Phase.SETTLED else self._dealer[:1]

    @property
    def waiting(self) -> dict[int, int]:
        """Each player who may move now, and the box that they would move for (rules 9, 11)."""
        if self.turn:
            return {self.boxes[self.turn[0]].player: self.turn[0]}
        asked: dict[int, int] = {}
        for number in self._unanswered:
            asked.setdefault(self.boxes[number].player, number)
        return asked

    @property
    def question(self) -> int:
        """A number that changes whenever the round asks something new. Offers share one."""
        return 0 if self.phase is Phase.OFFERS else len(self.plays) + 1

    def decision(self, number: int, funds: int | None = None) -> Decision:
        """What a box is being asked, given what its player can still stake."""
        if number not in self.boxes or self.waiting.get(self.boxes[number].player) != number:
            raise Refusal("Box {box} cannot move now.", box=number)
        return self._decision(number, funds)

    def play(
        self, number: int, move: Move, insurance: int | None = None, funds: int | None = None
    ) -> None:
        """Make a move, or refuse it and change nothing. Insurance defaults to the most allowed."""
        decision = self.decision(number, funds)
        if objection := decision.objection(move):
            raise Refusal(objection)
        premium = _premium(decision, insurance) if move is Move.INSURE else 0
        self.plays += (Play(number, move, premium),)
        if self.phase is Phase.OFFERS:
            self._answer(number, move, premium)
        else:
            self._play_hand(number, self._hand_asked(number), move)

    def to_come(self, player: int, funds: int | None = None) -> dict[int, Decision]:
        """What each of a player's boxes that has yet to play will first be asked."""
        return {
            number: Decision(self.rules, box.hands[0].cards, self._dealer[0], box.bet, funds=funds)
            for number, box in self.boxes.items()
            if self.turn and number > self.turn[0] and box.player == player
            if not box.hands[0].outcome and not box.has_blackjack
        }

    @staticmethod
    def _check_boxes(rules: Rules, bets: Mapping[int, Bet]) -> None:  # rule 3
        if not bets or any(number not in BOXES for number in bets):
            raise Refusal("A round needs bets on 1 to {most} boxes.", most=len(BOXES))
        players = [bet.player for bet in bets.values()]
        if max(map(players.count, players)) > rules.boxes_per_player:
            raise Refusal(
                "A player may take one box here.",
                "A player may take {count} boxes here.",
                count=rules.boxes_per_player,
            )

    def _deal(self, numbers: list[int]) -> tuple[dict[int, tuple[Card, Card]], Card]:  # rule 5
        """Each box's two cards, and the up card."""
        first = {number: self._draw() for number in numbers}
        up = self._draw()
        return {number: (card, self._draw()) for number, card in first.items()}, up

    def _make_offers(self, numbers: list[int]) -> None:
        self._unanswered = tuple(numbers)
        if not numbers:
            self._end_offers()

    def _answered(self, number: int) -> None:
        self._make_offers([other for other in self._unanswered if other != number])

    def _hand_asked(self, number: int) -> int:
        return self.turn[1] if self.turn else 0

    def _draw(self) -> Card:
        self.position += 1
        return self._shoe[self.position - 1]

    def _decision(self, number: int, funds: int | None) -> Decision:
        box = self.boxes[number]
        cards = box.hands[self._hand_asked(number)].cards
        is_offer = self.phase is Phase.OFFERS
        return Decision(
            self.rules, cards, self._dealer[0], box.bet, len(box.hands), is_offer, funds
        )

    def _put(self, number: int, index: int, *hands: Hand) -> None:
        box = self.boxes[number]
        self.boxes[number] = box._replace(hands=box.hands[:index] + hands + box.hands[index + 1 :])

    @property
    def _may_have_blackjack(self) -> bool:
        return POINTS[self._dealer[0][0]] in (1, 10)

    def _has_offer(self, number: int) -> bool:
        return self._may_have_blackjack and self._decision(number, None).moves != (Move.DECLINE,)

    def _answer(self, number: int, move: Move, premium: int) -> None:
        box = self.boxes[number]
        if move is Move.INSURE:
            self.boxes[number] = box._replace(insurance=premium)
        elif move is Move.EVEN_MONEY:
            self._put(number, 0, box.hands[0].ending(Outcome.EVEN_MONEY, box.bet))
        elif move is Move.SURRENDER:
            self._put(number, 0, _surrendered(box.hands[0]))
        self._answered(number)

    def _end_offers(self) -> None:
        if self.rules.has_hole_card or not self._may_have_blackjack:
            self._settle_blackjacks()
        self.phase = Phase.PLAY
        self._begin_play()

    def _settle_blackjacks(self) -> None:  # rules 10 and 33
        """Decide all that hangs on whether the dealer has blackjack."""
        dealer_has_it = is_blackjack(self._dealer)
        for number, box in self.boxes.items():
            if box.insurance:
                net = 2 * box.insurance if dealer_has_it else -box.insurance
                self.boxes[number] = box._replace(insurance_net=net)
            for index, hand in enumerate(box.hands):
                if hand.outcome:
                    continue
                if box.has_blackjack and dealer_has_it:
                    self._put(number, index, hand.ending(Outcome.PUSH, 0))
                elif box.has_blackjack:
                    win = self.rules.blackjack_win(box.bet)
                    self._put(number, index, hand.ending(Outcome.BLACKJACK, win))
                elif dealer_has_it:
                    self._put(number, index, hand.ending(Outcome.LOSE, -hand.stake))

    def _begin_play(self) -> None:
        self._move_on(BOXES[0], 0)

    def _play_hand(self, number: int, index: int, move: Move) -> None:
        hand = self.boxes[number].hands[index]
        if move is Move.SPLIT:
            self._put(number, index, *(Hand((card,), hand.stake) for card in hand.cards))
        elif move is Move.SURRENDER:
            self._put(number, index, _surrendered(hand))
        elif move in (Move.HIT, Move.DOUBLE):
            hand = hand.plus(self._draw(), hand.stake if move is Move.DOUBLE else 0)
            if hand.total.points > 21:
                hand = hand.ending(Outcome.BUST, -hand.stake)
            self._put(number, index, hand)
        self._move_on(number, index if move in (Move.HIT, Move.SPLIT) else index + 1)

    def _move_on(self, from_box: int, from_hand: int) -> None:
        """Give the turn to the first hand from here that needs a decision, or to the dealer."""
        for number in self.boxes:
            if number >= from_box:
                index = self._next_hand(number, from_hand if number == from_box else 0)
                if index is not None:
                    self.turn = (number, index)
                    return
        self._settle()

    def _next_hand(self, number: int, from_hand: int) -> int | None:
        """The first of a box's hands from here that needs a decision."""
        for index, hand in enumerate(self.boxes[number].hands):
            if index < from_hand or hand.outcome:
                continue
            if len(hand.cards) == 1:  # rule 14: a split hand gets its card only now
                hand = hand.plus(self._draw())
                self._put(number, index, hand)
                if hand.cards[0][0] == "A" and not self._split_ace_plays_on(number, hand):
                    continue
            if hand.total.points < 21:
                return index
        return None

    def _split_ace_plays_on(self, number: int, hand: Hand) -> bool:
        if self.rules.split_aces == "resplit":
            return hand.cards[1][0] == "A" and len(self.boxes[number].hands) < self.rules.max_hands
        return self.rules.split_aces == "free"

    def _undecided(self) -> list[tuple[int, int, Hand]]:
        """Each hand that waits for the dealer, after its box and its place there."""
        return [
            (number, index, hand)
            for number, box in self.boxes.items()
            for index, hand in enumerate(box.hands)
            if not hand.outcome
        ]

    def _take_second_card(self) -> None:  # rule 33
        if self._undecided() or any(box.insurance for box in self.boxes.values()):
            self._dealer += (self._draw(),)
            self._settle_blackjacks()

    def _settle(self) -> None:  # rules 17 and 18
        self.turn, self.phase = None, Phase.SETTLED
        if not self.rules.has_hole_card:
            self._take_second_card()
        standing = self._undecided()
        dealer, soft = total(self._dealer)
        hits_soft_17 = self.rules.dealer_hits_soft_17
        while standing and (dealer < 17 or (dealer == 17 and soft and hits_soft_17)):
            self._dealer += (self._draw(),)
            dealer, soft = total(self._dealer)
        for number, index, hand in standing:
            points = hand.total.points
            if dealer > 21 or points > dealer:
                self._put(number, index, hand.ending(Outcome.WIN, hand.stake))
            elif points == dealer:
                self._put(number, index, hand.ending(Outcome.PUSH, 0))
            else:
                self._put(number, index, hand.ending(Outcome.LOSE, -hand.stake))


def _premium(decision: Decision, asked: int | None) -> int:
    most = decision.most_insurance
    if asked is None:
        return most
    if not 0 < asked <= most or asked % HALF_CHIP:
        raise Refusal("Insure for 0.5 to {most:chips}, in steps of half a chip.", most=most)
    return asked


def _surrendered(hand: Hand) -> Hand:
    return hand.ending(Outcome.SURRENDER, -hand.stake // 2)
