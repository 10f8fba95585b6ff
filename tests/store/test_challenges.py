import asyncio
import json

import pytest

from bot.casino import Casino
from bot.casino.days import DAY
from bot.casino.progress import Badge
from bot.chat.examiner import Examiner
from bot.engine import CHIP, Move, Refusal
from bot.store import challenges, privacy, progress
from bot.store.casinos import Casinos
from cogs.download import download
from tests.store.books import NOW, START, again, deed, enter, keys

CASINO = Casino()
MIDNIGHT = CASINO.day(NOW).ends


@pytest.fixture
def examiner(db, worker):
    return Examiner(db, worker)


async def sit(examiner, player, now=NOW, *, upto=10, wrong=0):
    attempt = await examiner.under_way(CASINO, player, now)
    attempt = attempt or await examiner.begin(CASINO, player, now)
    paper = await examiner.paper(attempt)
    for place in range(len(attempt.answers), upto):
        costs = paper.questions[place].costs
        move = (max if place < wrong else min)(costs, key=costs.get)
        attempt = await examiner.answer(CASINO, attempt, place, move, now)
    return attempt


async def test_racing_presses_count_once_and_nothing_earns_a_second_attempt(db, examiner):
    ann = await enter(db)
    one, other = await asyncio.gather(*[examiner.begin(CASINO, ann, NOW) for _ in range(2)])
    assert one == other
    attempt = await sit(examiner, ann, upto=9)
    last = (await examiner.paper(attempt)).questions[9].answer
    await asyncio.gather(*[examiner.answer(CASINO, attempt, 9, last, NOW) for _ in range(2)])
    assert (await again(db, ann)).balance == START + 600 * CHIP
    earned = await progress.read(db, CASINO, ann.id, NOW)
    assert (earned.experience, {*earned.badges}) == (10, {Badge.CHALLENGER, Badge.PERFECT})
    [wallet] = json.loads((await download(db, ann.user_id))[1])["wallets"]
    assert [(each["score"], each["reward"]) for each in wallet["challenges"]] == [(100, 600)]
    moved = CASINO.in_zone("Pacific/Kiritimati", NOW)
    assert (await examiner.under_way(moved, ann, NOW)).score == 100

    await privacy.erase(db, ann.user_id, next(keys), NOW)
    await Casinos(db).start_season(deed(), 1, START)
    assert await challenges.attempts(db, ann.id) == []
    ann = await enter(db)
    with pytest.raises(Refusal, match="had your attempt today"):
        await sit(examiner, ann)
    assert (await sit(examiner, ann, NOW + DAY)).score == 100


async def test_ties_share_a_place_and_dms_have_no_podium(db, examiner):
    for name, wrong in (("Ann", 0), ("Bob", 0), ("Cy", 1), ("Di", 5)):
        attempt = await sit(examiner, await enter(db, name), wrong=wrong)
    podium = await challenges.podium(db, attempt)
    assert [each[:2] for each in podium.named] == [(1, "Ann"), (1, "Bob"), (3, "Cy")]
    assert podium[1:] == (0, 4, 4)
    in_dms = await sit(examiner, await enter(db, guild=0))
    assert (await examiner.result(await examiner.paper(in_dms), in_dms)).podium is None


async def test_midnight_leaves_an_hour_to_finish_and_a_streak_survives_a_day(db, examiner):
    ann, bob = await enter(db), await enter(db, "Bob")
    begun = [await sit(examiner, player, MIDNIGHT - 1, upto=3) for player in (ann, bob)]
    assert (await sit(examiner, ann, MIDNIGHT + 3599)).day == begun[0].day
    with pytest.raises(Refusal, match="is over"):
        await examiner.answer(CASINO, begun[1], 3, Move.HIT, MIDNIGHT + 3600)
    later = [await sit(examiner, ann, NOW + days * DAY) for days in (2, 4)]
    assert [(await examiner.streak(each)).length for each in later] == [2, 1]
