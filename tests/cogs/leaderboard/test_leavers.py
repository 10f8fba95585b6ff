"""Boards and those who are no longer in the server."""

from unittest.mock import AsyncMock

import pytest

from bot.casino import imports, log
from bot.chat import members
from bot.engine import CHIP
from cogs.leaderboard import leaders
from cogs.leaderboard import store as boards


@pytest.fixture(autouse=True)
async def ben_leads_ada(ada, ben, owner):
    await ada.run("daily")
    await owner.run("casino set", user=ben, amount="9k")


async def import_strangers(casino, count):
    """They rank between Ben and Ada."""
    balances = [(10**17 + n, (5000 + n) * CHIP, "") for n in range(count)]
    new_actor = log.Actor(casino.guild.id, log.HOST, 1, 0)
    await imports.import_balances(casino.db, new_actor, balances, AsyncMock())


async def test_imported_strangers_are_neither_shown_nor_counted(casino, ada):
    await import_strangers(casino, 400)
    board = await ada.run("leaderboard", board="richest")
    assert "`#2` **Ada**" in board.text
    assert "Unnamed" not in board.text


async def test_strangers_below_the_page_do_not_lower_ones_rank(casino, ada, monkeypatch):
    monkeypatch.setattr(boards, "PAGE", 1)
    await import_strangers(casino, 20)
    assert "`#2` **Ada**" in (await ada.run("leaderboard", board="richest")).text


async def test_a_board_says_when_it_has_more_strangers_to_check(casino, ada, monkeypatch):
    monkeypatch.setattr(leaders, "PASSES", 1)
    await import_strangers(casino, 300)
    assert "Still checking" in (await ada.run("leaderboard", board="richest")).text
    assert "Still checking" not in (await ada.run("leaderboard", board="richest")).text


async def test_a_season_keeps_a_winner_who_leaves_but_no_earlier_leaver(casino, ada, ben, owner):
    await import_strangers(casino, 20)
    await owner.press(await owner.run("casino season"), "Start season 2")
    final = (await ada.run("leaderboard", board="richest", season=1)).text
    assert "`#1` **Ben** · 9,000 🥇\n`#2` **Ada**" in final
    casino.guild.remove_member(ben.actor)
    await casino.wait(members.TRUSTED_SECONDS + 1)
    assert "Ben" not in (await ada.run("leaderboard", board="richest")).text
    assert (await ada.run("leaderboard", board="richest", season=1)).text == final
