"""Boards and those who are no longer in the server."""

from unittest.mock import AsyncMock

import pytest

from bot.chat import members
from bot.engine import CHIP
from bot.store import boards, owners


@pytest.fixture(autouse=True)
async def ben_leads_ada(ada, ben, owner):
    await ada.run("daily")
    await owner.run("casino set", user=ben, amount="9k")


async def import_strangers(casino, count):
    """They rank between Ben and Ada."""
    balances = [(10**17 + n, (5000 + n) * CHIP, "") for n in range(count)]
    deed = owners.Deed(casino.guild.id, owners.HOST, 1, 0)
    await owners.import_balances(casino.db, deed, balances, AsyncMock())


async def test_imported_strangers_are_neither_shown_nor_counted(casino, ada):
    await import_strangers(casino, 400)
    board = await ada.run("leaderboard")
    assert "`#2` **Ada**" in board.text
    assert "Unnamed" not in board.text


async def test_strangers_below_the_page_do_not_lower_ones_rank(casino, ada, monkeypatch):
    monkeypatch.setattr(boards, "PAGE", 1)
    await import_strangers(casino, 20)
    assert "`#2` **Ada**" in (await ada.run("leaderboard")).text


async def test_a_board_says_when_it_has_more_strangers_to_check(casino, ada, monkeypatch):
    monkeypatch.setattr(members, "PASSES", 1)
    await import_strangers(casino, 300)
    assert "still checking" in (await ada.run("leaderboard")).text
    assert "still checking" not in (await ada.run("leaderboard")).text


async def test_a_season_keeps_a_winner_who_leaves_but_no_earlier_leaver(casino, ada, ben, owner):
    await import_strangers(casino, 20)
    await owner.press(await owner.run("casino season"), "Start season 2")
    final = (await ada.run("leaderboard", season=1)).text
    assert "`#1` **Ben** · 9,000 🥇\n`#2` **Ada**" in final
    casino.guild.remove_member(ben.actor)
    await casino.wait(members.TRUSTED_SECONDS + 1)
    assert "Ben" not in (await ada.run("leaderboard")).text
    assert (await ada.run("leaderboard", season=1)).text == final
