"""Owners fixing a channel's kind of table and its limits."""

from dataclasses import replace

import pytest

from bot.casino import Casino
from bot.engine import Refusal

COMMAND = "casino channel-table"


def with_table(casino, channel, parent, kind, own):
    values = {f"channel_limits.{limit}": own.get(limit) for limit in ("min_bet", "max_bet")}
    return casino.with_channel_values(values | {"channel_kinds": kind}, channel, parent)


def limits(casino, channel, parent=0):
    rules = casino.rules_in(channel, parent)
    return rules.min_bet, rules.max_bet


async def test_limits_hold_in_one_channel_until_they_are_cleared(casino, ada, owner):
    elsewhere = ada.at(casino.guild.create_text_channel("other"))
    await ada.run("table")
    await owner.run(COMMAND, minimum="50")
    assert "Bets of 50 to 2,000" in (await owner.run(COMMAND, maximum="2k")).text
    assert "minimum of 50" in (await ada.run("bet", amount="10")).text
    assert "Bet 50 to 2,000" in (await ada.run("rules")).text
    assert "Bet 1 to 10,000" in (await elsewhere.run("rules")).text
    listed = f"<#{casino.channel.id}>\nMinimum bet: **50**\nMaximum bet: **2,000**"
    assert listed in (await owner.pick(await owner.run("casino settings"), "channel")).text
    assert "1 to 10,000" in (await owner.run(COMMAND, clear="channel")).text


async def test_a_kind_is_fixed_and_given_back_to_the_players(casino, ada, owner):
    assert "switches" in (await ada.press(await ada.run("rules"), "Tables")).text
    await owner.run(COMMAND, kind="crowd", minimum="5")
    assert "always a crowd table" in (await ada.press(await ada.run("rules"), "Tables")).text
    await owner.run(COMMAND, kind="seats")
    assert "crowd" not in (await ada.press(await ada.run("rules"), "Tables")).text
    assert "six boxes" in (await owner.run(COMMAND)).text
    assert (await owner.run(COMMAND, kind="any")).text.endswith("5 to 10,000")
    other = casino.guild.create_text_channel("other")
    await owner.run(COMMAND, kind="crowd", channel=other, clear="all")
    settings = await casino.env.bot.casinos.get(casino.guild.id)
    assert (settings.channel_kinds, settings.channel_limits) == ({str(other.id): "crowd"}, {})


async def test_settings_that_make_no_sense_are_refused(casino, owner):
    assert "the maximum" in (await owner.run(COMMAND, minimum="20k")).text
    assert "Newcomers get 1,000" in (await owner.run(COMMAND, minimum="5k")).text
    for command in ("casino rules", "casino channel-book"):
        assert "Set both" in (await owner.run(command, book="crockfords")).text
    await owner.run("casino channels", add=casino.guild.create_text_channel("other"))
    assert "closed to play" in (await owner.run(COMMAND, kind="crowd")).text
    assert "1 to 10,000" in (await owner.run(COMMAND, clear="channel")).text


def test_a_thread_follows_its_channel_in_what_it_does_not_set():
    casino = with_table(Casino(), 1, 0, "crowd", {"min_bet": 10, "max_bet": 500})
    assert (casino.kind_in(2, 1), limits(casino, 2, 1)) == ("crowd", (10, 500))
    with pytest.raises(Refusal, match="above the maximum"):
        with_table(casino, 2, 1, None, {"min_bet": 501})
    casino = with_table(casino, 2, 1, "seats", {"min_bet": 100})
    assert (casino.kind_in(2, 1), limits(casino, 2, 1)) == ("seats", (100, 500))
    assert limits(with_table(casino, 1, 0, None, {"max_bet": 50}), 2, 1) == (100, 100)
    assert limits(replace(casino, channel_books={"1": "crockfords"}), 2, 1) == (100, 500)


def test_the_list_of_tables_is_bounded_and_forgets_deleted_channels():
    casino = Casino(channel_kinds={str(channel): "crowd" for channel in range(1, 26)})
    casino.check()
    casino = with_table(casino, 26, 0, None, {"min_bet": 5})
    with pytest.raises(Refusal, match="25 at most"):
        casino.check()
    assert casino.without(casino.named_channels) == Casino()


async def test_changes_are_logged_and_a_deleted_channel_is_forgotten(casino, owner):
    other = casino.guild.create_text_channel("other")
    await owner.run(COMMAND, kind="crowd", minimum="5", channel=other, clear="all")
    log = (await owner.run("casino log")).text
    assert f"Kind of table in <#{other.id}>: players choose → crowd" in log
    casino.env.backend.delete_channel(other.id)
    await casino.wait(1)
    assert "Channel tables: **none**" in (await owner.run("casino settings")).text
