import asyncio

import pytest

from bot.casino import owners
from bot.casino.days import DAY
from bot.chat.roles import awards
from bot.chat.roles.awards import State
from bot.engine import Refusal
from cogs.shop import store
from cogs.shop.rules import MOST_ITEMS, Item
from tests.support.books import GUILD, NOW, START, again, enter, keys, new_actor


@pytest.fixture
def database(either_database):
    return either_database


async def listed(db, role=2**60, title="", days=7, price=500):
    item = Item(next(keys), GUILD, role, title, days, price, 0)
    await store.put_up(db, new_actor(), item)
    return item


async def test_an_offer_is_taken_once_at_its_price_and_the_shelf_has_a_limit(db):
    ann, old = await enter(db), await listed(db, 0, "Shark", 0)
    new = await listed(db, 0, "Shark", 0, price=900)
    taps = [store.buy(db, item, ann.id, 0, next(keys), NOW) for item in (old, new, new)]
    outcomes = await asyncio.gather(*taps, return_exceptions=True)
    assert [isinstance(each, Refusal) for each in outcomes] == [True, False, True]
    assert (await again(db, ann)).balance == START - 900
    assert await store.titles_worn(db, [ann.id]) == {ann.id: "Shark"}

    await asyncio.gather(*(listed(db, days=days) for days in range(MOST_ITEMS - 1)))
    await listed(db, days=1, price=900)
    with pytest.raises(Refusal, match="Remove one first"):
        await listed(db, days=99)


async def test_time_adds_up_and_what_was_not_given_is_refunded_once(db):
    ann, week = await enter(db), await listed(db)
    for seen, state in enumerate((State.GIVEN, State.GIVING, State.GIVEN)):
        bought = await store.buy(db, week, ann.id, seen, next(keys), NOW)
        [owed] = [h for h in await awards.in_server(db, GUILD) if h.source == bought.source]
        await db.write(owed.marked(state))
        kept = await asyncio.gather(*(store.conclude(db, bought, NOW) for _ in range(2)))
        assert kept == [state is State.GIVEN] * 2
    ends = sorted(each.until for each in await awards.in_server(db, GUILD))
    assert ends == [0, NOW + 7 * DAY, NOW + 14 * DAY]
    assert (await again(db, ann)).balance == START - 2 * week.price


async def test_a_pending_role_holds_off_a_second_purchase_and_a_set_balance(db):
    ann, week = await enter(db), await listed(db)
    bought = await store.buy(db, week, ann.id, 0, next(keys), NOW)
    with pytest.raises(Refusal, match="on its way"):
        await store.buy(db, week, ann.id, 1, next(keys), NOW)
    with pytest.raises(Refusal):
        await owners.set_balance(db, new_actor(), ann, 0)
    await store.conclude(db, bought, NOW)
    ann = await again(db, ann)
    assert (ann.balance, ann.staked) == (START, 0)
