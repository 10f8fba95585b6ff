"""Seasons, erasures and downloads that are too long for one step."""

import asyncio
import io
import json
import zipfile

import pytest

from bot.casino import Casino, imports, log, owners
from bot.casino.audit import audit
from bot.casino.casinos import Casinos
from bot.casino.tallies import Span
from bot.db import Conflict, Statement, slices
from bot.engine import Refusal
from bot.rounds import store as rounds
from cogs.leaderboard import store as boards
from cogs.leaderboard.store import Query
from cogs.privacy import attachment, download
from cogs.privacy import store as privacy
from cogs.shop import store as purchases
from cogs.shop.rules import Item
from cogs.wallet import store as wallets
from tests.support.books import GUILD, NOW, START, again, enter, keys, new_actor, play, stake

CROWD = 2 * slices.ROWS + 10


class Killed(Exception):
    pass


def die_after(monkeypatch, db, writes):
    """The last of them lands, though nobody hears so."""
    write, left = db.write, iter(range(writes - 1, -1, -1))

    async def dying(*statements):
        rows = await write(*statements)
        if not next(left):
            monkeypatch.setattr(db, "write", write)
            raise Killed
        return rows

    monkeypatch.setattr(db, "write", dying)


async def crowd(db):
    async def advance(rows):
        pass

    rows = [(user, user, "") for user in range(1, CROWD + 1)]
    await imports.import_balances(db, new_actor(), rows, advance)


async def test_a_season_that_is_killed_at_every_slice_lets_no_chips_move_and_ends_whole(
    db, monkeypatch
):
    ann, elsewhere = await enter(db), await enter(db, guild=0)
    await crowd(db)
    bob, item = await enter(db, "Bob"), Item(1, GUILD, 0, "Shark", 0, 5, 0)
    await db.write(Statement(f"INSERT INTO wares VALUES (1, {GUILD}, 0, 'Shark', 0, 5, 0)", {}))
    await play(db, bob, 7)
    die_after(monkeypatch, db, writes=3)
    with pytest.raises(Killed):
        await Casinos(db).start_season(new_actor(), 1, 500)

    progress = []
    while left := await db.read("SELECT done FROM resets"):
        progress.append(left[0][0])
        for attempt in (
            stake(db, ann, 1),
            stake(db, bob, 1),
            wallets.give(db, Casino(), bob, ann, 1, next(keys), NOW),
            wallets.claim(db, Casino(), bob, next(keys), NOW),
            purchases.buy(db, item, bob.id, 0, next(keys), NOW),
            privacy.erase(db, bob.user_id, next(keys), NOW),
            boards.page(db, Query(GUILD, 1, True, "richest", Span.ALL, 0), 0, NOW),
        ):
            with pytest.raises(Conflict, match="wallets are being reset"):
                await attempt
        await play(db, elsewhere, 1)
        restarted = Casinos(db)
        assert (await restarted.get(GUILD)).season == 1
        die_after(monkeypatch, db, writes=3)
        with pytest.raises(Killed):
            await restarted.resume_season(GUILD)

    assert len(progress) == 4
    assert (await Casinos(db).get(GUILD)).season == 2
    kept = sorted(balance for (balance,) in await db.read("SELECT balance FROM standings"))
    assert kept == [*range(1, CROWD + 1), START + 7]
    held = await db.read(f"SELECT DISTINCT balance FROM players WHERE guild = {GUILD}")
    assert [balance for (balance,) in held] == [500]
    assert len(await log.page(db, GUILD, 10, 0)) == 2
    assert (await stake(db, bob, 1)).balance == 499
    assert (await audit(db)).faults == []


async def test_another_server_plays_between_slices_and_a_second_press_ends_nothing(db):
    elsewhere, casinos, seen = await enter(db, guild=0), Casinos(db), set()
    await crowd(db)
    presses = [casinos.start_season(new_actor(), 1, 500) for _ in range(2)]
    ending = asyncio.gather(*presses, return_exceptions=True)
    while not ending.done():
        await owners.grant(db, new_actor(guild=0), elsewhere, 1)
        seen.add((await db.read("SELECT COUNT(*) FROM standings"))[0][0])
    first, second = await ending
    assert (first, "ended already" in str(second)) == (None, True)
    assert seen - {0, CROWD}


async def test_a_long_history_is_erased_even_if_that_is_cut_short(db, monkeypatch):
    ann = await enter(db)
    seats = [{"player": ann.id, "round": round} for round in range(CROWD)]
    await db.write(Statement("INSERT INTO seats VALUES (:player, :round, 1, 0, 0, 0, '[]')", seats))
    die_after(monkeypatch, db, writes=1)
    with pytest.raises(Killed):
        await privacy.erase(db, ann.user_id, next(keys), NOW)
    assert (await again(db, ann)).user_id is None
    assert await db.read("SELECT 1 FROM seats")
    await privacy.finish_erasures(db)
    assert not await db.read("SELECT 1 FROM seats")


async def test_a_download_of_many_pages_adds_up_though_they_play_meanwhile(db, monkeypatch):
    monkeypatch.setattr(download, "PAGE", 4)
    monkeypatch.setattr(rounds, "PAGE", 2)
    ann, file = await enter(db), io.BytesIO()
    await enter(db, guild=0)
    played = [await play(db, ann, net) for net in (100, -300, 0, 200, 50)]

    async def while_playing(encode, *args):
        await play(db, ann, 100)
        return encode(*args)

    await download.write(db, ann.user_id, file, run=while_playing)
    wallet, in_dms = json.loads(file.getvalue())["wallets"]
    assert sum(entry["change"] for entry in wallet["ledger"]) == wallet["balance"] == 1000.5
    assert [each["round"] for each in wallet["rounds"]] == [str(r.id) for r in played[::-1]]
    assert [season["rounds"] for season in wallet["seasons"]] == [5]
    assert (in_dms["rounds"], in_dms["seasons"], len(in_dms["ledger"])) == ([], [], 1)


async def test_a_long_download_is_zipped_and_one_that_cannot_fit_stops_early(db, monkeypatch):
    ann, pages = await enter(db), []
    await play(db, ann, 100)
    _, plain = await attachment.download(db, ann.user_id)
    name, zipped = await attachment.download(db, ann.user_id, limit=len(plain) - 1)
    assert name == "holecard.zip"
    assert zipfile.ZipFile(io.BytesIO(zipped)).read("holecard.json") == plain

    async def counted(encode, *args):
        pages.append(args)
        return encode(*args)

    with pytest.raises(Refusal, match="too large to attach"):
        await attachment.download(db, ann.user_id, limit=10, run=counted)
    assert pages == []
