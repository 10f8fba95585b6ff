"""One player's drill of duel positions: which mistake is due, and what an answer changes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from bot.casino import Casino
from bot.casino.players import Player
from bot.db import Database, Statement
from bot.engine import Move
from cogs.duel.review.choices import cost
from cogs.duel.review.store import mistakes
from cogs.progress import store as progress
from cogs.training import store
from cogs.training.drills import BREATHER, MISSED, RESTS
from cogs.training.duel.positions import LONGEST, Chances, Position, encode
from cogs.training.store import Trainee, Try


class Verdict(NamedTuple):
    position: Position
    made: int | Move
    chances: Chances

    @property
    def is_right(self) -> bool:
        return not cost(self.chances, self.made)

    @property
    def best(self) -> int | Move:
        best: int | Move = max(self.chances, key=self.chances.__getitem__)
        return best

    @property
    def to_explain(self) -> Chances:
        """The choices to compare. A right answer is argued for, though another is a hair better."""
        worse = {each: chance for each, chance in self.chances.items() if cost(self.chances, each)}
        if self.is_right and worse:
            return {self.made: self.chances[self.made], **worse}
        return self.chances


class Practice(NamedTuple):
    """A player's place in the drill. It shares its turn with the drills on the chart."""

    trainee: Trainee
    slips: Sequence[str]
    """The positions that they got wrong in duels, the most pressing first."""
    tries: Mapping[str, Try]

    @classmethod
    async def load(cls, db: Database, player: Player) -> Self:
        trainee = await store.trainee(db, player.id)
        codes = map(encode, await mistakes(db, player.id))
        slips = [code for code in codes if len(code) <= LONGEST]
        return cls(trainee, slips, await store.tries(db, player.id))

    @property
    def turn(self) -> int:
        return self.trainee.answers

    def mistake(self) -> str | None:
        """Pick a mistake from a duel, or else a miss that has rested. None calls for a new one."""
        due = [code for code in self.slips if code not in self.tries]
        if (self.turn + 1) % BREATHER:
            rested = self.turn - RESTS[MISSED].questions
            due += [code for code, (at, right) in self.tries.items() if not right and at <= rested]
        return due[0] if due else None

    def keeping(
        self, verdict: Verdict, answer: str, casino: Casino, player: int, now: float
    ) -> list[Statement]:
        """Store an answer and what it earns, in a transaction that can happen only once."""
        code, is_right = encode(verdict.position), verdict.is_right
        steps = [store.answering(player, self.trainee.after(code, answer, is_right, now))]
        steps += progress.earning(casino, player, int(is_right), now)
        if not is_right or code in self.slips or code in self.tries:
            steps.append(store.trying(player, code, Try(self.turn, is_right)))
        return steps
