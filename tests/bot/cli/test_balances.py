import json

import pytest

from bot.casino import deposits, players
from bot.casino.ledger import Reason
from tests.bot.cli.test_database import holecard
from tests.support import CASES_FOLDER
from tests.support.books import START, again, contents, enter, grant, settle, stake

SAMPLES = CASES_FOLDER / "imports"
GUILD = 700000000000000001
ZOE, RAVI, MING, OLU = range(810000000000000001, 810000000000000005)


@pytest.fixture
def database(either_database, monkeypatch):
    monkeypatch.setenv("HOLECARD_DATABASE", either_database)
    return either_database


def importing(text, *options, guild=GUILD):
    return holecard("import", "-", "--guild", guild, *options, input=text)


async def balances(db):
    return {user: worth for user, worth, _ in await players.balances(db, GUILD)}


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        ("balances.csv", {ZOE: 150_000, RAVI: 25_050, MING: 0, OLU: 123_456_700}),
        ("red-bank.json", {ZOE: 150_000, OLU: 123_456_700}),
        ("unbelievaboat.json", {ZOE: 150_000, MING: 0, OLU: 123_456_700}),
    ],
)
async def test_a_sample_sets_its_balances_and_a_second_run_changes_nothing(db, sample, expected):
    command = ("import", SAMPLES / sample, "--guild", GUILD)
    assert (await holecard(*command)).exit_code == 0
    assert await balances(db) == expected
    after_one = await contents(db)
    assert (await holecard(*command)).stdout.endswith("; 0 changed.\n")
    after_two = await contents(db)
    assert all(after_two[table] == after_one[table] for table in ("transfers", "owner_log"))


async def test_our_export_counts_stakes_and_imports_as_it_was(db):
    for user, name in ((ZOE, 'Zoë, "Z"'), (RAVI, "=1+1")):
        await stake(db, await players.enter(db, GUILD, user, name, user % 1000 * 125, 0), 100)
    exported = (await holecard("export", "--guild", GUILD)).stdout_bytes
    assert exported.decode().splitlines() == [
        "user_id,balance,name",
        f"{RAVI},2.5,'=1+1",
        f'{ZOE},1.25,"Zoë, ""Z"""',
    ]
    assert (await importing(exported, guild=0)).exit_code == 0
    assert await players.balances(db, 0) == await players.balances(db, GUILD)


async def test_a_buy_in_stops_an_import_which_says_what_to_do(db):
    ann = await enter(db, guild=GUILD)
    await db.write(*deposits.paying_in(Reason.BUY_IN, ann.id, purse=7, amount=100, key=7, now=0))
    refused = await importing(f"user_id,balance\n{ann.user_id},7\n")
    assert refused.exit_code == 1
    for words in ("in a buy-in", "import again when that ends", "/casino import"):
        assert words in refused.stderr


async def test_bad_rows_and_players_with_a_stake_stop_an_import_unless_skipped(db):
    playing = await stake(db, await enter(db, guild=GUILD), 100)
    text = f"user_id,balance\n{ZOE},5\n{RAVI},lots\n{playing.user_id},7\n{MING},-1\n"
    refused = await importing(text)
    *faults, advice = refused.stderr.splitlines()
    assert (refused.exit_code, "--skip-bad-rows" in advice) == (1, True)
    assert [fault[:7] for fault in faults] == ["line 3:", "line 4:", "line 5:"]
    assert "chips on a table" in faults[1]
    assert await balances(db) == {playing.user_id: START}

    skipped = await importing(text, "--skip-bad-rows")
    assert (skipped.exit_code, skipped.stderr.splitlines()[:3]) == (0, faults)
    assert await balances(db) == {playing.user_id: START, ZOE: 500}
    assert await again(db, playing) == playing


async def test_a_name_that_a_database_could_not_hold_does_not_stop_an_import(db):
    member = {str(ZOE): {"name": "Z\0oe", "balance": 1}}
    result = await importing(json.dumps({"1": {"MEMBER": {str(GUILD): member}}}))
    assert (result.exit_code, await balances(db)) == (0, {ZOE: 100})


async def test_unclear_columns_stop_an_import_until_they_are_named(db):
    text = f"user_id,coins,savings\n{ZOE},500,1000\n"
    for options in ((), ("--columns", "coin")):
        asked = await importing(text, *options)
        assert (asked.exit_code, await balances(db)) == (1, {})
        assert "--columns" in asked.stderr
    done = await importing(text, "--columns", "coins,3", "--divide-by", "10")
    assert "balances from 'coins' plus 'savings'" in done.stdout
    assert await balances(db) == {ZOE: 15_000}


async def test_importing_again_for_a_skipped_player_sets_nobody_else(db):
    playing = await stake(db, await enter(db, guild=GUILD), 100)
    text = f"user_id,balance\n{ZOE},5\n{playing.user_id},7\n"
    await importing(text, "--skip-bad-rows")
    await db.write(grant(await players.find(db, GUILD, ZOE), 200))
    await settle(db, playing, 100, 0)
    assert "Left alone 1" in (await importing(text)).stderr
    assert await balances(db) == {playing.user_id: 700, ZOE: 700}
