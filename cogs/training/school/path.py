"""One player's place on the path. A try at a stage is kept as its answers, and played again."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from random import Random
from typing import NamedTuple, Self
from zlib import crc32

from bot.casino import Casino
from bot.db import Statement
from bot.engine import Rules
from bot.engine.counting import Index
from cogs.progress import store as progress
from cogs.progress.rules import Badge
from cogs.training import store
from cogs.training.drills import KNOWN, Knowledge
from cogs.training.questions import Spot
from cogs.training.school import indices, questions
from cogs.training.school.questions import Lesson, Mark, Question, Skill
from cogs.training.school.shoe import Strategy, whole_shoe
from cogs.training.store import Pupil


class Stage(IntEnum):
    TAGS = 1
    RUNNING = 2
    TRAY = 3
    TRUE = 4
    INDICES = 5
    SHOE = 6

    def is_passed_by(self, pupil: Pupil) -> bool:
        return bool(pupil.passed >> self & 1)


BARS = {Stage.TAGS: 95, Stage.RUNNING: 80, Stage.TRAY: 80, Stage.TRUE: 90, Stage.SHOE: 85}
"""The percentage to get right, in each skill that a stage marks."""
_LESSONS = {
    Stage.TAGS: questions.tags,
    Stage.RUNNING: questions.running,
    Stage.TRAY: questions.trays,
    Stage.TRUE: questions.true_counts,
}


class Score(NamedTuple):
    right: int
    asked: int

    def reaches(self, percent: int) -> bool:
        return 100 * self.right >= percent * self.asked


def under(rules: Rules, pupil: Pupil) -> Pupil:
    """Start the try again if it was begun under other rules."""
    checksum = crc32(repr(rules).encode())
    return pupil if pupil.rules == checksum else pupil._replace(rules=checksum, answers="")


@dataclass(frozen=True)
class Path:
    user: int
    pupil: Pupil
    strategy: Strategy
    knowledge: Knowledge
    """Of the index plays."""

    @property
    def stage(self) -> Stage:
        return Stage(self.pupil.stage)

    @property
    def stamp(self) -> str:
        """What a button carries, to tell which question it answers."""
        return f"{self.pupil.turn}.{self.pupil.rules}"

    @property
    def marks(self) -> list[Mark]:
        return self._replayed[0]

    @property
    def question(self) -> Question | None:
        """The question that waits, or None if the try is over."""
        return self._replayed[1]

    @cached_property
    def plays(self) -> dict[Spot, Index]:
        return indices.cells(self.strategy.indices)

    @property
    def last_play(self) -> Index:
        return list(self.plays.values())[int(self.pupil.answers.split()[0])]

    @property
    def plays_known(self) -> int:
        return sum(memory.level >= KNOWN for memory in self.knowledge.memories.values())

    @property
    def scores(self) -> dict[Skill, Score]:
        asked = Counter(mark.question.skill for mark in self.marks)
        right = Counter(mark.question.skill for mark in self.marks if mark.is_right)
        marked = [skill for skill in Skill if asked[skill] and skill is not Skill.WATCH]
        return {skill: Score(right[skill], asked[skill]) for skill in marked}

    @property
    def clears_the_bar(self) -> bool:
        if self.stage is Stage.INDICES:
            return self.plays_known == len(self.plays)
        bar = BARS[self.stage]
        return not self.question and all(score.reaches(bar) for score in self.scores.values())

    def after(self, answer: str) -> Self:
        assert self.question
        answers, knowledge = f"{self.pupil.answers} {answer}".strip(), self.knowledge
        if self.stage is Stage.INDICES:  # it has no end, so only the last answer is kept
            answers = f"{list(self.plays).index(self._due)} {answer}"
            knowledge = knowledge.after(self._due, answer in self.question.right)
        pupil = self.pupil._replace(turn=self.pupil.turn + 1, answers=answers)
        after = replace(self, pupil=pupil, knowledge=knowledge)
        if after.clears_the_bar:
            return replace(after, pupil=pupil._replace(passed=pupil.passed | 1 << self.stage))
        return after

    def keeping(self, after: Self, casino: Casino, player: int) -> list[Statement]:
        """Store an answer and all that it earns, in a transaction that can happen only once."""
        mark, now = after.marks[-1], self.knowledge.now
        skill = mark.question.skill
        steps = [store.studying(player, after.pupil)]
        steps += progress.earning(casino, player, mark.is_right and skill is not Skill.WATCH, now)
        if self.stage is Stage.INDICES:
            spot, memory = self._due, after.knowledge.memories[self._due]
            steps.append(store.remembering(player, spot, self.plays[spot].move, memory))
        if mark.is_right and skill is Skill.TRUE:
            steps.append(progress.awarding(player, Badge.COUNTER, now))
        return steps

    @cached_property
    def _due(self) -> Spot:
        return self.knowledge.choose(list(self.plays), self._chance(self.pupil.turn))

    @cached_property
    def _replayed(self) -> tuple[list[Mark], Question | None]:
        answers, turn = self.pupil.answers.split(), self.pupil.turn
        if self.stage is Stage.INDICES:
            last = [Mark(self._ask(self.last_play, turn - 1), answers[1])] if answers else []
            return last, self._ask(self.plays[self._due], turn)
        lesson = self._lesson(self._chance(turn - len(answers)))
        marks, question = [], next(lesson)
        for answer in answers:
            marks.append(Mark(question, answer))
            try:
                question = lesson.send(answer)
            except StopIteration:
                return marks, None
        return marks, question

    def _ask(self, play: Index, turn: int) -> Question:
        return indices.ask(play, self.strategy.rules, self._chance(turn))

    def _lesson(self, chance: Random) -> Lesson:
        if self.stage is Stage.SHOE:
            return whole_shoe(self.strategy, chance)
        return _LESSONS[self.stage](self.strategy.rules.decks, chance)

    def _chance(self, turn: int) -> Random:
        return Random(f"school:{self.user}:{turn}")
