"""What the coach made of each player's decisions."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import orjson

from bot.casino.days import today
from bot.casino.progress import Badge, badge_for
from bot.engine import Decision, Message, Move
from bot.runtime.shards import Shards
from bot.store import progress, rounds, tallies
from bot.store.database import Database
from bot.store.driver import Params, Row, Statement
from bot.store.habits import code_of
from bot.store.progress import STILL_A_PERSON
from bot.store.rounds import Mistake
from bot.store.tallies import Span

_SUMS = ("decisions", "correct", "unhinted", "unhinted_correct", "edge_cost", "mistake_cost")
BATCH_LENGTH = 300_000
"""A batch ends once its records are this long, so that a hint never waits behind many crowds."""


class Grade(NamedTuple):
    """One player's round."""

    round: int
    guild: int
    season: int
    at: int
    player: int
    sums: dict[str, float]
    """What to add to their tallies, by column, and how often they deserved each `Badge`."""
    mistakes: list[tuple[Mistake, str]]
    """Each with the code of the habit that it is a case of."""

    def credit(self, decision: Decision, move: Move, *, is_good: bool) -> None:
        if is_good and (badge := badge_for(decision, move)):
            self.sums[badge] += 1


class Accuracy(NamedTuple):
    correct: int
    decisions: int


class Habit(NamedTuple):
    code: str
    times: int
    cost: float


async def ungraded(db: Database, shards: Shards, limit: int) -> list[Row]:
    """The oldest rounds that wait for a grade, as arguments for `codec.decode_round`."""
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
            or_refuse=Message("Those rounds have been graded already."),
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


async def accuracy(db: Database, guild: int, player: int) -> Accuracy:
    """Over every season. They are listed so that the sum can follow the tallies' key."""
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
    return Accuracy(int(correct), int(decisions))


async def costliest_habits(
    db: Database, player: int, season: int | None, limit: int
) -> list[Habit]:
    """In one season, or in all. A habit may have a row in each season and format."""
    sql = "SELECT habit, times, cost FROM habits WHERE player = :player"
    if season is not None:
        sql += " AND season = :season"
    times: Counter[str] = Counter()
    costs: defaultdict[str, float] = defaultdict(float)
    for stored, count, cost in await db.report(sql, player=player, season=season):
        code = code_of(stored)
        times[code] += count
        costs[code] += cost
    ranked = sorted(costs, key=lambda code: (-costs[code], code))
    return [Habit(code, times[code], costs[code]) for code in ranked[:limit]]
