import re
import socket
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from bot.engine import Refusal
from bot.runtime.settings import Settings
from bot.runtime.shards import Shards
from tests.loopback import BotProcess
from tests.process.playing import refusal
from tests.support.windows import posix_only


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": None}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "not.the.token"}, "does not accept this DISCORD_TOKEN"),
        ({"HOLECARD_DATABASE": "."}, "Cannot use the database"),
        ({"HOLECARD_SHARD_COUNT": "many"}, "HOLECARD_SHARD_COUNT"),
    ],
)
@pytest.mark.soak
async def test_a_bot_that_cannot_run_says_why_in_one_line(discord, tmp_path, settings, cause):
    line = await refusal(BotProcess(discord, tmp_path, **settings))
    assert cause in line
    assert "not.the.token" not in line


async def test_so_does_one_that_cannot_reach_discord(discord, tmp_path):
    discord.faults.drop("GET", "/users/@me", times=10)
    assert "Cannot reach Discord" in await refusal(BotProcess(discord, tmp_path))


async def test_so_does_one_whose_monitor_port_is_taken(discord, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bot = BotProcess(discord, tmp_path, HOLECARD_MONITOR_PORT=taken.getsockname()[1])
        assert "Change HOLECARD_MONITOR_PORT" in await refusal(bot)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (b"HOLECARD_SHARD_IDS=0", "needs HOLECARD_SHARD_COUNT"),
        (b"HOLECARD_SHARD_COUNT=2\nHOLECARD_SHARD_IDS=1,2", "from 0 to 1"),
        (b"HOLECARD_SHARD_COUNT=2\nHOLECARD_SHARD_IDS=0-1", "with commas"),
        (b"HOLECARD_MONITOR_PORT=70000", "HOLECARD_MONITOR_PORT must be .* 1 to 65535"),
        (b"HOLECARD_LOG_LEVEL=loud", "HOLECARD_LOG_LEVEL must be one of DEBUG"),
        (b"HOLECARD_API_URL=127.0.0.1", "HOLECARD_API_URL"),
        (b"HOLECARD_GATEWAY_URL=http://me:hush@proxy", "HOLECARD_GATEWAY_URL .* ws://"),
        (b"HOLECARD_BACKUPS_KEPT=-1", "HOLECARD_BACKUPS_KEPT .* from 0 up"),
        (b"HOLECARD_SHARD_COUNT=hush", "HOLECARD_SHARD_COUNT must be a whole number"),
        (b"HOLECARD_SHARD_COUNT=2\nHOLECARD_SHARD_IDS=hush", "HOLECARD_SHARD_IDS .* such as 0,1"),
    ],
)
def test_a_bad_setting_is_named(lines, cause):
    Path(".env").write_bytes(lines)
    with pytest.raises(Refusal, match=cause) as refused:
        Settings.load()
    assert "hush" not in str(refused.value)


def test_the_environment_overrides_the_env_file_and_no_secret_is_shown(monkeypatch):
    lines = "DISCORD_TOKEN=hush\r\nHOLECARD_SHARD_COUNT=2\r\nHOLECARD_SHARD_IDS=3, 1\r\nOTHER=1"
    Path(".env").write_text(lines, encoding="utf-8-sig")
    monkeypatch.setenv("HOLECARD_SHARD_COUNT", "4")
    monkeypatch.setenv("HOLECARD_DATABASE", "postgresql://holecard:hush@127.0.0.1/holecard")
    settings = Settings.load()
    assert (settings.token, settings.shards) == ("hush", Shards(4, (1, 3)))
    assert "hush" not in repr(settings)


def test_commands_that_need_no_discord_do_not_import_it():
    Path("chips.csv").write_text("user_id,balance\n810000000000000001,5\n")
    Path("empty").touch()
    script = """
import sys
from typer.testing import CliRunner
from bot.cli import app

for command, status in (
    *[(each, 0) for each in ("import chips.csv --guild 1", "export --guild 1", "audit")],
    *[(each, 0) for each in ("backup backup.db", "copy copy.db", "replay empty", "--help")],
    ("odds --rules classic --hand 'T 6' --up T", 0),
    ("verify empty", 1),
):
    assert CliRunner().invoke(app, command, catch_exceptions=False).exit_code == status, command
print({"discord", "aiohttp"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@posix_only
async def test_with_no_token_the_demo_serves_its_page_and_stops_cleanly(discord, tmp_path):
    command = (sys.executable, "-m", "bot", "run", "--or-demo")
    demo = BotProcess(discord, tmp_path, command, DISCORD_TOKEN=None, BROWSER="true")
    await demo.spawn()
    try:
        url = await discord.until(lambda: re.search(r"http://(127|localhost)\S+", demo.output), 60)
        async with aiohttp.request("GET", url[0]) as page:
            assert (page.status, page.content_type) == (200, "text/html")
        assert "discord.com/developers" in demo.output
        assert await demo.terminate() == 0
    finally:
        await demo.kill()
    assert not (tmp_path / "holecard.db").exists()
