import asyncio

import pytest

from bot.casino.days import DAY
from bot.casino.wares import MOST_WARES, Ware
from bot.engine import Refusal
from bot.store import holdings, purchases, wares
from bot.store.holdings import State
from tests.store.books import GUILD, NOW, START, again, deed, enter, keys


async def listed(db, role=2**60, title="", days=7, price=500):
    ware = Ware(next(keys), GUILD, role, title, days, price, 0)
    await wares.put_up(db, deed(), ware)
    return ware


async def test_an_offer_is_taken_once_at_its_price_and_the_shelf_has_a_limit(db):
    ann, old = await enter(db), await listed(db, 0, "Shark", 0)
    new = await listed(db, 0, "Shark", 0, price=900)
    taps = [purchases.buy(db, ware, ann.id, 0, next(keys), NOW) for ware in (old, new, new)]
    outcomes = await asyncio.gather(*taps, return_exceptions=True)
    assert [isinstance(each, Refusal) for each in outcomes] == [True, False, True]
    assert (await again(db, ann)).balance == START - 900
    assert await purchases.titles_worn(db, [ann.id]) == {ann.id: "Shark"}

    await asyncio.gather(*(listed(db, days=days) for days in range(MOST_WARES - 1)))
    await listed(db, days=1, price=900)
    with pytest.raises(Refusal, match="Remove one first"):
        await listed(db, days=99)


async def test_time_adds_up_and_what_was_not_given_is_refunded_once(db):
    ann, week = await enter(db), await listed(db)
    for seen, state in enumerate((State.GIVEN, State.GIVING, State.GIVEN)):
        bought = await purchases.buy(db, week, ann.id, seen, next(keys), NOW)
        [owed] = [h for h in await holdings.in_server(db, GUILD) if h.source == bought.source]
        await db.write(owed.marked(state))
        kept = await asyncio.gather(*(purchases.conclude(db, bought, NOW) for _ in range(2)))
        assert kept == [state is State.GIVEN] * 2
    ends = sorted(each.until for each in await holdings.in_server(db, GUILD))
    assert ends == [0, NOW + 7 * DAY, NOW + 14 * DAY]
    assert (await again(db, ann)).balance == START - 2 * week.price
