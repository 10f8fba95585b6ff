"""A tournament speaks of its role only while the bot can give it."""

from asyncio import sleep

import pytest


def let_the_bot_manage_roles(venue, may):
    guild, bot = venue.guild, venue.world.bot
    guild.join(bot, manage_roles=may)
    guild.emit("GUILD_MEMBER_UPDATE", {"guild_id": str(guild.id), **guild.members[bot.id]})


async def lobby_for_a_role(venue, may_give):
    role = venue.guild.role("Crown")
    let_the_bot_manage_roles(venue, may_give)
    host = venue.guild.join(venue.world.user("Host"), manage_guild=True)
    await sleep(1)
    terms = {"role": role, "rounds": 1, "starts_in": "1m"}
    return (await host.slash(venue.channel, "tournament start", **terms)).message, f"<@&{role.id}>"


@pytest.mark.parametrize("may_give", [True, False])
async def test_a_lobby_promises_only_a_role_that_can_be_given(venue, may_give):
    lobby, role = await lobby_for_a_role(venue, may_give)
    assert (role in lobby.text) is may_give
    let_the_bot_manage_roles(venue, not may_give)
    await venue.play(venue.ann, lobby, "Join")
    await sleep(2)
    assert (role in lobby.text) is not may_give


@pytest.mark.parametrize("may_give", [True, False])
async def test_a_podium_names_only_a_role_that_can_be_given(venue, may_give):
    lobby, role = await lobby_for_a_role(venue, may_give=True)
    for player in (venue.ann, venue.ben):
        await venue.play(player, lobby, "Join")
    let_the_bot_manage_roles(venue, may_give)
    venue.stack("Th 9c Td Ts")
    await sleep(61)
    await venue.ann.slash(venue.channel, "bet", amount="500")
    await sleep(120)
    podium = venue.channel.messages[-1]
    assert "**Ann** wins!" in podium.text
    assert (role in podium.text) is may_give
