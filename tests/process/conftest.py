import pytest

from tests.loopback import Loopback


@pytest.fixture
async def discord():
    async with Loopback() as discord:
        yield discord
    assert discord.violations == []
