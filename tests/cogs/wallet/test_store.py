import asyncio

import pytest

from bot.casino import Casino
from bot.casino.days import DAY, next_day
from bot.engine import CHIP, Refusal
from cogs.wallet import store as wallets
from cogs.wallet.rules import TOP_UP_EVERY
from tests.support.books import NOW, START, again, enter, keys, play, settle, stake

CASINO = Casino(daily_chips=600, gift_cap=500)


@pytest.fixture
def database(either_database):
    return either_database


async def claim(db, player, now, casino=CASINO):
    return await wallets.claim(db, casino, await again(db, player), next(keys), now)


def give(db, giver, taker, chips, now=NOW):
    return wallets.give(db, CASINO, giver, taker, chips * CHIP, next(keys), now)


async def refusals(*racing):
    results = await asyncio.gather(*racing, return_exceptions=True)
    return [str(result) for result in results if isinstance(result, Exception)]


async def test_the_daily_comes_once_a_calendar_day_and_grows_with_a_streak(db):
    ann, midnight = await enter(db), next_day(NOW)
    assert (await claim(db, ann, midnight - 1)).amount == 600 * CHIP
    assert (await claim(db, ann, midnight)).amount == 700 * CHIP
    with pytest.raises(Refusal, match="had today's chips"):
        await claim(db, ann, midnight + DAY - 1)
    reason, amount, ann = await claim(db, ann, midnight + 3 * DAY)
    assert (reason, amount, ann.balance) == ("daily", 600 * CHIP, START + 1900 * CHIP)


async def test_racing_claims_pay_one_daily_and_then_one_top_up(db):
    ann = await enter(db)
    for paid in (START + 600 * CHIP, CASINO.top_up):
        racing = [wallets.claim(db, CASINO, ann, next(keys), NOW) for _ in range(3)]
        assert len(await refusals(*racing)) == 2
        assert (await again(db, ann)).balance == paid
        await play(db, ann, -paid)
        ann = await again(db, ann)


async def test_a_top_up_is_hourly_and_not_for_chips_that_are_only_on_a_table(db):
    casino, ann = Casino(daily_chips=0), await enter(db)
    await stake(db, ann, START)
    with pytest.raises(Refusal, match="If you go broke"):
        await claim(db, ann, NOW, casino)
    await settle(db, ann, START, 50 - START)
    assert (await claim(db, ann, NOW, casino))[:2] == ("top-up", 50)
    await play(db, ann, -CHIP)
    with pytest.raises(Refusal, match="next top-up"):
        await claim(db, ann, NOW + TOP_UP_EVERY - 1, casino)
    assert (await claim(db, ann, NOW + TOP_UP_EVERY, casino)).player.balance == CHIP


async def test_racing_gifts_stop_at_the_cap_at_either_end_until_midnight(db):
    ann, bob, cy, di = [await enter(db, name) for name in ("Ann", "Bob", "Cy", "Di")]
    [refusal] = await refusals(*(give(db, ann, taker, 250) for taker in (bob, cy, di)))
    assert "daily cap" in refusal
    [refusal] = await refusals(give(db, cy, bob, 250), give(db, di, bob, 1))
    assert "daily cap" in refusal
    assert (await again(db, bob)).balance == START + 500 * CHIP
    assert (await give(db, ann, bob, 500, next_day(NOW))).balance == 0
    with pytest.raises(Refusal, match="not enough chips"):
        await give(db, ann, bob, 1, NOW + 2 * DAY)


async def test_a_daily_claimed_under_a_clock_that_was_ahead_blocks_no_later_one(db):
    ann = await enter(db)
    await claim(db, ann, NOW + 400 * DAY)
    assert (await claim(db, ann, NOW)).amount == 700 * CHIP
    with pytest.raises(Refusal, match="had today's chips"):
        await claim(db, ann, NOW)
