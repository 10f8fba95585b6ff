"""A round in which everyone holds the same cards and moves at once (rules 27 to 30)."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from bot.engine.cards import Card
from bot.engine.hands import Box
from bot.engine.moves import Play
from bot.engine.refusal import Refusal
from bot.engine.round import Bet, Round
from bot.engine.rules import Rules

LARGEST_CROWD = 1000


class Step(NamedTuple):
    """A step as it opened. Nothing later may be shown until it closes (rule 28)."""

    number: int
    boxes: dict[int, Box]
    asked: Mapping[int, int]
    """Each box that has a decision, and for which of its hands."""
    plays: int
    """How many moves had been made."""
    position: int


class CrowdRound(Round):
    """A round played in steps. Moves are made as chosen, so `boxes` runs ahead of `step`.

    >>> from bot.casino.books import rules_of
    >>> from bot.engine import Move
    >>> bets = {1: Bet(1, 1000), 2: Bet(2, 1000)}
    >>> round = CrowdRound(rules_of("classic"), bets, ["Th", "9c", "2d", "9s", "7h"])
    >>> round.play(1, Move.DOUBLE)
    >>> round.step.boxes[1].hands[0].cards, round.waiting
    (('Th', '2d'), {2: 2})
    """

    step = Step(0, {}, {}, 0, 0)
    step_before = step
    _furthest = 0

    def copy(self) -> Self:
        twin = super().copy()
        twin._waiting, twin._asked_next = dict(self._waiting), dict(self._asked_next)
        return twin

    def face_up(self) -> Self:
        """The round as its step opened, but for who has yet to choose (rule 28)."""
        twin, step = super().face_up(), self.step
        twin.boxes, twin.plays = step.boxes, self.plays[: step.plays]
        twin.position = twin._furthest = step.position
        twin._asked_next = {}
        return twin

    def _twin(self) -> Self:
        twin = super()._twin()
        vars(twin).update(vars(self))
        return twin

    @property
    def waiting(self) -> dict[int, int]:
        """Those who have yet to choose in this step."""
        return self._waiting

    @property
    def question(self) -> int:
        return self.step.number

    @property
    def last_choices(self) -> tuple[Play, ...]:
        """The moves of the step that closed last."""
        return self.plays[self.step_before.plays : self.step.plays]

    @staticmethod
    def _check_boxes(rules: Rules, bets: Mapping[int, Bet]) -> None:
        if not 0 < len(bets) == len({bet.player for bet in bets.values()}) <= LARGEST_CROWD:
            raise Refusal(
                "A crowd round needs 1 to {most:,} players, with one bet each.", most=LARGEST_CROWD
            )

    def _deal(self, numbers: list[int]) -> tuple[dict[int, tuple[Card, Card]], Card]:  # rule 27
        first, up, second = self._draw(), self._draw(), self._draw()
        return dict.fromkeys(numbers, (first, second)), up

    def _make_offers(self, numbers: list[int]) -> None:
        if numbers:
            self._open_step(dict.fromkeys(numbers, 0))
        else:
            self._end_offers()

    def _answered(self, number: int) -> None:
        del self._waiting[self.boxes[number].player]
        if not self._waiting:
            self._end_offers()

    def _hand_asked(self, number: int) -> int:
        return self.step.asked.get(number, 0)

    def _begin_play(self) -> None:
        self._open_step({n: 0 for n in self.boxes if self._next_hand(n, 0) is not None})

    def _move_on(self, from_box: int, from_hand: int) -> None:  # rule 29
        if (index := self._next_hand(from_box, from_hand)) is not None:
            self._asked_next[from_box] = index
        del self._waiting[self.boxes[from_box].player]
        self._furthest = max(self._furthest, self.position)
        self.position = self.step.position if self._waiting else self._furthest
        if not self._waiting:
            self._open_step(self._asked_next)

    def _open_step(self, asked: dict[int, int]) -> None:
        self._waiting: dict[int, int] = {self.boxes[number].player: number for number in asked}
        self._asked_next: dict[int, int] = {}
        self._furthest = self.position
        if not asked:
            self._settle()  # rule 30
        self.step_before = self.step
        self.step = Step(
            self.step.number + 1, dict(self.boxes), asked, len(self.plays), self.position
        )
