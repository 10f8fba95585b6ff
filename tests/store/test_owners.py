from dataclasses import replace
from unittest.mock import AsyncMock

import pytest

from bot.casino import Casino
from bot.casino.acts import Act, Did
from bot.engine import Refusal
from bot.store import Conflict, casinos, owners, players
from bot.store.casinos import Casinos
from bot.views import acts
from tests.store.books import GUILD, NOW, START, USER, again, deed, enter, play, settle, stake


async def test_what_owners_do_to_a_wallet_is_logged_unless_it_is_refused(db):
    ann, bob = await enter(db), await enter(db, "Bob")
    assert (await owners.grant(db, deed(ann.id), bob, 150)).balance == START + 150
    assert (await owners.take(db, deed(ann.id), bob, 50)).balance == START + 100
    for amount in (10**13, 0, 0):
        assert (await owners.set_balance(db, deed(), bob, amount)).balance == amount
    with pytest.raises(Conflict, match="not enough chips"):
        await owners.take(db, deed(), bob, 1)
    await stake(db, ann, 1)
    with pytest.raises(Conflict, match="chips on a table"):
        await owners.set_balance(db, deed(), ann, 5)
    assert await owners.log(db, GUILD, 10, 2) == [
        (NOW, None, Act.of(Did.SET_BALANCE, amount=10**13), "Bob"),
        (NOW, "Ann", Act.of(Did.TAKE, amount=50), "Bob"),
        (NOW, "Ann", Act.of(Did.GRANT, amount=150), "Bob"),
    ]
    assert await owners.log(db, GUILD + 1, 10, 0) == []


async def test_an_import_sets_balances_in_batches_and_passes_over_those_at_a_table(db, monkeypatch):
    monkeypatch.setattr(owners, "IMPORT_ROWS", 2)
    ann, bob, elsewhere = await enter(db), await enter(db, "Bob"), await enter(db, guild=0)
    await stake(db, bob, 100)
    assert await owners.at_tables(db, GUILD) == {bob.user_id}
    rows = [(ann.user_id, 7, "Old"), (bob.user_id, 8, ""), (USER, 10**14, "Cy"), (USER + 1, 0, "")]
    advance = AsyncMock()
    assert await owners.import_balances(db, deed(), rows, advance) == (2, [bob.user_id])
    assert await owners.import_balances(db, deed(), rows, advance) == (0, [bob.user_id])
    assert [call.args for call in advance.await_args_list] == [(2,)] * 4
    assert await players.balances(db, GUILD) == [
        (USER, 10**14, "Cy"),
        (bob.user_id, START, "Bob"),
        (ann.user_id, 7, "Ann"),
        (USER + 1, 0, ""),
    ]
    assert await again(db, elsewhere) == elsewhere
    [logged] = await owners.log(db, GUILD, 10, 0)
    assert logged.deed == Act.of(Did.IMPORT, count=4, changed=2)


async def test_settings_outlast_memory_and_senseless_ones_are_not_kept(db, monkeypatch):
    monkeypatch.setattr(casinos, "REMEMBERED", 1)
    known, wanted = Casinos(db), Casino(book="crockfords", options={"decks": 2}, roles=[2**62])
    assert await known.change(deed(), lambda old: wanted, "changed") == (Casino(), wanted)
    with pytest.raises(Refusal, match="could not afford"):
        await known.change(deed(), lambda old: replace(old, starting_chips=0), "spoilt")
    for guild, casino in ((GUILD, wanted), (GUILD, wanted), (0, Casino()), (GUILD, wanted)):
        assert await known.get(guild) == casino
    assert len(await owners.log(db, GUILD, 10, 0)) == 1


async def test_a_season_ends_once_with_the_tables_clear_and_resets_only_its_server(db):
    known = Casinos(db)
    ann, bob, elsewhere = await enter(db), await enter(db, "Bob"), await enter(db, guild=0)
    await play(db, bob, -START)
    await stake(db, ann, 100)
    with pytest.raises(Conflict, match="still chips on a table"):
        await known.start_season(deed(), 1, 500)
    await settle(db, ann, 100, 100)
    await known.start_season(deed(), 1, 500)
    with pytest.raises(Conflict, match="ended already"):
        await known.start_season(deed(), 1, 600)
    assert (await known.get(GUILD)).season == 2
    assert [(await again(db, p)).balance for p in (ann, bob, elsewhere)] == [500, 500, START]


async def test_a_line_of_format_1_reads_like_a_new_one(db):
    ann = await enter(db)
    await db.write(deed().logged("granted 1.5 to", ann.id))
    await owners.grant(db, deed(), ann, 150)
    lines = await owners.log(db, GUILD, 10, 0)
    assert [acts.sentence(line.deed, "Olive", "Ann") for line in lines] == [
        "Olive granted 1.5 to Ann"
    ] * 2


async def test_an_import_that_is_cut_short_is_in_the_log(db):
    with pytest.raises(OSError, match="killed"):
        await owners.import_balances(
            db, deed(), [(USER, 5, "")], AsyncMock(side_effect=OSError("killed"))
        )
    [line] = await owners.log(db, GUILD, 10, 0)
    assert line.deed == Act.of(Did.BEGIN_IMPORT, count=1)
