from functools import partial
from types import SimpleNamespace

import discord
import pytest

from bot.casino.log import Actor
from bot.chat.roles import awards
from bot.chat.roles.awards import State
from bot.chat.sending import POLL_SECONDS
from bot.client import SWEEP_SECONDS
from bot.engine import Refusal
from cogs.leaderboard.cog import Leaderboard
from tests.cogs.tournament.test_contests import SIXTEEN_DRAWS_5, lobby_of, play


@pytest.fixture
async def crown(casino, ada, ben):
    role = casino.guild.create_role("Crown")
    await ada.run("daily")
    await ben.run("daily")
    return role


def holders(casino, role):
    members = casino.env.backend.guilds[casino.guild.id].members
    return {id for id, member in members.items() if role.id in member.role_ids}


def with_a_boss(casino):
    """A role, and an owner who outranks it."""
    role = casino.guild.create_role("Velvet")
    bosses = casino.guild.create_role("Boss", permissions=discord.Permissions(manage_guild=True))
    casino.env.backend.edit_role(casino.guild.id, bosses.id, {"position": 999})
    return role, casino.join("Boss", roles=[bosses])


async def award(casino, role, *people, source="cup", sponsor=0, until=None):
    users = [person.id for person in people]
    await casino.db.write(*awards.moving(casino.guild.id, role.id, users, source, sponsor, until))
    await casino.wait(POLL_SECONDS)


async def test_the_bot_takes_back_only_what_it_gave(casino, crown, ada, ben):
    own = casino.join("Own", roles=[crown])
    await own.run("daily")
    await award(casino, crown, ada, own)
    await award(casino, crown, ada, source="shop", until=int(casino.env.now().timestamp()) + 300)
    await award(casino, crown, ben)
    assert holders(casino, crown) == {ada.id, ben.id, own.id}
    await casino.wait(SWEEP_SECONDS)
    assert holders(casino, crown) == {ben.id, own.id}
    await ben.press(await ben.run("privacy"), "Erase…", "Erase everything")
    assert holders(casino, crown) == {own.id}


async def test_a_role_given_just_before_a_crash_is_still_taken_back(casino, crown, ada):
    await award(casino, crown, ada)
    [held] = await awards.in_server(casino.db, casino.guild.id)
    await casino.db.write(held.marked(State.GIVING))
    await casino.wait(SWEEP_SECONDS)
    await award(casino, crown)
    assert holders(casino, crown) == set()


async def test_the_guards_hold_when_a_role_is_given(casino, crown, ada, ben, owner):
    guild = casino.guild
    mods = guild.create_role("Mods", permissions=discord.Permissions(kick_members=True))
    local, staff = guild.create_role("Local"), guild.create_role("Staff")
    guild.create_text_channel(
        "theirs", overwrites={local: discord.PermissionOverwrite(manage_messages=True)}
    )
    await owner.run("casino staff", role=staff)
    for role in (mods, local, staff, crown):
        await award(casino, role, ada, source=role.name, sponsor=(await ben.player()).id)
        assert holders(casino, role) == set()
    log = (await owner.run("casino log")).text
    for why in ("powers. Pick", "powers in <#", "is the staff role", "not below your highest"):
        assert log.count(why) == 1


async def test_a_leaders_role_follows_the_board(casino, ada, ben, owner):
    high, crown = casino.guild.create_role("Boss"), casino.guild.create_role("Crown")
    boss = casino.join("Boss", roles=[high])
    await ada.run("daily")
    await ben.run("daily")
    bot, server = casino.env.bot, casino.env.bot.get_guild(casino.guild.id)

    async def choose(key, person, role):
        user = await server.fetch_member(person.id)
        asking = SimpleNamespace(client=bot, guild_id=server.id, user=user)
        deed = Actor(server.id, 0, key, 0, person.id, "Olive")
        return await bot.feature(Leaderboard).leader_roles.choose(asking, deed, "richest", role)

    async def swept():
        await casino.wait(SWEEP_SECONDS)
        return holders(casino, crown)

    with pytest.raises(Refusal, match="not below your highest"):
        await choose(1, boss, high)
    assert await choose(1, boss, crown) is None
    assert "cannot be a leader" in (await owner.run("casino staff", role=crown)).text
    assert await swept() == set()  # a tie
    for leader, amount in ((ada, "5"), (ben, "9")):
        await owner.run("casino grant", user=leader, amount=amount)
        assert await swept() == {leader.id}
    for command, leader in (("staff bar", ada), ("staff unbar", ben)):
        await owner.run(command, user=ben)
        assert await swept() == {leader.id}
    await choose(2, boss, None)
    assert await swept() == set()


async def test_a_role_waits_for_manage_roles(casino, crown, ada, owner):
    own = casino.env.bot.get_guild(casino.guild.id).me.top_role
    edit = partial(casino.env.backend.edit_role, casino.guild.id, own.id)
    edit({"permissions": 0})
    await casino.wait(1)
    await award(casino, crown, ada)
    assert "I need **Manage Roles**" in (await owner.run("casino log")).text
    edit({"permissions": own.permissions.value | discord.Permissions(manage_roles=True).value})
    await casino.wait(SWEEP_SECONDS)
    assert holders(casino, crown) == {ada.id}


async def test_a_tournaments_winner_is_given_its_role(casino, ada, ben):
    role, boss = with_a_boss(casino)
    table = await lobby_of(boss, ada, ben, rounds=1, role=role)
    await boss.press(table, "Start")
    await play(casino, table, SIXTEEN_DRAWS_5, {ada: (None, "Stand"), ben: (None, "Hit")})
    await casino.wait(8)
    assert holders(casino, role) == {ben.id}
