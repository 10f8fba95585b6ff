"""The running bot's own way of answering, against the loopback Discord over a socket."""

from unittest.mock import patch

import pytest
from discord import DiscordServerError, Forbidden, HTTPException, NotFound
from discord.http import Route

from bot.chat import courier, failures

PATH = "/interactions/1/unknown/callback"


@pytest.fixture
def failure(discord, monkeypatch):
    monkeypatch.setattr(courier, "PAUSES", (0.001, 0.001))

    async def answer_an_unknown_interaction():
        with patch.object(Route, "BASE", discord.api_url):
            async with courier.switched_on() as sender:
                with pytest.raises(failures.FAILURES) as raised:
                    await sender.send("POST", PATH, {"type": 6})
        return raised.value

    return answer_an_unknown_interaction


@pytest.mark.parametrize(
    ("status", "code", "times", "kind"),
    [(400, 40060, 1, HTTPException), (403, 50013, 1, Forbidden), (503, 0, 3, DiscordServerError)],
)
async def test_it_fails_as_discord_py_does(discord, failure, status, code, times, kind):
    discord.faults.fail("POST", PATH, status, code, times=times)
    error = await failure()
    assert (type(error), error.status, failures.code(error)) == (kind, status, code)


async def test_it_tries_again_after_a_rate_limit_and_a_server_error(discord, failure):
    discord.faults.rate_limit("POST", PATH, retry_after=0.01)
    discord.faults.fail("POST", PATH, 502)
    error = await failure()
    assert (type(error), failures.code(error)) == (NotFound, failures.UNKNOWN_INTERACTION)


async def test_a_dropped_connection_is_left_to_the_caller(discord, failure):
    discord.faults.drop("POST", PATH)
    assert isinstance(await failure(), failures.DROPPED)
