import pytest

from bot.chat.table import emojis
from bot.client import Holecard
from bot.db import open_database
from bot.runtime.shards import Shards
from tests.bot.cli.test_database import holecard
from tests.support.books import contents


async def test_before_the_first_start_it_says_what_comes_next_and_makes_nothing(discord, tmp_path):
    result = await holecard("doctor")
    assert result.exit_code == 0
    assert "holecard.db is new" in result.stdout
    assert "commands yet. Start or restart the bot" in result.stdout
    assert f"0 of {len(emojis.NAMES)} emojis" in result.stdout
    assert f"oauth2/authorize?client_id={discord.bot.id}" in result.stdout
    assert result.stdout.endswith("The bot can work, but see the warnings.\n")
    assert list(tmp_path.iterdir()) == []
    assert {request.method for request in discord.requests} == {"GET"}
    assert discord.sessions == []


async def test_beside_a_running_bot_all_is_well_and_nothing_changes(
    discord, doctor, database, worker, monkeypatch
):
    monkeypatch.setattr("bot.chat.table.emojis.picture", lambda card: b"\x89PNG\r\n\x1a\n")
    monkeypatch.setattr("bot.runtime.worker._load_odds", lambda: None)
    channel = discord.guild().channel()
    async with (
        await open_database(database, shards=Shards()) as db,
        discord.running(Holecard(db, Shards(), worker)),
    ):
        await discord.until(lambda: len(discord.emojis) == len(emojis.NAMES))
        stored, asked = await contents(db), len(discord.requests)
        result = await holecard("doctor")
        assert {request.method for request in discord.requests[asked:]} == {"GET"}
        assert (await contents(db), len(discord.sessions)) == (stored, 1)
        assert "1,000" in (await discord.user().slash(channel, "balance")).message.text
    discord.commands.append({"name": "ban", "type": 1})
    assert "Discord's list differs in /ban." in await doctor("Commands")
    *lines, verdict = result.stdout.splitlines()
    assert [line[:4] for line in lines] == ["ok  "] * 10, result.stdout
    assert (result.exit_code, verdict) == (0, "All is well.")


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("HOLECARD_SHARD_COUNT", "many", "FAIL  Settings: HOLECARD_SHARD_COUNT"),
        ("HOLECARD_DATABASE", ".", "FAIL  Database: Cannot use the database"),
        ("DISCORD_TOKEN", "", "FAIL  Token: DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN", "not.the.token", "FAIL  Token: Discord does not accept"),
    ],
)
async def test_it_exits_1_if_the_bot_could_not_work(monkeypatch, name, value, cause):
    monkeypatch.setenv(name, value)
    result = await holecard("doctor")
    assert (result.exit_code, cause in result.stdout) == (1, True), result.stdout
    assert "not.the.token" not in result.stdout


async def test_an_error_that_quotes_the_token_is_printed_without_it(discord, doctor):
    fault = discord.faults.fail("GET", "/users/@me", 400)
    fault.reply[1]["message"] = f"Bad header:\nBot {discord.token}"
    lines = await doctor()
    assert "Bad header: Bot (the token)). Check the network and HOLECARD_API_URL." in lines
    assert discord.token not in lines


async def test_an_address_that_is_not_discords_api_is_named(discord, doctor):
    discord.faults.fail("GET", "/users/@me", 200)
    discord.record = False
    assert "Check HOLECARD_API_URL" in await doctor("Token")


async def test_a_check_that_fails_does_not_stop_the_others(discord, doctor):
    discord.faults.fail("GET", "/commands", 503)
    lines = await doctor()
    assert "warn  Commands: Discord would not say (503" in lines
    assert f"0 of {len(emojis.NAMES)} emojis" in lines
