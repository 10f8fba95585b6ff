"""Each player's accuracy, mistakes and habits, and the rules that a person practises under."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import orjson

from bot.casino import tallies
from bot.casino.days import today
from bot.casino.tallies import Span
from bot.db import Database, Params, Row, Statement
from bot.engine import Message
from bot.personal import Field, Per, Stored, as_stored, estimate
from bot.rounds import store as rounds
from bot.rounds.store import Mistake
from bot.runtime.shards import Shards
from cogs.coach.habits import code_of
from cogs.progress import store as progress
from cogs.progress.rules import Badge
from cogs.progress.store import STILL_A_PERSON

_HABIT = as_stored("season", "times") | {"habit": Field("habit", code_of), "cost": estimate("cost")}
TABLES = (
    Stored("habits", "habits", _HABIT, order="season, cost DESC, habit"),
    Stored(
        "practice_rules",
        "practice_rules",
        {"book": Field("book"), "options": Field("options", orjson.loads)},
        per=Per.PERSON,
        whose="user_id = :user",
        is_one_row=True,
    ),
)

_SUMS = ("decisions", "correct", "unhinted", "unhinted_correct", "edge_cost", "mistake_cost")
BATCH_LENGTH = 300_000
"""A batch ends once its records are this long, so that a hint never waits behind many crowds."""


class Grade(NamedTuple):
    """The grade of one player's round."""

    round: int
    guild: int
    season: int
    at: int
    player: int
    sums: dict[str, float]
    """What to add to their tallies, by column, and how often they deserved each `Badge`."""
    mistakes: list[tuple[Mistake, str]]
    """Each with the code of the habit that it is a case of."""


class Habit(NamedTuple):
    code: str
    times: int
    cost: float


async def ungraded(db: Database, shards: Shards, limit: int) -> list[Row]:
    """Read the oldest rounds that wait for a grade, as arguments for `codec.decode_round`."""
    rows = await db.report(
        f"""
        SELECT {rounds.COLUMNS} FROM (
            SELECT round, SUM(length) OVER (ORDER BY round) - length AS ahead FROM (
                SELECT round, (SELECT LENGTH(record) FROM rounds WHERE id = round) AS length
                FROM ungraded
                WHERE (guild >> 22) % {shards.total} IN ({", ".join(map(str, shards.ids))})
                ORDER BY round LIMIT :limit
            ) AS oldest
        ) AS waiting JOIN rounds ON id = round WHERE ahead < {BATCH_LENGTH}
        """,
        limit=limit,
    )
    return [tuple(row) for row in rows]


def keep(
    graded: Sequence[int], grades: Sequence[Grade], zones: Mapping[int, str] | None = None
) -> list[Statement]:
    """Store a batch of grades, once. Adding them up first saves most of the writes."""
    sums: dict[tuple[int, ...], dict[str, float]] = defaultdict(lambda: dict.fromkeys(_SUMS, 0))
    seats: list[Params] = []
    habits: list[Params] = []
    good: Counter[tuple[int, int]] = Counter()
    badges: dict[tuple[int, Badge], int] = {}
    for round, guild, season, at, player, counts, mistakes in grades:
        day = today(at, zones[guild] if zones else "UTC")
        good[day, player] += int(counts.get("unhinted_correct", 0))
        for name, amount in counts.items():
            if isinstance(name, Badge):
                badges.setdefault((player, name), at)
            else:
                sums[guild, season, day, player][name] += amount
        if mistakes:
            listed = orjson.dumps([tuple(mistake) for mistake, _ in mistakes]).decode()
            seats.append({"player": player, "round": round, "mistakes": listed})
        habits += [
            {"player": player, "season": season, "habit": habit, "cost": mistake.cost}
            for mistake, habit in mistakes
        ]
    totals: list[Params] = [
        {"guild": guild, "season": season, "player": player} | counts | tallies.first_days(day)
        for (guild, season, day, player), counts in sums.items()
    ]
    periods = " OR ".join(
        f"(span = {span.value} AND since = :{span.name.lower()}"
        " AND guild = :guild AND season = :season AND player = :player)"
        for span in Span
    )
    return [
        Statement(
            "SELECT 1 FROM ungraded WHERE round = :round",
            {"round": graded[0]},
            or_refuse=Message("Those rounds are already graded."),
        ),
        Statement("DELETE FROM ungraded WHERE round = :round", [{"round": id} for id in graded]),
        Statement(
            f"UPDATE tallies SET {', '.join(f'{n} = {n} + :{n}' for n in _SUMS)} WHERE {periods}",
            totals,
        ),
        Statement(
            "UPDATE seats SET mistakes = :mistakes WHERE player = :player AND round = :round", seats
        ),
        Statement(
            f"""
            INSERT INTO habits SELECT :player, :season, :habit, 1, :cost WHERE {STILL_A_PERSON}
            ON CONFLICT (player, season, habit) DO UPDATE SET
                times = habits.times + 1, cost = habits.cost + excluded.cost
            """,
            habits,
        ),
        progress.earning_all(good),
        progress.awarding_all((player, badge, at) for (player, badge), at in badges.items()),
    ]


async def accuracy(db: Database, guild: int, player: int) -> tuple[int, int]:
    """Count right decisions, and all, in every season. Seasons are listed to follow the key."""
    sql = """
        WITH RECURSIVE seasons (n) AS (
            SELECT 1 UNION ALL
            SELECT n + 1 FROM seasons JOIN casinos ON guild = :guild AND n < season
        )
        SELECT COALESCE(SUM(correct), 0), COALESCE(SUM(decisions), 0) FROM tallies
        WHERE span = 0 AND since = 0 AND guild = :guild
            AND season IN (SELECT n FROM seasons) AND player = :player
    """
    [(correct, decisions)] = await db.read(sql, guild=guild, player=player)
    return int(correct), int(decisions)


async def habits(db: Database, player: int) -> list[Habit]:
    """List a player's habits, costliest first. Each may have a row in each season and format."""
    sql = "SELECT habit, times, cost FROM habits WHERE player = :player"
    found: dict[str, Habit] = {}
    for stored, times, cost in await db.read(sql, player=player):
        code = code_of(stored)
        before = found.get(code, Habit(code, 0, 0))
        found[code] = Habit(code, before.times + times, before.cost + cost)
    return sorted(found.values(), key=lambda habit: (-habit.cost, habit.code))


async def practice_rules(db: Database, user: int) -> tuple[str, dict[str, object]] | None:
    """Read the book and the options that a person has chosen, if they have."""
    sql = "SELECT book, options FROM practice_rules WHERE user_id = :user"
    rows = await db.read(sql, user=user)
    return (rows[0][0], orjson.loads(rows[0][1])) if rows else None


def keeping_practice_rules(user: int, book: str, options: Mapping[str, object]) -> Statement:
    sql = """
        INSERT INTO practice_rules VALUES (:user, :book, :options)
        ON CONFLICT (user_id) DO UPDATE SET book = :book, options = :options
    """
    return Statement(sql, {"user": user, "book": book, "options": orjson.dumps(options).decode()})


def clearing_practice_rules(user: int) -> Statement:
    return Statement("DELETE FROM practice_rules WHERE user_id = :user", {"user": user})
