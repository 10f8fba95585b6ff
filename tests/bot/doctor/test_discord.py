"""What the doctor makes of the portal, the gateway and the servers."""

from dataclasses import replace

import pytest
from discord import Permissions
from discord.http import HTTPClient

from bot.chat.channels import PERMISSIONS
from bot.doctor.checks import PAGE


def install(*scopes, permissions=PERMISSIONS.value):
    params = {"scopes": ["applications.commands", *scopes], "permissions": str(permissions)}
    return {"oauth2_install_params": params}


def contexts(**configs):
    numbers = {"guild": "0", "user": "1"}
    return {"integration_types_config": {numbers[k]: config for k, config in configs.items()}}


def withhold(guild, **permissions):
    everyone = guild.roles[0]
    left = everyone.permissions & ~Permissions(**permissions).value
    guild.roles[0] = replace(everyone, permissions=left)


@pytest.mark.parametrize(
    ("portal", "level", "cure"),
    [
        (contexts(guild=install("bot")), "ok", "settings are right"),
        (contexts(guild=install("bot", permissions=8)), "ok", "settings are right"),
        (contexts(guild=install(permissions=0)), "warn", "add the scope bot, with View Channels"),
        (contexts(guild=install("bot", permissions=274877926400)), "warn", "add Attach Files."),
        (contexts(guild=install("bot"), user=install()), "ok", "settings are right"),
        (contexts(user=install()), "FAIL", "tick Guild Install"),
        ({"interactions_endpoint_url": "https://example.invalid"}, "FAIL", "clear Interactions"),
        ({"bot_require_code_grant": True}, "FAIL", "turn off Requires OAuth2"),
        ({"bot_require_code_grant": True, "approximate_guild_count": 1}, "warn", "turn off"),
    ],
)
async def test_the_portals_settings(discord, doctor, portal, level, cure):
    discord.application |= portal
    [line] = (await doctor("Portal")).splitlines()
    assert (line.split()[0], cure in line) == (level, True), line


async def test_a_gateway_that_would_turn_the_bot_away(discord, doctor, monkeypatch):
    discord.session_start_limit |= {"remaining": 0, "reset_after": 90_000}
    assert (await doctor("Gateway")).endswith("and wait 2 minutes.")
    discord.shards, discord.application["approximate_guild_count"] = 3, 2501
    monkeypatch.setenv("HOLECARD_SHARD_COUNT", "1")
    assert (await doctor("Gateway")).endswith("Set HOLECARD_SHARD_COUNT to 3.")


async def test_each_server_gets_a_line_that_names_what_is_lacking_and_where(discord, doctor):
    names = ("Fine\x1b[2J\n", "Roles", "Channel", "Hidden", "Gone")
    fine, roles, channel, hidden, gone = (discord.guild(name) for name in names)
    fine.channel()
    fine.channel("rules").deny("embed_links")
    fine.channel("staff").deny("view_channel")
    roles.channel()
    withhold(roles, embed_links=True, attach_files=True)
    channel.channel("games").deny("send_messages_in_threads")
    hidden.channel().deny("view_channel")
    discord.faults.fail("GET", f"/guilds/{gone.id}", 404, 10004)
    lines = (await doctor("Server")).splitlines()
    assert [line.split()[0] for line in lines] == ["ok", "warn", "warn", "warn", "warn"]
    assert "\x1b" not in lines[0]
    assert "1 of the 2 text channel(s) that it sees. It lacks Embed Links in #rules." in lines[0]
    assert "lacks Embed Links and Attach Files. Add that under Server Settings" in lines[1]
    assert "lacks Send Messages in Threads in #games. Allow that under Edit Channel" in lines[2]
    assert "lacks View Channels in every text channel" in lines[3]
    assert "Discord would not say" in lines[4]


async def test_a_bot_in_many_servers_reads_every_page_and_no_channels(discord, doctor, monkeypatch):
    guilds = [discord.guild(f"No. {number}") for number in range(PAGE + 1)]
    withhold(guilds[-1], attach_files=True)
    everything = HTTPClient.get_guilds

    async def page(http, limit, after):  # the loopback Discord reads no queries
        listed = await everything(http, limit)
        return [each for each in listed if int(each["id"]) > int(after or 0)][:limit]

    monkeypatch.setattr(HTTPClient, "get_guilds", page)
    lacking, summary = (await doctor("Server")).splitlines()
    assert f"No. 200 ({guilds[-1].id}): The bot lacks Attach Files" in lacking
    assert "every permission in 200 of 201" in summary
    assert not any(request.path.startswith("/guilds") for request in discord.requests)


async def test_it_says_how_to_switch_user_installs_on(discord, doctor):
    assert "tick User Install" in await doctor("User installs")
    discord.allow_user_installs()
    assert "On." in await doctor("User installs")


@pytest.mark.parametrize(
    ("portal", "start"),
    [
        ({"privacy_policy_url": "https://example.invalid/p"}, "ok    Privacy policy: /privacy"),
        ({"approximate_guild_count": 3}, "ok    Privacy policy: None"),
        ({"approximate_guild_count": 75}, "warn  Privacy policy: None"),
    ],
)
async def test_it_asks_for_a_privacy_policy(discord, doctor, portal, start):
    discord.application |= portal
    assert (await doctor("Privacy policy")).startswith(start)
