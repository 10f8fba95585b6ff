import asyncio
import json

import pytest

from bot.casino import Casino
from bot.casino.casinos import Casinos
from bot.casino.days import DAY
from bot.engine import CHIP, Move, Refusal
from cogs.challenge import attempts
from cogs.challenge import store as challenges
from cogs.privacy import store as privacy
from cogs.privacy.attachment import download
from cogs.progress import store as progress
from cogs.progress.rules import Badge
from tests.support.books import NOW, START, again, enter, keys, new_actor

CASINO = Casino()
MIDNIGHT = CASINO.day(NOW).ends


@pytest.fixture
def database(either_database):
    return either_database


@pytest.fixture
def sit(db, worker):
    async def sit(player, now=NOW, *, upto=10, wrong=0):
        attempt = await attempts.under_way(db, CASINO, player, now)
        attempt = attempt or await attempts.begin(db, worker, CASINO, player, now)
        quiz = await attempts.quiz_of(db, attempt)
        for place in range(len(attempt.answers), upto):
            costs = quiz.questions[place].costs
            move = (max if place < wrong else min)(costs, key=costs.get)
            attempt = await attempts.answer(db, CASINO, attempt, place, move, now)
        return attempt

    return sit


async def test_racing_presses_count_once_and_nothing_earns_a_second_attempt(db, worker, sit):
    ann = await enter(db)
    one, other = await asyncio.gather(
        *[attempts.begin(db, worker, CASINO, ann, NOW) for _ in range(2)]
    )
    assert one == other
    attempt = await sit(ann, upto=9)
    last = (await attempts.quiz_of(db, attempt)).questions[9].answer
    await asyncio.gather(*[attempts.answer(db, CASINO, attempt, 9, last, NOW) for _ in range(2)])
    assert (await again(db, ann)).balance == START + 600 * CHIP
    earned = await progress.read(db, CASINO, ann.id, NOW)
    assert (earned.experience, {*earned.badges}) == (10, {Badge.CHALLENGER, Badge.PERFECT})
    [wallet] = json.loads((await download(db, ann.user_id))[1])["wallets"]
    assert [(each["score"], each["reward"]) for each in wallet["challenges"]] == [(100, 600)]
    moved = CASINO.in_zone("Pacific/Kiritimati", NOW)
    assert (await attempts.under_way(db, moved, ann, NOW)).score == 100

    await privacy.erase(db, ann.user_id, next(keys), NOW)
    await Casinos(db).start_season(new_actor(), 1, START)
    assert not await db.read("SELECT 1 FROM attempts WHERE player = :id", id=ann.id)
    ann = await enter(db)
    with pytest.raises(Refusal, match="had your attempt today"):
        await sit(ann)
    assert (await sit(ann, NOW + DAY)).score == 100


async def test_ties_share_a_place_and_dms_have_no_podium(db, sit):
    for name, wrong in (("Ann", 0), ("Bob", 0), ("Cy", 1), ("Di", 5)):
        attempt = await sit(await enter(db, name), wrong=wrong)
    podium = await challenges.podium(db, attempt)
    assert [each[:2] for each in podium.named] == [(1, "Ann"), (1, "Bob"), (3, "Cy")]
    assert podium[1:] == (0, 4, 4)
    in_dms = await sit(await enter(db, guild=0))
    assert await challenges.podium(db, in_dms) is None


async def test_midnight_leaves_an_hour_to_finish_and_a_streak_survives_a_day(db, sit):
    ann, bob = await enter(db), await enter(db, "Bob")
    begun = [await sit(player, MIDNIGHT - 1, upto=3) for player in (ann, bob)]
    assert (await sit(ann, MIDNIGHT + 3599)).day == begun[0].day
    with pytest.raises(Refusal, match="is over"):
        await attempts.answer(db, CASINO, begun[1], 3, Move.HIT, MIDNIGHT + 3600)
    later = [await sit(ann, NOW + days * DAY) for days in (2, 4)]
    assert [(await attempts.streak(db, each)).length for each in later] == [2, 1]
