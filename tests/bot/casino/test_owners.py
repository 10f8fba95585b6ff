from dataclasses import replace
from unittest.mock import AsyncMock

import pytest

from bot.casino import Casino, casinos, imports, log, owners, players
from bot.casino.casinos import Casinos
from bot.casino.log import Action, ActionCode
from bot.db import Conflict
from bot.engine import Refusal
from cogs.admin.views.log import sentence
from tests.support.books import (
    GUILD,
    NOW,
    START,
    USER,
    again,
    enter,
    new_actor,
    play,
    settle,
    stake,
)


@pytest.fixture
def database(either_database):
    return either_database


async def test_what_owners_do_to_a_wallet_is_logged_unless_it_is_refused(db):
    ann, bob = await enter(db), await enter(db, "Bob")
    assert (await owners.grant(db, new_actor(ann.id), bob, 150)).balance == START + 150
    assert (await owners.take(db, new_actor(ann.id), bob, 50)).balance == START + 100
    for amount in (10**13, 0, 0):
        assert (await owners.set_balance(db, new_actor(), bob, amount)).balance == amount
    with pytest.raises(Conflict, match="not enough chips"):
        await owners.take(db, new_actor(), bob, 1)
    await stake(db, ann, 1)
    with pytest.raises(Conflict, match="chips on a table"):
        await owners.set_balance(db, new_actor(), ann, 5)
    assert await log.page(db, GUILD, 10, 2) == [
        (NOW, None, Action.of(ActionCode.SET_BALANCE, amount=10**13), "Bob"),
        (NOW, "Ann", Action.of(ActionCode.TAKE, amount=50), "Bob"),
        (NOW, "Ann", Action.of(ActionCode.GRANT, amount=150), "Bob"),
    ]
    assert await log.page(db, GUILD + 1, 10, 0) == []


async def test_an_import_sets_balances_in_batches_and_passes_over_those_at_a_table(db, monkeypatch):
    monkeypatch.setattr(imports, "IMPORT_ROWS", 2)
    ann, bob, elsewhere = await enter(db), await enter(db, "Bob"), await enter(db, guild=0)
    await stake(db, bob, 100)
    assert await imports.at_tables(db, GUILD) == {bob.user_id}
    rows = [(ann.user_id, 7, "Old"), (bob.user_id, 8, ""), (USER, 10**14, "Cy"), (USER + 1, 0, "")]
    advance = AsyncMock()
    assert await imports.import_balances(db, new_actor(), rows, advance) == (2, [bob.user_id])
    assert await imports.import_balances(db, new_actor(), rows, advance) == (0, [bob.user_id])
    assert [call.args for call in advance.await_args_list] == [(2,), (2,), (1,)]
    assert await players.balances(db, GUILD) == [
        (USER, 10**14, "Cy"),
        (bob.user_id, START, "Bob"),
        (ann.user_id, 7, "Ann"),
        (USER + 1, 0, ""),
    ]
    assert await again(db, elsewhere) == elsewhere
    await settle(db, bob, 100, 0)
    assert await imports.import_balances(db, new_actor(), rows, advance) == (1, [])
    [logged] = await log.page(db, GUILD, 10, 0)
    assert logged.action == Action.of(ActionCode.IMPORT, count=4, changed=3)


async def test_settings_outlast_memory_and_senseless_ones_are_not_kept(db, monkeypatch):
    monkeypatch.setattr(casinos, "REMEMBERED", 1)
    known, wanted = Casinos(db), Casino(book="crockfords", options={"decks": 2}, roles=[2**62])
    assert await known.change(new_actor(), lambda old: wanted, "changed") == (Casino(), wanted)
    with pytest.raises(Refusal, match="below the minimum"):
        await known.change(new_actor(), lambda old: replace(old, starting_chips=0), "spoilt")
    for guild, casino in ((GUILD, wanted), (GUILD, wanted), (0, Casino()), (GUILD, wanted)):
        assert await known.get(guild) == casino
    assert len(await log.page(db, GUILD, 10, 0)) == 1


async def test_a_season_ends_once_with_the_tables_clear_and_resets_only_its_server(db):
    known = Casinos(db)
    ann, bob, elsewhere = await enter(db), await enter(db, "Bob"), await enter(db, guild=0)
    await play(db, bob, -START)
    await stake(db, ann, 100)
    with pytest.raises(Conflict, match="chips in play"):
        await known.start_season(new_actor(), 1, 500)
    await settle(db, ann, 100, 100)
    await known.start_season(new_actor(), 1, 500)
    with pytest.raises(Conflict, match="ended already"):
        await known.start_season(new_actor(), 1, 600)
    assert (await known.get(GUILD)).season == 2
    assert [(await again(db, p)).balance for p in (ann, bob, elsewhere)] == [500, 500, START]


async def test_a_line_of_format_1_reads_like_a_new_one(db):
    ann = await enter(db)
    await db.write(*new_actor().logged("granted 1.5 to", ann.id))
    await owners.grant(db, new_actor(), ann, 150)
    lines = await log.page(db, GUILD, 10, 0)
    assert [sentence(line.action, "Olive", "Ann") for line in lines] == [
        "Olive granted 1.5 to Ann"
    ] * 2


async def test_an_import_that_is_cut_short_is_in_the_log(db):
    with pytest.raises(OSError, match="killed"):
        await imports.import_balances(
            db, new_actor(), [(USER, 5, "")], AsyncMock(side_effect=OSError("killed"))
        )
    [line] = await log.page(db, GUILD, 10, 0)
    assert sentence(line.action, "Olive", "").endswith("1 balance (unfinished)")
