"""The questions of the drills on the chart."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from random import Random
from typing import NamedTuple, Self

from bot.engine import CHIP, DECK, Card, Decision, Move, Rules, total
from bot.engine.cards import POINTS
from cogs.coach.habits import Lapse, Misplay
from cogs.coach.store import Habit


class Spot(NamedTuple):
    """A cell of the chart, named as in a `Misplay`."""

    kind: str
    points: int
    up: int


Answers = Mapping[Spot, Move]
"""The chart's move for each cell."""

ACE, TEN = 1, 10
UP_CARDS = (*range(2, 11), ACE)
ROWS = {"hard": range(5, 20), "soft": range(13, 21), "pair": UP_CARDS}
"""Hard 20 is left out, since only a pair of tens makes it."""
_UNSPLIT = {("hard", 4): ("pair", 2), ("hard", 20): ("pair", TEN), ("soft", 12): ("pair", ACE)}


class Drill(StrEnum):
    MIXED = "mixed"
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    SURRENDER = "surrender"
    COUNTING = "counting"
    DUEL = "duel"


_KINDS = {Drill.HARD: "hard", Drill.SOFT: "soft", Drill.PAIRS: "pair"}


class Deal(NamedTuple):
    """A question on the chart: two cards against an up card."""

    cards: tuple[Card, Card]
    up: Card

    @property
    def code(self) -> str:
        return "".join([*self.cards, self.up])

    @classmethod
    def of(cls, code: str) -> Self:
        return cls((code[:2], code[2:4]), code[4:])

    @property
    def spot(self) -> Spot:
        first, second, up = (POINTS[card[0]] for card in (*self.cards, self.up))
        if first == second:
            return Spot("pair", first, up)
        points, soft = total(self.cards)
        return Spot("soft" if soft else "hard", points, up)

    def decision(self, rules: Rules) -> Decision:
        return Decision(rules, self.cards, self.up, CHIP)

    def is_before_the_peek(self, rules: Rules) -> bool:
        return rules.has_hole_card and rules.surrender == "early" and self.spot.up in (ACE, TEN)

    def to_explain(self, rules: Rules, right: Move) -> Decision:
        """Give the decision to explain. An early surrender is right only as an offer."""
        is_offer = right is Move.SURRENDER and self.is_before_the_peek(rules)
        return self.decision(rules)._replace(is_offer=is_offer)


def deal(spot: Spot, chance: Random) -> Deal:
    """Pick cards that make a cell. No card comes twice, so that one deck could deal them."""
    deck = chance.sample(DECK, len(DECK))

    def draw(points: int) -> Card:
        return deck.pop(next(at for at, card in enumerate(deck) if POINTS[card[0]] == points))

    if spot.kind == "pair":
        first = draw(spot.points)
        second = next(card for card in deck if card[0] == first[0])  # some rules split by rank
        deck.remove(second)
    elif spot.kind == "soft":
        first, second = draw(ACE), draw(spot.points - 11)
    else:
        low = chance.choice([n for n in range(2, 10) if n < spot.points - n <= TEN])
        first, second = draw(spot.points - low), draw(low)
    return Deal((first, second), draw(spot.up))


def in_drill(drill: Drill, answers: Answers) -> list[Spot]:
    if drill is Drill.SURRENDER:  # with the near misses, or the answer would always be the same
        return [s for s in answers if Move.SURRENDER in {answers[s], *_moves_around(s, answers)}]
    return [spot for spot in answers if drill is Drill.MIXED or spot.kind == _KINDS[drill]]


def is_borderline(spot: Spot, answers: Answers) -> bool:
    """Whether the chart changes its move next to this cell."""
    return bool(_moves_around(spot, answers) - {answers[spot]})


def _moves_around(spot: Spot, answers: Answers) -> set[Move]:
    kind, points, up = spot
    column = UP_CARDS.index(up)
    around = [Spot(kind, points, beside) for beside in UP_CARDS[max(column - 1, 0) : column + 2]]
    if kind != "pair":  # one pair says nothing of the next
        around += [Spot(kind, points - 1, up), Spot(kind, points + 1, up)]
    return {answers[each] for each in around if each in answers}


def mistakes(habits: Iterable[Habit], answers: Answers) -> Counter[Spot]:
    """Count mistakes in play, by cell. A move that this chart makes is not one."""
    made: Counter[Spot] = Counter()
    for code, times, _ in habits:
        if code in tuple(Lapse):
            continue
        move, kind, points, up, _ = Misplay.of(code)
        spot = Spot(*_UNSPLIT.get((kind, points), (kind, points)), up)
        if spot in answers and answers[spot] is not move:
            made[spot] += times
    return made
