"""What the counting path asks, and the questions of its first four stages."""

from collections.abc import Generator, Sequence
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from bot.engine import DECK, Card, Decision, Round, Shoe
from bot.engine.counting import PENETRATION, tag

TAGS, TRAYS, TRUE_COUNTS = 20, 10, 10
"""How many questions those stages ask."""
AT_ONCE, CHECKS = 10, 6
"""The cards on a screen of the running count, and about how often a shoe's count is asked."""
CHOICES = 5
NEXT = "next"


class Skill(Enum):
    TAG = auto()
    WATCH = auto()
    """Cards to count, with nothing to answer."""
    RUNNING = auto()
    TRAY = auto()
    TRUE = auto()
    BET = auto()
    PLAY = auto()


class Question(NamedTuple):
    skill: Skill
    choices: Sequence[str]
    """Empty if the answer is typed."""
    right: Sequence[str]
    """The best answer, and then any others that are fair."""
    done: float = 0
    """The share of the stage that is behind."""
    cards: Sequence[Card] = ()
    running: int = 0
    decks_left: float = 0
    round: Round | None = None
    decision: Decision | None = None


class Mark(NamedTuple):
    question: Question
    answer: str

    @property
    def is_right(self) -> bool:
        return self.answer in self.question.right


Lesson = Generator[Question, str]
"""One try at a stage. It is sent each answer, and yields the next question."""


def shuffled(decks: int, chance: Random) -> Shoe:
    return Shoe(chance.randbytes(32), "school", decks)


def cut_card(shoe: Shoe) -> int:
    return int(shoe.size * PENETRATION)


def running_count(shoe: Shoe, dealt: int) -> int:
    return sum(tag(shoe[position]) for position in range(dealt))


def tray_step(decks: int) -> float:
    """How finely the decks left are judged."""
    return 0.25 if decks <= 2 else 0.5


def tags(decks: int, chance: Random) -> Lesson:
    for asked, card in enumerate(chance.sample(DECK, TAGS)):
        yield Question(Skill.TAG, ("-1", "0", "1"), [str(tag(card))], asked / TAGS, [card])


def running(decks: int, chance: Random) -> Lesson:
    shoe = shuffled(decks, chance)
    end = cut_card(shoe)
    starts = range(0, end, AT_ONCE)
    between_checks = max(len(starts) // CHECKS, 1)
    for screen, start in enumerate(starts, 1):
        dealt = min(start + AT_ONCE, end)
        cards = [shoe[position] for position in range(start, dealt)]
        if screen % between_checks == 0 or dealt == end:
            yield Question(Skill.RUNNING, (), [str(running_count(shoe, dealt))], start / end, cards)
        else:
            yield Question(Skill.WATCH, [NEXT], [NEXT], start / end, cards)


def trays(decks: int, chance: Random) -> Lesson:
    depths = _depths(decks)
    for asked in range(TRAYS):
        # The choices come first, so that the answer is as likely in one place as in another.
        lowest = chance.randint(0, max(len(depths) - CHOICES, 0))
        offered = depths[lowest : lowest + CHOICES]
        left = chance.choice(offered)
        choices = [f"{depth:g}" for depth in offered]
        yield Question(Skill.TRAY, choices, [f"{left:g}"], asked / TRAYS, decks_left=left)


def true_counts(decks: int, chance: Random) -> Lesson:
    for asked in range(TRUE_COUNTS):
        left = chance.choice(_depths(decks))
        count = round(chance.uniform(-3, 6) * left)
        true = int(count // left)
        lowest = true - chance.randrange(CHOICES)
        choices = [str(choice) for choice in range(lowest, lowest + CHOICES)]
        done = asked / TRUE_COUNTS
        yield Question(Skill.TRUE, choices, [str(true)], done, running=count, decks_left=left)


def _depths(decks: int) -> list[float]:
    step = tray_step(decks)
    return [steps * step for steps in range(1, int(decks / step))]
