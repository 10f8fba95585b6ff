"""Who is in the books: who has a wallet, who is on the boards, and who stays gone."""

from unittest.mock import AsyncMock

import pytest

from bot.casino import Casino, imports, log, owners, players
from bot.casino.casinos import Casinos
from bot.casino.ledger import HOUSE, INSERT, Reason, on_table
from bot.casino.players import NOBODY
from bot.db import migrations, open_database
from cogs.leaderboard import store as boards
from cogs.privacy import store as privacy
from cogs.wallet import store as wallets
from tests.cogs.leaderboard.test_boards import page, scores
from tests.support.books import (
    GUILD,
    NOW,
    START,
    USER,
    contents,
    enter,
    keys,
    new_actor,
    play,
    stake,
)


@pytest.fixture
def database(either_database):
    return either_database


async def richest(db, **options):
    return [name for name, _ in await scores(db, "richest", **options)]


def by_olive():
    return new_actor()._replace(user=USER, name="Olive")


async def test_a_wallet_is_listed_once_it_bets_claims_or_is_given_chips(db):
    names = ("Bet", "Claim", "Giver", "Taker", "Grant", "Set", "Import", "Took", "Idle")
    bet, claim, giver, taker, grant, set, imported, took, _ = [await enter(db, n) for n in names]
    assert await richest(db) == []
    await stake(db, bet, 1)
    await wallets.claim(db, Casino(), claim, next(keys), NOW)
    await wallets.give(db, Casino(), giver, taker, 1, next(keys), NOW)
    await owners.grant(db, new_actor(), grant, 1)
    await owners.set_balance(db, new_actor(), set, 1)
    await imports.import_balances(db, new_actor(), [(imported.user_id, 1, "")], AsyncMock())
    await owners.take(db, new_actor(), took, 1)
    assert sorted(await richest(db)) == sorted(names[:7])


async def test_a_look_foretells_the_wallet_and_stores_nothing(db):
    ann = await enter(db)
    await wallets.claim(db, Casino(), ann, next(keys), NOW)
    await privacy.erase(db, ann.user_id, next(keys), NOW)
    await privacy.take_break(db, ann.user_id, NOW + 5)
    for user, balance, break_until in ((ann.user_id, 0, NOW + 5), (USER, START, 0)):
        before = await contents(db)
        seen = await players.look(db, GUILD, user, "Ann", START)
        assert (seen.id, seen.balance, seen.break_until) == (NOBODY, balance, break_until)
        assert await contents(db) == before
        made = await players.enter(db, GUILD, user, "Ann", START, NOW)
        assert made._replace(id=NOBODY) == seen


async def test_an_owner_is_named_without_a_wallet_and_erased_without_a_penalty(db):
    await Casinos(db).start_season(by_olive(), 1, START)
    await Casinos(db).start_season(by_olive(), 2, START)
    assert [line.actor for line in await log.page(db, GUILD, 10, 0)] == ["Olive"] * 2
    assert await players.find(db, GUILD, USER) is None
    assert await players.balances(db, GUILD) == []
    await privacy.erase(db, USER, next(keys), NOW)
    assert "Olive" not in repr(await contents(db))
    await db.write(*by_olive().signed("came back"))
    assert (await players.enter(db, GUILD, USER, "Olive", 7, NOW)).balance == 7


async def test_an_import_opens_the_wallet_of_an_owner_who_had_none(db):
    await db.write(*by_olive().signed("looked in"))
    await imports.import_balances(db, by_olive(), [(USER, 5, "")], AsyncMock())
    assert await scores(db, "richest") == [("Olive", 5)]
    assert (await players.enter(db, GUILD, USER, "Olive", START, NOW)).balance == 5


async def test_neither_an_import_nor_a_season_brings_back_the_erased(db):
    ann = await enter(db)
    rows = [(ann.user_id, 5, "Ann")]
    await privacy.erase(db, ann.user_id, next(keys), NOW)
    await Casinos(db).start_season(new_actor(), 1, START)
    await imports.import_balances(db, new_actor(), rows, AsyncMock())
    assert str(ann.user_id) not in repr(await contents(db))

    ann = await enter(db)  # as for a bet that is then refused
    assert (await imports.import_balances(db, new_actor(), rows, AsyncMock())).changed == 0
    assert (ann.balance, await players.is_erased(db, ann)) == (START, True)
    await play(db, ann, 1, season=2)
    assert (await imports.import_balances(db, new_actor(), rows, AsyncMock())).changed == 1
    assert not await players.is_erased(db, await enter(db))


async def test_nobody_moves_up_in_a_finished_season(db, monkeypatch):
    ann, bob, cy, di = [await enter(db, name) for name in ("Ann", "Bob", "Cy", "Di")]
    for player, net in ((ann, 30), (bob, 20), (cy, 10), (di, 40)):
        await play(db, player, net)
    await db.write(players.gone([di.id]))
    await Casinos(db).start_season(new_actor(), 1, START)
    await db.write(players.gone([ann.id]), players.seen([(di.id, "Di")]))
    await privacy.erase(db, bob.user_id, next(keys), NOW)
    for board in ("richest", "profit", "biggest-win"):
        found = await page(db, board, is_current=False)
        assert [(place.rank, place.name) for place in found.standings] == [(1, "Ann"), (3, "Cy")]
    monkeypatch.setattr(boards, "PAGE", 0)  # so that Cy is ranked from off the page
    assert (await page(db, "profit", asker=cy.id, is_current=False)).own == (3, 10)


async def test_format_1_lists_those_who_did_more_than_look(database, monkeypatch):
    pasts = {
        "looked": [Reason.START],
        "was reset": [Reason.START, Reason.SEASON, Reason.TAKE],
        "erased, looked": [],
        "erased, was given": [Reason.GIFT],
        "erased, claimed": [Reason.DAILY],
        "played": [Reason.START, Reason.BET, Reason.TAKE_BACK],
        "was given": [Reason.START, Reason.GIFT],
        "imported": [Reason.IMPORT],
        "imported, left": [Reason.IMPORT],
        "played, left": [Reason.START, Reason.BET, Reason.TAKE_BACK],
    }
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "newest", lambda: 1)
        async with await open_database(database) as old:
            for id, (name, reasons) in enumerate(pasts.items(), 1):
                ends = {
                    Reason.BET: (id, on_table(id)),
                    Reason.TAKE_BACK: (on_table(id), id),
                    Reason.TAKE: (id, HOUSE),
                }
                await old.driver.script(
                    "INSERT INTO players (id, guild, user_id, name, present) VALUES "
                    f"({id}, {GUILD}, {id}, '{name}', {int('left' not in name)});"
                    f"INSERT INTO standings VALUES ({GUILD}, 1, {id}, 0);"
                )
                for reason in reasons:
                    payer, payee = ends.get(reason, (HOUSE, id))
                    values = f"({id}, '{reason}', {payer}, {payee}, 1, {NOW})"
                    await old.driver.script(f"{INSERT} VALUES {values}")
    async with await open_database(database) as db:
        assert await richest(db) == ["was given", "erased, claimed", "played", "imported"]
        assert set(pasts) - set(await richest(db, is_current=False)) == {"imported, left"}
