"""What each player has answered in drills, and how well they know each cell of the chart."""

from typing import NamedTuple

from bot.db import Database, Statement
from bot.engine import Message, Move
from bot.personal import Stored, as_stored, flag
from cogs.training.questions import Answers, Spot


class Memory(NamedTuple):
    level: int
    turn: int
    at: int
    """With `turn`, when it reached that level."""
    slips: int
    """How many mistakes they had made on the cell in play by then."""


class Trainee(NamedTuple):
    answers: int = 0
    """How many were given, which is also the turn of the next question."""
    correct: int = 0
    counts_right: int = 0
    """From before the counting path. It is kept for the download."""
    last_question: str = ""
    last_answer: str = ""
    last_at: float = 0

    def after(self, question: str, answer: str, is_right: bool, now: float) -> "Trainee":
        correct = self.correct + is_right
        return Trainee(self.answers + 1, correct, self.counts_right, question, answer, now)


class Try(NamedTuple):
    """The last answer to a duel's position."""

    turn: int
    is_right: bool


class Pupil(NamedTuple):
    """A row of `pupils`: a player's place on the counting path."""

    turn: int = 0
    stage: int = 1
    passed: int = 0
    rules: int = 0
    answers: str = ""


_CELL = as_stored(*Spot._fields, "move", *Memory._fields)
TABLES = (
    Stored(
        "trainees", "training", as_stored(*Trainee._fields), is_one_row=True, otherwise=Trainee()
    ),
    Stored("memories", "training.cells", _CELL, order="kind, points, up, move"),
    Stored(
        "pupils", "training.counting", as_stored(*Pupil._fields), is_one_row=True, otherwise=Pupil()
    ),
    Stored(
        "duel_tries",
        "training.duels",
        as_stored("code", "turn") | {"is_right": flag("is_right")},
        order="turn",
    ),
)


async def trainee(db: Database, player: int) -> Trainee:
    sql = f"SELECT {', '.join(Trainee._fields)} FROM trainees WHERE player = :player"
    rows = await db.read(sql, player=player)
    return Trainee(*rows[0]) if rows else Trainee()


async def pupil(db: Database, player: int) -> Pupil:
    sql = f"SELECT {', '.join(Pupil._fields)} FROM pupils WHERE player = :player"
    rows = await db.read(sql, player=player)
    return Pupil(*rows[0]) if rows else Pupil()


async def memories(db: Database, player: int, answers: Answers) -> dict[Spot, Memory]:
    """Read what a player knows of this chart. A cell learnt with another move does not count."""
    sql = f"SELECT {', '.join(_CELL)} FROM memories WHERE player = :player"
    return {
        spot: Memory(*memory)
        for kind, points, up, move, *memory in await db.read(sql, player=player)
        if answers.get(spot := Spot(kind, points, up)) == move
    }


async def tries(db: Database, player: int) -> dict[str, Try]:
    """Read a player's tries by their positions, the oldest first."""
    sql = "SELECT code, turn, is_right FROM duel_tries WHERE player = :player ORDER BY turn"
    rows = await db.read(sql, player=player)
    return {code: Try(turn, bool(is_right)) for code, turn, is_right in rows}


def trying(player: int, code: str, last: Try) -> Statement:
    return Statement(
        """
        INSERT INTO duel_tries VALUES (:player, :code, :turn, :is_right)
        ON CONFLICT (player, code) DO UPDATE SET turn = excluded.turn, is_right = excluded.is_right
        """,
        {"player": player, "code": code, "turn": last.turn, "is_right": int(last.is_right)},
    )


def answering(player: int, after: Trainee) -> Statement:
    """Store an answer, or refuse the transaction if the turn is taken or the player erased."""
    return Statement(
        """
        INSERT INTO trainees
        SELECT id, :answers, :correct, :counts_right, :last_question, :last_answer, :last_at
        FROM players WHERE id = :player AND user_id IS NOT NULL
        ON CONFLICT (player) DO UPDATE SET
            answers = excluded.answers, correct = excluded.correct,
            counts_right = excluded.counts_right, last_question = excluded.last_question,
            last_answer = excluded.last_answer, last_at = excluded.last_at
        WHERE trainees.answers + 1 = excluded.answers
        RETURNING player
        """,
        {"player": player, **after._asdict()},
        or_refuse=Message("You already answered that."),
    )


def studying(player: int, after: Pupil) -> Statement:
    """Store a step on the path, or refuse as `answering` does."""
    return Statement(
        """
        INSERT INTO pupils
        SELECT id, :turn, :stage, :passed, :rules, :answers
        FROM players WHERE id = :player AND user_id IS NOT NULL
        ON CONFLICT (player) DO UPDATE SET
            turn = excluded.turn, stage = excluded.stage, passed = excluded.passed,
            rules = excluded.rules, answers = excluded.answers
        WHERE pupils.turn + 1 = excluded.turn
        RETURNING player
        """,
        {"player": player, **after._asdict()},
        or_refuse=Message("You already answered that."),
    )


def remembering(player: int, spot: Spot, move: Move, memory: Memory) -> Statement:
    return Statement(
        """
        INSERT INTO memories
        VALUES (:player, :kind, :points, :up, :move, :level, :turn, :at, :slips)
        ON CONFLICT (player, kind, points, up, move) DO UPDATE SET
            level = excluded.level, turn = excluded.turn, at = excluded.at, slips = excluded.slips
        """,
        {"player": player, "move": move.value, **spot._asdict(), **memory._asdict()},
    )
