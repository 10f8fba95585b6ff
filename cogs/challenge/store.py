"""Daily challenges, and each player's one attempt at them."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import msgspec

from bot.casino import breaks, ledger
from bot.casino.ledger import Reason
from bot.casino.players import Player
from bot.db import Database, Row, Statement
from bot.engine import Message, Move
from bot.personal import SAME_AS_WALLET, Field, Per, Stored, as_stored, chips, flag
from bot.rounds import codec, forms
from cogs.challenge.rules import Question, Quiz
from cogs.training.duel import positions

PLACES = 3
MOST_NAMED = 10

_SELECT = "SELECT player, day, guild, at, answers, score, reward, shared FROM attempts"
_THEIRS = "player = :player AND day = :day"
_SPENT = "SELECT 1 FROM spent_attempts WHERE guild = :guild AND mark = :mark AND day >= :day"
_FINISHERS = f"""
    FROM attempts JOIN players ON players.id = player
    WHERE attempts.guild = :guild AND day = :day AND score IS NOT NULL AND present = 1
        AND player NOT IN ({breaks.BARRED})
"""

_UNFINISHED = "(guild, day) NOT IN (SELECT guild, day FROM attempts WHERE score IS NOT NULL)"
_SPEND = """
    INSERT INTO spent_attempts
    SELECT guild, :mark, MAX(day) FROM attempts WHERE player = :player GROUP BY guild
    ON CONFLICT (guild, mark) DO UPDATE SET day = excluded.day
"""
TABLES = (
    Stored(
        "challenges",
        per=Per.NOBODY,
        is_secret=True,
        # Questions are drawn afresh, unless someone's score rests on them.
        after_restore=[f"DELETE FROM {t} WHERE {_UNFINISHED}" for t in ("challenges", "attempts")],
    ),
    Stored(
        "attempts",
        "challenges",
        as_stored("day", "at", "score")
        | {"answers": Field("answers", str.split)}
        | {"reward": chips("reward"), "shared": flag("shared")},
        order="day",
        left_out={"guild": SAME_AS_WALLET},
        erase=[_SPEND, "DELETE FROM attempts WHERE player = :player"],
    ),
    Stored(
        "spent_attempts",
        fields={"last_challenge_day": Field("day")},
        per=Per.ERASURE,
        whose="guild = :guild AND mark = :mark",
        is_one_row=True,
        otherwise=(None,),
    ),
)


class Attempt(NamedTuple):
    player: int
    day: int
    guild: int
    at: int
    answers: tuple[Move, ...]
    score: int | None
    """None until it is finished."""
    reward: int
    is_shared: bool

    @property
    def key(self) -> dict[str, object]:
        return {"player": self.player, "day": self.day}


class Podium(NamedTuple):
    named: Sequence[tuple[int, str, int]]
    """Each one's place, name and score."""
    unnamed: int
    """Those whom ties put on the podium, past the most that it names."""
    own_place: int
    finishers: int


class _StoredQuestion(forms.Form):
    cards: str
    up: str
    costs: dict[Move, float]
    duel: str = ""

    @classmethod
    def of(cls, asked: Question) -> Self:
        duel = positions.encode(asked.duel) if asked.duel else ""
        return cls(" ".join(asked.cards), asked.up, asked.costs, duel)

    def question(self) -> Question:
        duel = positions.decode_move(self.duel) if self.duel else None
        return Question(tuple(self.cards.split()), self.up, self.costs, duel)


class _StoredQuiz(forms.Form):
    date: str
    rules: forms.Options
    questions: list[_StoredQuestion]


async def quiz(db: Database, guild: int, day: int) -> Quiz | None:
    sql = "SELECT paper FROM challenges WHERE guild = :guild AND day = :day"
    if not (rows := await db.read(sql, guild=guild, day=day)):
        return None
    stored = msgspec.json.decode(rows[0][0], type=_StoredQuiz)
    questions = [each.question() for each in stored.questions]
    return Quiz(stored.date, codec.decode_rules(stored.rules), questions)


async def fix_quiz(db: Database, guild: int, day: int, secret: str, quiz: Quiz) -> None:
    """Store the day's quiz, unless it has one. Of the earlier ones, only yesterday's stays."""
    questions = [_StoredQuestion.of(each) for each in quiz.questions]
    text = codec.text_of(_StoredQuiz(quiz.date, codec.encode_rules(quiz.rules), questions))
    params = {"guild": guild, "day": day, "secret": secret, "quiz": text, "yesterday": day - 1}
    steps = (
        "DELETE FROM challenges WHERE guild = :guild AND day < :yesterday",
        "DELETE FROM spent_attempts WHERE guild = :guild AND day < :yesterday",
        "INSERT INTO challenges VALUES (:guild, :day, :secret, :quiz) ON CONFLICT DO NOTHING",
    )
    await db.write(*(Statement(sql, params) for sql in steps))


async def attempt(db: Database, player: int, day: int) -> Attempt | None:
    rows = await db.read(f"{_SELECT} WHERE {_THEIRS}", player=player, day=day)
    return _attempt(rows[0]) if rows else None


async def unfinished(db: Database, user: int) -> list[Attempt]:
    """Find a person's unfinished attempts, in any server, whose questions are still kept."""
    sql = f"""
        {_SELECT} WHERE player IN (SELECT id FROM players WHERE user_id = :user) AND score IS NULL
            AND day IN (SELECT day FROM challenges WHERE challenges.guild = attempts.guild)
    """
    return [_attempt(row) for row in await db.read(sql, user=user)]


async def finished_days(db: Database, player: int, last: int) -> list[int]:
    sql = """
        SELECT day FROM attempts
        WHERE player = :player AND day <= :last AND score IS NOT NULL ORDER BY day
    """
    return [day for (day,) in await db.read(sql, player=player, last=last)]


async def is_spent(db: Database, player: Player, day: int) -> bool:
    """Whether they began this day's challenge, and then erased their data."""
    return bool(await db.read(_SPENT, guild=player.guild, mark=player.erasure_mark, day=day))


async def begin(db: Database, player: Player, day: int, now: float) -> Attempt:
    """Begin an attempt, or return the one that another request has just begun."""
    params = {"player": player.id, "guild": player.guild, "day": day, "at": int(now)}
    insert = f"""
        INSERT INTO attempts (player, day, guild, at) SELECT id, :day, guild, :at FROM players
        WHERE id = :player AND user_id IS NOT NULL AND NOT EXISTS ({_SPENT})
        ON CONFLICT DO NOTHING
    """
    erased = Message("Your data was just erased. Try again.")
    [row] = await db.write(
        Statement(insert, params | {"mark": player.erasure_mark}),
        Statement(f"{_SELECT} WHERE {_THEIRS}", params, or_refuse=erased),
    )
    return _attempt(row)


def answering(attempt: Attempt, move: Move, now: float) -> Statement:
    """Store the next answer, or refuse the transaction if it has been given since."""
    before, after = " ".join(attempt.answers), " ".join([*attempt.answers, move])
    return Statement(
        f"""
        UPDATE attempts SET answers = :after, at = :at
        WHERE {_THEIRS} AND answers = :before RETURNING day
        """,
        attempt.key | {"before": before, "after": after, "at": int(now)},
        or_refuse=Message("You already answered that."),
    )


def finishing(attempt: Attempt, score: int, reward: int, now: float) -> list[Statement]:
    """Store the score and pay. The day keys the transfer, so the ledger refuses a second."""
    params = attempt.key | {"score": score, "reward": reward, "key": attempt.day, "at": int(now)}
    paying = ledger.paying(Reason.CHALLENGE, "CAST(:reward AS BIGINT)", "WHERE id = :player")
    return [
        Statement(f"UPDATE attempts SET score = :score, reward = :reward WHERE {_THEIRS}", params),
        Statement(paying, params),
    ]


async def share(db: Database, attempt: Attempt) -> None:
    sql = f"UPDATE attempts SET shared = 1 WHERE {_THEIRS} AND shared = 0 RETURNING day"
    shared = Message("You already shared that.")
    await db.write(Statement(sql, attempt.key, or_refuse=shared))


async def unshare(db: Database, attempt: Attempt) -> None:
    await db.write(Statement(f"UPDATE attempts SET shared = 0 WHERE {_THEIRS}", attempt.key))


async def podium(db: Database, attempt: Attempt) -> Podium | None:
    """Rank the best of a finished attempt's day. Equal scores share a place."""
    if not attempt.guild:  # in DMs, the others are strangers
        return None
    day = {"guild": attempt.guild, "day": attempt.day}
    rows = await db.read(
        f"""
        SELECT place, name, score, COUNT(*) OVER () FROM (
            SELECT RANK() OVER (ORDER BY score DESC) AS place, name, score, at, player {_FINISHERS}
        ) AS ranked WHERE place <= {PLACES} ORDER BY place, at, player LIMIT {MOST_NAMED}
        """,
        **day,
    )
    [(ahead, finishers)] = await db.read(
        f"SELECT COUNT(CASE WHEN score > :score THEN 1 END), COUNT(*) {_FINISHERS}",
        **day,
        score=attempt.score,
    )
    named = [(place, name, score) for place, name, score, _ in rows]
    return Podium(named, rows[0][-1] - len(named) if rows else 0, ahead + 1, finishers)


def _attempt(row: Row) -> Attempt:
    player, day, guild, at, answers, score, reward, shared = row
    moves = tuple(map(Move, answers.split()))
    return Attempt(player, day, guild, at, moves, score, reward, bool(shared))
