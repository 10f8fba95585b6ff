"""The core names no feature, and the bot runs without any one that is removable."""

import asyncio
import re
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

import cogs
from bot.tables.table import MODES
from tests.fixtures import midgame_2

ROOT = Path(__file__).parents[1]
SOURCE = [file for top in ("bot", "cogs") for file in (ROOT / top).rglob("*.py")]
REMOVABLE = {
    "shop": r"shop|purchase",
    "reminders": r"remind",
    "challenge": r"challenge",
    "tournament": r"tournament|contest|buy.?in\b|podium",
}
LOOKS = ("help", "daily", "balance", "stats", "history", "leaderboard", "rules", "casino settings")


@pytest.fixture
def database(tmp_path):
    """One with every kind of game in play."""
    with closing(sqlite3.connect(tmp_path / "holecard.db")) as connection:
        connection.executescript(midgame_2.DUMP.read_text("utf-8"))
    return str(tmp_path / "holecard.db")


@pytest.fixture(params=REMOVABLE)
def removed(request, monkeypatch):
    monkeypatch.setattr(cogs, "FEATURES", [name for name in cogs.FEATURES if name != request.param])
    if request.param == "tournament":  # another test may have imported it
        monkeypatch.delitem(MODES, "contest", raising=False)
    return request.param


def test_no_folder_has_over_twenty_modules():
    sizes = Counter(file.parent for file in SOURCE)
    assert {folder: size for folder, size in sizes.items() if size > 20} == {}


def test_every_feature_is_listed():
    folders = {file.parent.name for file in (ROOT / "cogs").glob("*/__init__.py")}
    assert folders == set(cogs.FEATURES)


@pytest.mark.parametrize("words", REMOVABLE.values(), ids=REMOVABLE)
def test_at_most_three_files_of_the_core_speak_of_a_feature(words):
    core = (ROOT / "bot").rglob("*.py")
    speaking = [file.name for file in core if re.search(words, file.read_text("utf-8"), re.I)]
    assert len(speaking) <= 3, speaking


async def test_the_bot_runs_without_a_feature(removed, venue):
    ann = venue.ann = venue.guild.join(venue.world.user("Newcomer", id=7), manage_guild=True)
    channel = venue.channel
    assert removed not in {command["name"] for command in venue.world.commands}
    await venue.play(ann, await venue.solo_hand(), "Stand")
    assert venue.chips(ann) == (900, 0)
    for command in LOOKS:
        assert f"/{removed}" not in (await ann.slash(channel, command)).message.text
    privacy = (await ann.slash(channel, "privacy")).message
    await venue.play(ann, privacy, "Erase…", "Erase everything")
    await asyncio.sleep(700)  # each job has its turn
    assert venue.rig.store.rows("SELECT 1 FROM players WHERE user_id = :id", id=ann.id) == []
