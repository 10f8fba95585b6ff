import discord
import pytest


@pytest.fixture
async def sam(casino, owner):
    role = casino.guild.create_role("Croupiers")
    await owner.run("casino staff", role=role, cap="500")
    return casino.join("Sam", roles=[role])


async def test_staff_grant_to_others_within_the_cap(casino, ada, owner, sam):
    async def grant(giver, user, amount):
        return (await giver.run("staff grant", user=user, amount=amount, reason="*quiz*")).text

    assert "Ask an owner" in await grant(ada, sam, "5")
    assert "themselves" in await grant(sam, sam, "5")
    assert "200 more today" in await grant(sam, ada, "300")
    assert "cap of 500" in await grant(sam, ada, "201")
    await grant(owner, ada, "9000")
    assert await ada.chips() == 10_300
    assert r"**Sam** granted 300 to **Ada**: \*quiz\*" in (await sam.run("staff log")).text


async def test_staff_take_within_a_cap_of_its_own_which_renews_no_grant(casino, ada, owner, sam):
    async def run(who, verb, amount, user=ada):
        return (await who.run(f"staff {verb}", user=user, amount=amount, reason="oops")).text

    assert "no wallet" in await run(sam, "take", "5")
    await run(sam, "grant", "500")
    assert "take 100 more today" in await run(sam, "take", "400")
    assert "101 would pass your daily cap" in await run(sam, "take", "101")
    assert "cap of 500" in await run(sam, "grant", "1")
    assert "Ask an owner" in await run(sam, "take", "1", user=owner)
    await run(owner, "take", "1101")
    assert await ada.chips() == 1100
    await run(owner, "take", "all")
    assert "empty" in await run(sam, "take", "1")
    assert "**Sam** took 400 from **Ada**: oops" in (await sam.run("staff log")).text


async def test_discord_hides_no_staff_command_from_a_role_without_permissions(casino):
    assert casino.env.bot.tree.get_command("staff").default_permissions is None


async def test_staff_close_hands_and_read_history_until_the_role_is_cleared(ada, owner, sam):
    await ada.play("Th 9c Kd 9s")
    await sam.run("staff close", user=ada)
    history = await sam.run("staff history", user=ada)
    assert "You" not in history.text
    assert "History of **Ada**" in history.text
    await sam.press(history, "Ledger")
    assert "**+100** winnings" in history.text
    await owner.run("casino staff", clear="role")
    assert "no staff" in (await sam.press(history, "Rounds")).text


async def test_only_new_lines_are_copied_and_a_closed_channel_fails_nothing(casino, ada, owner):
    await owner.run("casino grant", user=ada, amount="1")
    channel = casino.guild.create_text_channel("log")
    await owner.run("casino staff", log_channel=channel)
    await owner.run("casino grant", user=ada, amount="2")
    assert [m.embeds[0].description.split("> ", 1)[1] for m in channel.history()] == [
        f"**Olive** changed Log channel: none → <#{channel.id}>",
        "**Olive** granted 2 to **Ada**",
    ]
    silent = {casino.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    closed = casino.guild.create_text_channel("closed", overwrites=silent)
    await owner.run("casino staff", log_channel=closed)
    await owner.run("casino grant", user=ada, amount="4")
    assert await ada.chips() == 1007


async def test_a_deleted_role_and_channel_leave_the_settings(casino, owner):
    role, channel = casino.guild.create_role("Gone"), casino.guild.create_text_channel("gone")
    await owner.run("casino staff", role=role, log_channel=channel)
    server = casino.env.bot.get_guild(casino.guild.id)
    await server.get_role(role.id).delete()
    await server.get_channel(channel.id).delete()
    shown = (await owner.run("casino staff")).text
    assert "Staff role: **none**" in shown
    assert "Log channel: **none**" in shown
