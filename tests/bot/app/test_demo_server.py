"""The server that `holecard demo` opens with."""

import pytest
import simcord

from bot.app.demo import demo_server
from bot.app.simulated import PATIENCE_SECONDS
from bot.chat.table import emojis


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    async def fetch(*_):
        pass

    monkeypatch.setattr(emojis, "fetch", fetch)


async def test_it_has_a_role_a_second_channel_and_a_player_in_another_language(worker):
    async with demo_server(worker) as (_, bot, channel, (ada, *_, lola), _):
        guild = bot.get_guild(channel.guild.id)
        [role] = [role for role in guild.roles if role.name == "High roller"]
        lobby = await ada.slash(
            channel, "tournament start", role=channel.guild.roles["High roller"]
        )
        assert role.mention in lobby.response.embeds[0].description
        assert len(guild.text_channels) == 2
        assert "chips" in (await ada.slash(channel, "balance")).response.content
        assert "fichas" in (await lola.slash(channel, "balance")).response.content


async def test_a_busy_machine_gets_as_long_to_start_as_to_answer_a_click(worker, monkeypatch):
    allowed, settle = set(), simcord.Env._settle_internal

    async def noting(env, **options):
        allowed.add(options["timeout"])
        await settle(env, **options)

    monkeypatch.setattr(simcord.Env, "_settle_internal", noting)
    async with demo_server(worker):
        assert allowed == {PATIENCE_SECONDS}
