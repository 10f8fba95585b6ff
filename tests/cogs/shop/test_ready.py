"""The offer of ready titles and monthly seasons. simcord starts on 1 January."""

import asyncio
from datetime import UTC, datetime

import pytest

from bot.casino import Casino
from bot.engine import CHIP
from cogs.shop import store
from cogs.shop.rules import READY_TITLES, ready_price
from tests.cogs.admin.test_panel import fill, opened
from tests.cogs.shop.test_shop import offer, pick
from tests.support.simulated import DAY

FEBRUARY = f"<t:{datetime(2026, 2, 1, tzinfo=UTC).timestamp():.0f}:f>"
BOTH = "Titles and seasons"


async def offered(owner):
    return await owner.press(await opened(owner, "shop"), "Ready titles…")


async def stock(casino):
    return {
        item.title: item.price // CHIP for item in await store.shelf(casino.db, casino.guild.id)
    }


async def is_monthly(casino):
    return (await casino.env.bot.casinos.get(casino.guild.id)).monthly_seasons


async def test_one_tap_does_what_was_said_and_a_title_outlasts_the_reset(casino, owner, ada):
    await owner.run("casino grant", user=ada, amount="4000")
    assert (await ada.run("shop")).buttons == []
    shown = await owner.press(await owner.run("shop"), "Ready titles…")
    assert "“Card Shark” at 3,000 · 7 days" in shown.text
    assert FEBRUARY in shown.text
    assert (await stock(casino), await is_monthly(casino)) == ({}, False)

    await owner.press(shown, BOTH)
    assert list((await stock(casino)).values()) == [1690, 3000, 5800, 9800]
    assert await ada.chips() == 5000
    log = (await owner.run("casino log")).text
    assert "“Casino Legend” at 9,800 in the shop\n**Olive** turned on monthly seasons" in log
    assert f"Wallets reset {FEBRUARY}" in (await ada.run("shop")).text
    await ada.press(await offer(ada, "Card Shark"), "Buy")
    await casino.wait(31 * DAY + 300)
    assert "**Ada** “Card Shark” has **1,000** chips" in (await ada.run("stats")).text


async def test_two_taps_at_once_add_once(venue):
    owner = venue.guild.join(venue.world.user("Olive", id=7), manage_guild=True)
    shown = [(await owner.slash(venue.channel, "shop")).message for _ in range(2)]
    for each in shown:
        await venue.play(owner, each, "Ready titles…")
    taps = await asyncio.gather(*(owner.press(each, BOTH) for each in shown))
    assert sorted("✅" in tap.message.text for tap in taps) == [False, True]
    assert len(venue.rig.store.rows("SELECT 1 FROM wares")) == 4
    assert len(venue.rig.store.rows("SELECT 1 FROM owner_log")) == 1


async def test_an_old_button_adds_nothing_twice_and_puts_nothing_back(casino, owner):
    first, second, old = [await offered(owner) for _ in range(3)]
    await owner.press(first, "Titles only")
    assert "I changed nothing" in (await owner.press(second, BOTH)).text
    assert len(await stock(casino)) == 4

    panel = await opened(owner, "shop")
    for title in await stock(casino):
        await pick(owner, panel, title, row=2)
    assert "I changed nothing" in (await owner.press(old, BOTH)).text
    assert (await stock(casino), await is_monthly(casino)) == ({}, False)


async def test_a_button_whose_date_has_passed_shows_the_new_one(casino, owner):
    shown = await offered(owner)
    await casino.wait(30 * DAY)
    await owner.press(shown, BOTH)
    assert "I changed nothing" in shown.text
    assert FEBRUARY not in shown.text
    assert not await is_monthly(casino)


async def test_an_owners_own_title_and_choice_of_seasons_stay(casino, owner):
    await fill(owner, await opened(owner, "shop"), "List a title", title="high roller", price="7")
    await owner.run("casino announcements", monthly_seasons=True)
    assert "monthly already" in (await offered(owner)).text
    await owner.run("casino announcements", monthly_seasons=False)
    shown = await offered(owner)
    assert shown.buttons == ["Add the titles", "Back"]
    await owner.press(shown, "Add the titles")
    prices = {"high roller": 7, "Regular": 1690, "Card Shark": 3000, "Casino Legend": 9800}
    assert (await stock(casino), await is_monthly(casino)) == (prices, False)


async def test_a_full_shop_takes_what_fits(casino, owner, monkeypatch):
    for module in ("ready", "store"):
        monkeypatch.setattr(f"cogs.shop.{module}.MOST_ITEMS", 1)
    shown = await offered(owner)
    assert "3 ready titles do not fit" in shown.text
    await owner.press(shown, "Titles only", "Ready titles…")
    assert (await stock(casino), await is_monthly(casino)) == ({"Regular": 1690}, False)
    await owner.press(shown, "Seasons only")
    assert (await stock(casino), await is_monthly(casino)) == ({"Regular": 1690}, True)


async def test_titles_are_in_the_servers_language_and_come_once_in_any(casino, owner):
    await owner.run("casino language", language="de")
    await owner.press(await offered(owner), "Titles only")
    assert "Stammgast" in await stock(casino)
    await owner.run("casino language", language="fr")
    assert "in the shop already" in (await offered(owner)).text


@pytest.mark.parametrize(("start", "daily"), [(1, 1), (10**6, 5), (50, 10**9), (1000, 0), (1, 0)])
def test_prices_rise_from_above_the_starting_chips(start, daily):
    casino = Casino(starting_chips=start, daily_chips=daily)
    prices = [start * CHIP, *(ready_price(casino, days) for days in READY_TITLES)]
    assert prices == sorted(set(prices))
    if daily:
        assert prices[-1] <= start * CHIP + sum(map(casino.daily, range(1, 28)))


async def test_a_reason_in_the_log_is_not_taken_for_a_choice_of_seasons(owner, ada):
    await owner.run("staff grant", user=ada, amount="5", reason="monthly seasons")
    assert BOTH in (await offered(owner)).buttons
