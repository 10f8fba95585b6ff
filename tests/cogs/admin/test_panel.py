"""Owners changing settings from the panel."""

import discord
import pytest

from bot.casino.declaring import SETTINGS
from bot.casino.kinds import Number


async def turn(owner, panel, topic):
    await owner.pick(panel, topic, row=-1)
    return panel


async def opened(owner, topic):
    return await turn(owner, await owner.run("casino settings"), topic)


async def submit(owner, form, **typed):
    """Send a form as a client does: with every box, touched or not."""
    boxes = [label["component"] for label in form.modal["components"]]
    values = {
        box["custom_id"]: typed.get(box["custom_id"].split(":")[0], box.get("value", ""))
        for box in boxes
    }
    return owner._answer(await owner.actor.submit_modal(form, values))


async def fill(owner, panel, label, **typed):
    return await submit(owner, await owner.actor.click(panel.message, label=label), **typed)


def new_owner(casino):
    role = casino.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    return casino.join("Otto", roles=[role])


@pytest.fixture
def other(casino):
    return new_owner(casino)


@pytest.mark.exact_edges
async def test_a_rule_is_changed_from_its_menu_and_logged(ada, owner):
    panel = await opened(owner, "rules")
    await owner.pick(panel, "blackjack_pays")
    await owner.press(panel, "6:5")
    assert panel.is_private
    assert "Blackjack pays: 3:2 → **6:5**\nHouse edge: 0.33% → **1.69%**" in panel.text
    assert "pays 6:5" in (await ada.run("rules")).text
    assert "**Olive** changed Blackjack pays: 3:2 → 6:5" in (await owner.run("casino log")).text


async def test_two_owners_with_one_form_open_keep_each_others_changes(ada, owner, other):
    panel = await opened(owner, "tables")
    form = await owner.actor.click(panel.message, label="Timers")
    await fill(other, await opened(other, "tables"), "Timers", turn_seconds="45")
    await submit(owner, form, solo_seconds="60")
    assert "You have 45 seconds to move, or 60 solo" in (await ada.run("rules")).text
    assert "already set" in (await fill(owner, panel, "Timers")).text


async def test_a_form_is_refused_whole_with_the_cause(owner):
    panel = await opened(owner, "tables")
    refusal = await fill(owner, panel, "Timers", turn_seconds="45", solo_seconds="5")
    assert "Nothing was saved. **Solo timer**" in refusal.text
    assert "from 10 to 600" in refusal.text
    assert "below the minimum" in (await fill(owner, panel, "Bet limits", min_bet="2k")).text
    await turn(owner, panel, "chips")
    assert "not an emoji" in (await fill(owner, panel, "Name and emoji", chip_emoji="x")).text
    assert "Nothing yet" in (await owner.run("casino log")).text


async def test_an_old_panel_adds_to_a_list_without_undoing_others(casino, owner, other):
    lounge = casino.guild.create_text_channel("lounge")
    panel = await opened(owner, "access")
    await owner.pick(panel, "channels")
    await other.run("casino channels", add=lounge)
    await owner.pick(panel, casino.channel)
    assert f"Now: **<#{casino.channel.id}> <#{lounge.id}>**" in panel.text
    await owner.pick(panel, lounge, row=1)
    assert f"Now: **<#{casino.channel.id}>**" in panel.text
    await owner.press(panel, "Clear", "Back")
    assert "Allowed channels: **all channels**" in panel.text


async def test_one_channel_is_set_apart_unless_it_is_closed(casino, ada, owner):
    panel = await opened(owner, "channel")
    await owner.pick(panel, casino.channel)
    await owner.pick(await owner.press(panel, "Rule book"), "crockfords")
    await fill(owner, panel, "Bet limits", **{"channel_limits.min_bet": "50"})
    assert "Bet 50 to 2,000" in (await ada.run("rules")).text
    await owner.run("casino channels", add=casino.guild.create_text_channel("lounge"))
    await owner.press(panel, "Kind of table")
    assert "closed to play" in (await owner.pick(panel, "crowd")).text
    await owner.pick(await owner.press(panel, "Back", "Rule book"), "None")
    await fill(owner, panel, "Bet limits", **{"channel_limits.min_bet": ""})
    assert "Channel tables: **none**" in (await turn(owner, panel, "overview")).text


async def test_an_open_panel_is_no_use_without_manage_server(casino, owner, other):
    panel = await opened(other, "tables")
    form = await other.actor.click(panel.message, label="Timers")
    await other.press(panel, "Hints")
    casino.env.backend.get_member(casino.guild.id, other.id).role_ids.clear()
    assert "Manage Server" in (await other.press(panel, "off")).text
    assert "Manage Server" in (await submit(other, form, turn_seconds="45")).text
    assert "Nothing yet" in (await owner.run("casino log")).text


async def test_the_forms_and_the_commands_take_the_same_numbers(casino):
    group = casino.env.bot.tree.get_command("casino")
    ranges = {
        (option.min_value, option.max_value)
        for name in ("timers", "gifts")
        for option in group.get_command(name).parameters
        if option.max_value
    }
    kinds = [setting.kind for setting in SETTINGS.values()]
    assert ranges <= {(kind.least, kind.most) for kind in kinds if isinstance(kind, Number)}


async def test_roles_pass_the_same_guards_as_in_commands(casino):
    high = casino.guild.create_role("High")  # each new role goes below the others
    owner, crown = new_owner(casino), casino.guild.create_role("Crown")
    panel = await opened(owner, "leaders")
    await owner.pick(panel, "leader_roles.profit")
    assert "not below your highest" in (await owner.pick(panel, high)).text
    await owner.pick(panel, crown)
    assert f"Role for most profit: none → **<@&{crown.id}>**" in panel.text
    assert f"Role for most profit → <@&{crown.id}>" in (await owner.run("casino log")).text
    await owner.press(await turn(owner, panel, "staff"), "Staff role")
    assert "cannot be a leader" in (await owner.pick(panel, crown)).text
    assert "make everyone staff" in (await owner.pick(panel, casino.guild.default_role)).text


async def test_the_calendar_is_set_as_by_its_commands(casino, owner):
    panel = await opened(owner, "calendar")
    assert "Did you mean" in (await fill(owner, panel, "Time zone", timezone="Berlinn")).text
    await fill(owner, panel, "Time zone", timezone="utc+2")
    assert "Time zone: UTC → **UTC+2**" in panel.text
    await owner.press(panel, "Announcements")
    await owner.pick(panel, casino.channel)
    await owner.press(panel, "Monthly seasons", "on")
    assert "Every wallet resets" in panel.text
    plans = (await owner.run("casino announcements")).text
    assert "recap" in plans
    assert "Season 1 ends" in plans


async def test_the_language_is_set_by_command_and_shown_in_the_panel(owner):
    assert "Language: **not set**" in (await owner.run("casino language")).text
    assert "not set → **English**" in (await owner.run("casino language", language="en")).text
    await owner.run("casino language", language="de")
    await owner.run("casino language", language="en")
    assert "**Olive** changed Language: Deutsch → English" in (await owner.run("casino log")).text
    assert "each player's" in (await owner.press(await opened(owner, "language"), "Language")).text


async def test_a_time_zone_that_delays_the_daily_says_so(ada, owner):
    await ada.run("daily")
    panel = await fill(owner, await opened(owner, "calendar"), "Time zone", timezone="Tokyo")
    assert "is delayed" in panel.text
    assert "time zone changed" in (await ada.run("daily")).text
