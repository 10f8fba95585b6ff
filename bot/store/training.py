"""What each player has answered in drills, and how well they know each cell of the chart."""

from collections import Counter
from typing import NamedTuple

from bot.engine import Message, Move
from bot.store.database import Database
from bot.store.driver import Statement
from bot.store.habits import Lapse, Misplay, code_of


class Spot(NamedTuple):
    """A cell of the chart, named as in a `Misplay`."""

    kind: str
    points: int
    up: int


class Memory(NamedTuple):
    level: int
    turn: int
    at: int
    """With `turn`, when it reached that level."""
    slips: int
    """How many mistakes they had made on the cell in play by then."""


class Trainee(NamedTuple):
    answers: int = 0
    """Also the turn of the next question."""
    correct: int = 0
    counts_right: int = 0
    last_question: str = ""
    last_answer: str = ""
    last_at: float = 0


class Kept(NamedTuple):
    trainee: Trainee
    memories: dict[tuple[Spot, Move], Memory]
    """By cell, and by the move that was right there."""
    misplays: Counter[Misplay]
    """Their mistakes in play, over all seasons."""


async def read(db: Database, player: int) -> Kept:
    """The turn is read first, so an answer that slips in between makes it stale, and is noticed."""
    return Kept(
        await _trainee(db, player), await _memories(db, player), await _misplays(db, player)
    )


async def _trainee(db: Database, player: int) -> Trainee:
    sql = f"SELECT {', '.join(Trainee._fields)} FROM trainees WHERE player = :player"
    rows = await db.read(sql, player=player)
    return Trainee(*rows[0]) if rows else Trainee()


async def _memories(db: Database, player: int) -> dict[tuple[Spot, Move], Memory]:
    sql = """
        SELECT kind, points, up, move, level, turn, at, slips FROM memories WHERE player = :player
    """
    return {
        (Spot(kind, points, up), Move(move)): Memory(*memory)
        for kind, points, up, move, *memory in await db.read(sql, player=player)
    }


async def _misplays(db: Database, player: int) -> Counter[Misplay]:
    sql = "SELECT habit, times FROM habits WHERE player = :player"
    made: Counter[Misplay] = Counter()
    for stored, times in await db.read(sql, player=player):
        if (code := code_of(stored)) not in tuple(Lapse):
            made[Misplay.of(code)] += times
    return made


def answering(player: int, after: Trainee) -> Statement:
    """Refuses its transaction if that turn has been taken, or the player has been erased."""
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
        or_refuse=Message("That question has been answered already."),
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
