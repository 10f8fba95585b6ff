"""The weekly totals agree with the ledger, whatever happens while they are being counted."""

import asyncio
import sqlite3
from contextlib import closing

import asyncpg
import pytest

from bot.casino import days, deposits, ledger, tallies
from bot.casino.casinos import Casinos
from bot.casino.ledger import HOUSE, Reason, Transfer
from bot.db import Statement, Unavailable, open_database
from bot.engine import CHIP, WALLET_LIMIT
from cogs.activity import fold, rules, store
from cogs.privacy import servers
from cogs.privacy import store as privacy
from tests.fixtures import midgame_2
from tests.support import books
from tests.support.books import GUILD, NOW, START, keys

WEEK = days.WEEK * days.DAY
on_both = pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)


@pytest.fixture
def database(request, tmp_path):
    if getattr(request, "param", "") == "postgres":
        return request.getfixturevalue("postgres_database")
    return str(tmp_path / "holecard.db")


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(fold, "BATCH", 4)


async def counted(db, guild=GUILD, now=NOW):
    await fold.catch_up(db)
    return await store.weeks(db, guild, rules.mondays(days.today(now)))


def figures(weeks):
    return [(week.players, week.hands, week.newcomers, week.came_back) for week in weeks]


def change(weeks):
    made, spent = rules.made_and_spent(weeks)
    return sum(made.values()) - sum(spent.values())


async def in_wallets(db, guild=GUILD):
    rows = await db.report("SELECT balance + staked FROM players WHERE guild = :guild", guild=guild)
    return sum(worth for (worth,) in rows)


async def play(db, player, net=CHIP, at=NOW):
    bet = Transfer(next(keys), Reason.BET, player.id, -player.id, 2 * CHIP)
    await db.write(bet.at(at))
    await books.settle(db, player, 2 * CHIP, net, at=at)


async def move(db, reason, payer, payee, chips, purse=ledger.WALLET):
    await db.write(Transfer(next(keys), reason, payer, payee, chips * CHIP, purse).at(NOW))


@on_both
async def test_made_less_spent_is_the_change_in_all_wallets(db):
    ann, bob, cy = [await books.enter(db, name) for name in ("Ann", "Bob", "Cy")]
    await books.play(db, await books.enter(db, "Di", guild=GUILD + 1), 500 * CHIP)
    await books.play(db, ann, 30 * CHIP)
    await books.play(db, bob, -100 * CHIP)
    await move(db, Reason.DAILY, HOUSE, ann.id, 200)
    await move(db, Reason.GIFT, ann.id, bob.id, 50)
    await move(db, Reason.GRANT, HOUSE, bob.id, 40)
    await move(db, Reason.TAKE, bob.id, HOUSE, 15)
    await move(db, Reason.PURCHASE, ann.id, HOUSE, 300)
    await move(db, Reason.START, HOUSE, ann.id, 9000, purse=7)  # a contest's own chips
    await db.write(*deposits.paying_in(Reason.BUY_IN, bob.id, 7, 20 * CHIP, next(keys), NOW))
    assert change(await counted(db)) == await in_wallets(db)

    forfeit = deposits.forfeiting(Reason.BUY_IN, "purse = 7")
    await db.write(*(Statement(sql, {"at": NOW}) for sql in forfeit))
    await move(db, Reason.PRIZE, HOUSE, ann.id, 120)
    await privacy.erase(db, cy.user_id, next(keys), NOW)
    await Casinos(db).start_season(books.new_actor(), 1, START)
    await books.stake(db, ann, 10 * CHIP)
    weeks = await counted(db)
    assert change(weeks) == await in_wallets(db) == 2 * START
    made, spent = [
        [(str(source), amount / CHIP) for source, amount in sources.items()]
        for sources in rules.made_and_spent(weeks)
    ]
    assert made == [
        ("New wallets", 3000),
        ("Daily claims", 200),
        ("Prizes", 100),
        ("Season resets", 45),
        ("Owners and staff", 25),
    ]
    assert spent == [("Other", 1000), ("Shop", 300), ("Tables", 70)]


@on_both
async def test_a_newcomer_comes_back_by_playing_in_the_next_week(db):
    ann, bob, cy, _ = [await books.enter(db, name) for name in ("Ann", "Bob", "Cy", "Di")]
    for ago, people in ((2, [ann, bob, ann]), (1, [ann, cy, ann, ann]), (0, [bob, cy, ann])):
        for net, player in zip((CHIP, -CHIP, 0, -2 * CHIP), people, strict=False):
            await play(db, player, net, NOW - ago * WEEK)
    assert figures(await counted(db))[-4:] == [
        (0, 0, 0, 0),
        (2, 3, 2, 1),
        (2, 4, 1, 1),
        (3, 3, 0, 0),
    ]


async def test_figures_outlast_tallies_seasons_and_erasure(db):
    ann, bob = await books.enter(db), await books.enter(db, "Bob")
    await play(db, ann, at=NOW - 3 * WEEK)
    await play(db, ann, -CHIP, at=NOW - 2 * WEEK)
    await tallies.prune(db, NOW)  # before they are counted, as after an upgrade
    await play(db, ann)
    await db.write(Statement("UPDATE tallies SET hands = 3", {}))  # it was on three boxes
    before = figures(await counted(db))
    assert before[-4:] == [(1, 1, 1, 1), (1, 1, 0, 0), (0, 0, 0, 0), (1, 3, 0, 0)]
    await privacy.erase(db, ann.user_id, next(keys), NOW)
    await Casinos(db).start_season(books.new_actor(), 1, START)
    await play(db, bob)
    await tallies.prune(db, NOW + 4 * WEEK)
    assert figures(await counted(db)) == [*before[:-1], (2, 3, 1, 0)]


async def test_a_week_begins_at_the_servers_own_midnight(db):
    await Casinos(db).set_zone(books.new_actor(), "Asia/Kathmandu")
    ann = await books.enter(db)
    midnight = days.next_day(NOW, "Asia/Kathmandu")
    await play(db, ann, at=midnight - 1)
    await play(db, ann, at=midnight)
    await db.write(Statement("DELETE FROM tallies", {}))  # which the helper keeps by UTC
    assert figures(await counted(db, now=NOW + WEEK))[-2:] == [(1, 1, 1, 1), (1, 1, 0, 0)]


@on_both
async def test_two_processes_and_a_lost_answer_count_nothing_twice(db, database, monkeypatch):
    ann = await books.enter(db)
    for _ in range(6):
        await play(db, ann)
    commit = db.driver.commit

    async def commit_and_fail(group):
        await commit(group)
        raise Unavailable("the answer was lost")

    with monkeypatch.context() as patch:
        patch.setattr(db.driver, "commit", commit_and_fail)
        with pytest.raises(Unavailable):
            await fold.catch_up(db)
    async with await open_database(database) as other:
        await asyncio.gather(fold.catch_up(db), fold.catch_up(other), fold.step(db))
    weeks = await counted(db)
    assert (figures(weeks)[-1], change(weeks)) == ((1, 6, 1, 0), START + 6 * CHIP)


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
async def test_a_transfer_that_commits_after_a_later_one_is_counted(db, database, monkeypatch):
    monkeypatch.setattr(fold, "LOOKS", 2)
    ann, bob = await books.enter(db), await books.enter(db, "Bob")
    slow = await asyncpg.connect(database)
    await slow.execute(f"BEGIN; {ledger.INSERT} VALUES (1, 'daily', 0, {ann.id}, 700, {NOW})")
    await db.write(books.grant(bob, 5))
    await fold.catch_up(db)
    assert await store.uncounted_since(db) == NOW
    await slow.execute("COMMIT")
    await slow.close()
    assert (await counted(db))[-1].chips == {"start": 2 * START, "daily": 700, "grant": 5}


@on_both
async def test_a_sum_may_outgrow_64_bits(db):
    await books.enter(db)
    monday, batch = days.monday(days.today(NOW)), 2000 * WALLET_LIMIT - 1
    sums = [(GUILD, monday, "import", batch), (GUILD, monday, "season", -batch)]
    await db.write(*store.adding(0, 1, [], 50 * sums))
    assert (await counted(db))[-1].chips == {"import": 50 * batch, "season": -50 * batch}


async def test_an_erased_server_keeps_nothing_even_of_a_batch_in_hand(db):
    ann = await books.enter(db)
    await play(db, ann)
    await fold.catch_up(db)
    await play(db, ann)
    after = await store.cursor(db)
    sums = await fold._sum_up(db, after, after + 3)
    await servers.erase(db, GUILD, next(keys), NOW)
    await db.write(*store.adding(after, after + 3, *sums))
    await fold.catch_up(db)
    assert not await servers.is_known(db, GUILD)

    await play(db, await books.enter(db, guild=GUILD + 1))
    await db.write(Statement(f"INSERT INTO activity_weeks VALUES ({GUILD}, 4, 1, 1, 0, 1, 1)", {}))
    others = await counted(db, GUILD + 1)
    await store.drop_erased(db)
    assert not await servers.is_known(db, GUILD)
    assert await counted(db, GUILD + 1) == others


async def test_an_upgraded_database_gets_its_history(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(midgame_2.DUMP.read_text("utf-8"))
        [(last,)] = old.execute("SELECT MAX(at) FROM transfers")
    async with await open_database(str(tmp_path / "old.db")) as db:
        guilds = await servers.stored(db)
        assert guilds
        for guild in guilds:
            assert change(await counted(db, guild, last)) == await in_wallets(db, guild) > 0
