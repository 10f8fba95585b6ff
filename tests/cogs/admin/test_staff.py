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


async def test_staff_close_hands_and_read_history_until_the_role_is_cleared(ada, owner, sam):
    await ada.play("Th 9c Kd 9s")
    await sam.run("staff close", user=ada)
    history = await sam.run("staff history", user=ada)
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
