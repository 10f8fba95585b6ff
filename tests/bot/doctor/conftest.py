import pytest
from discord.http import Route

from bot.doctor.examination import examine
from tests.loopback import Loopback


@pytest.fixture(autouse=True)
async def discord(no_outside_settings, monkeypatch):
    """Used by every test here, so that none can dial the real one."""
    async with Loopback() as discord:
        monkeypatch.setattr(Route, "BASE", "http://127.0.0.1:1")  # and put back afterwards
        monkeypatch.setenv("HOLECARD_API_URL", discord.api_url)
        monkeypatch.setenv("DISCORD_TOKEN", discord.token)
        yield discord


@pytest.fixture
def doctor():
    """Runs the checks, and returns the lines about one subject."""

    async def doctor(subject=""):
        return "\n".join([f.line async for f in examine() if f.subject.startswith(subject)])

    return doctor
