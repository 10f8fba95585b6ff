"""Everything that is kept about one person, as a file that they can download."""

import asyncio
import io
import zipfile
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import orjson

from bot.chat.wording import speaking
from bot.engine import CHIP
from bot.rounds.script import in_chips, result_of
from bot.store import (
    Database,
    challenges,
    grades,
    holdings,
    ledger,
    players,
    privacy,
    progress,
    purchases,
    reminders,
    results,
    rounds,
    series,
    staff,
    tallies,
    training,
)
from bot.store.players import Player
from bot.views import acts
from bot.views.habits import habit_name

T = TypeVar("T")

PAGE = 1000
ZIPPED_ABOVE = 2**20


async def download(db: Database, user: int) -> tuple[str, bytes]:
    with speaking("en"):
        wallets = [await _wallet(db, player) for player in await players.everywhere(db, user)]
    until = await privacy.break_until(db, user)
    data = orjson.dumps(
        {
            "user_id": str(user),
            "break_until": until or None,
            "reminders": await _reminders(db, user),
            "wallets": wallets,
        },
        option=orjson.OPT_INDENT_2,
    )
    if len(data) <= ZIPPED_ABOVE:
        return "holecard.json", data
    return "holecard.zip", await asyncio.to_thread(_zipped, data)


def _zipped(data: bytes) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("holecard.json", data)
    return buffer.getvalue()


async def _wallet(db: Database, player: Player) -> dict[str, Any]:
    played = [
        {
            "round": str(each.record.id),
            "season": each.record.season,
            "at": each.record.at,
            "bets": [in_chips(box.bet) for box in boxes.values()],
            "moves": [made.play.move for made in each.record.moves if made.play.box in boxes],
            "mistakes": [
                {"move": slip.move, "better": slip.better, "cost": slip.cost / CHIP}
                for slip in each.mistakes
            ],
            **result_of(boxes, each.record.dealer),
        }
        async for each in _all(partial(rounds.history, db, player.id))
        for boxes in [each.record.boxes_of(player.id)]
    ]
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
        "seasons": [await _season(db, player, n) for n in sorted({r["season"] for r in played})],
        "standings": [
            {"season": season, "balance": in_chips(balance)}
            for season, balance in await privacy.standings(db, player)
        ],
        "owner_log": [
            {"at": at, "by_you": by_them, "deed": acts.without_names(deed)}
            for at, by_them, deed in await privacy.deeds(db, player)
        ],
        "staff_spending": [
            {"day": day, "amount": in_chips(amount)}
            for day, amount in await staff.lately(db, player)
        ],
        "prize_roles": [
            {"role_id": str(each.role), "for": each.source, "until": each.until}
            for each in await holdings.in_server(db, player.guild)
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
        "ledger": [
            {"at": entry.at, "reason": entry.reason, "change": in_chips(entry.change)}
            async for entry in _all(partial(ledger.entries, db, player.id))
        ],
        "rounds": played,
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


async def _season(db: Database, player: Player, season: int) -> dict[str, Any]:
    tally = await tallies.of_season(db, player.guild, season, player.id)
    habits = await grades.costliest_habits(db, player.id, season, PAGE)
    amounts = {
        name: in_chips(getattr(tally, name)) for name in ("profit", "biggest_win", "wagered")
    }
    costs = {name: getattr(tally, name) / CHIP for name in ("edge_cost", "mistake_cost")}
    times = {str(habit_name(habit.code)): habit.times for habit in habits}
    return {"season": season} | tally._asdict() | amounts | costs | {"habits": times}


async def _all(page: Callable[[int, int], Awaitable[Sequence[T]]]) -> AsyncIterator[T]:
    offset = 0
    while items := await page(PAGE, offset):
        offset += len(items)
        for item in items:
            yield item
