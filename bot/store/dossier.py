"""The short parts of a person's download, as they appear in its JSON."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.casino.acts import Act
from bot.engine import CHIP
from bot.rounds.script import in_chips
from bot.store import (
    challenges,
    grades,
    holdings,
    privacy,
    progress,
    purchases,
    reminders,
    results,
    series,
    staff,
    tallies,
    training,
)
from bot.store.database import Database
from bot.store.players import Player

HABITS = 1000


class Words(NamedTuple):
    """How to put what is stored as a code. The sentences belong to the views."""

    deed: Callable[[Act | str], str]
    habit: Callable[[str], str]


CODES = Words(deed=lambda act: act if isinstance(act, str) else act.code.value, habit=str)


async def person(db: Database, user: int) -> dict[str, Any]:
    return {
        "user_id": str(user),
        "break_until": await privacy.break_until(db, user) or None,
        "reminders": await _reminders(db, user),
    }


async def wallet(db: Database, player: Player, words: Words) -> dict[str, Any]:
    return {
        "server_id": str(player.guild) if player.guild else None,
        "name": player.name,
        "balance": in_chips(player.balance),
        "on_tables": in_chips(player.staked),
        "on_boards": bool(player.listed and player.present),
        "seed": player.seed,
        "ping": bool(player.ping),
        "tips": bool(player.tips),
        "daily_streak": player.daily_streak,
        "daily_streak_forgiven_day": player.daily_forgiven or None,
        "progress": await _progress(db, player),
        "standings": [
            {"season": season, "balance": in_chips(balance)}
            for season, balance in await privacy.standings(db, player)
        ],
        "owner_log": [
            {"at": at, "by_you": by_them, "deed": words.deed(deed)}
            for at, by_them, deed in await privacy.deeds(db, player)
        ],
        "staff_spending": [
            {"day": day, "amount": in_chips(amount)}
            for day, amount in await staff.lately(db, player)
        ],
        "prize_roles": [
            {"role_id": str(each.role), "for": each.source, "until": each.until}
            for each in await holdings.of_user(db, player.user_id or 0)
            if each.player == player.id
        ],
        "purchases": [_purchase(each) for each in await purchases.of_player(db, player.id)],
        "challenges": [_attempt(each) for each in await challenges.attempts(db, player.id)],
        "contests": [_entry(*row) for row in await results.entries_of(db, player.id)],
        "repeating_tournaments": [
            {"channel_id": str(each.channel), "every_days": each.every, "next_at": each.next_at}
            for each in await series.in_server(db, player.guild)
            if each.host == player.id
        ],
        "training": await _training(db, player),
    }


def _purchase(bought: purchases.Purchase) -> dict[str, Any]:
    what: dict[str, Any] = {"title": bought.title, "worn": bool(bought.worn)}
    if bought.role:
        what = {"role_id": str(bought.role), "days": bought.days or None}
    return what | {"at": bought.at, "price": in_chips(bought.price), "state": bought.state}


def _attempt(attempt: challenges.Attempt) -> dict[str, Any]:
    return {
        "day": attempt.day,
        "at": attempt.at,
        "answers": attempt.answers,
        "score": attempt.score,
        "reward": in_chips(attempt.reward),
        "shared": attempt.is_shared,
    }


async def _progress(db: Database, player: Player) -> dict[str, Any]:
    experience, day, earned = await progress.stored(db, player.id)
    badges = await progress.badges_of(db, player.id)
    return {
        "experience": experience,
        "last_earned": {"day": day, "experience": earned},
        "badges": [{"badge": badge, "at": at} for badge, at in badges.items()],
    }


async def _reminders(db: Database, user: int) -> dict[str, Any] | None:
    if not (theirs := await reminders.find(db, user)):
        return None
    return {
        "server_id": str(theirs.guild) if theirs.guild else None,
        "next_at": theirs.due,
        "last_sent_day": theirs.sent_day or None,
        "ignored": theirs.ignored,
        "language": theirs.language,
    }


def _entry(*row: Any) -> dict[str, Any]:
    contest, is_duel, season, at, paid, place, stack, prize, won = row
    return {
        "contest": str(contest),
        "kind": "duel" if is_duel else "tournament",
        "season": season,
        "at": at,
        "buy_in": in_chips(paid),
        "place": place,
        "stack": in_chips(stack),
        "prize": in_chips(prize),
        "won": bool(won),
    }


async def _training(db: Database, player: Player) -> dict[str, Any]:
    kept = await training.read(db, player.id)
    cells = [
        spot._asdict() | {"move": move} | memory._asdict()
        for (spot, move), memory in kept.memories.items()
    ]
    return kept.trainee._asdict() | {"cells": cells}


async def season(db: Database, player: Player, season: int, words: Words) -> dict[str, Any]:
    tally = await tallies.of_season(db, player.guild, season, player.id)
    habits = await grades.costliest_habits(db, player.id, season, HABITS)
    amounts = {
        name: in_chips(getattr(tally, name)) for name in ("profit", "biggest_win", "wagered")
    }
    costs = {name: getattr(tally, name) / CHIP for name in ("edge_cost", "mistake_cost")}
    times = {words.habit(habit.code): habit.times for habit in habits}
    return {"season": season} | tally._asdict() | amounts | costs | {"habits": times}
