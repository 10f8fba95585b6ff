from dataclasses import replace
from datetime import datetime

import pytest

from bot.casino import days
from bot.casino.casinos import Casinos
from bot.engine import Refusal
from cogs.calendar import store
from tests.support.books import GUILD, NOW, START, enter, new_actor, play


@pytest.fixture
def database(either_database):
    return either_database


def on(moment):
    return new_actor()._replace(at=int(datetime.fromisoformat(moment).timestamp()))


def monthly(casino):
    return replace(casino, monthly_seasons=True)


async def dates(db):
    return [str(days.date_of(item.day)) for item in await store.agenda(db, GUILD)]


async def test_no_setting_ends_a_season_at_once(db):
    casinos = Casinos(db)
    store.follow(casinos)
    await casinos.change(on("2026-01-31T23:59Z"), monthly, "made seasons monthly")
    assert await dates(db) == ["2026-03-01"]
    with pytest.raises(Refusal, match="would end at once"):
        await casinos.set_zone(on("2026-02-28T20:00Z"), "Tokyo")
    assert (await casinos.get(GUILD)).timezone == "UTC"
    await casinos.start_season(on("2026-03-01T00:00Z"), 1, START)
    await casinos.set_zone(on("2026-03-01T00:01Z"), "Honolulu")
    assert await dates(db) == ["2026-04-01"]


async def test_a_recap_adds_up_a_week_across_seasons(db):
    ann = await enter(db)
    await play(db, ann, 10)
    await play(db, ann, 30, season=2)
    week = await store.of_week(db, GUILD, days.monday(days.today(NOW)))
    assert (week.players, week.hands) == (1, 2)
    assert [each.score for each in week.profit + week.biggest_win] == [40, 30]
