import pytest

from tests.chat.casino import Casino
from tests.faults.rig import rigged
from tests.loopback.clock import FakeClockLoop


def pytest_asyncio_loop_factories(config, item):
    return {"fake-clock": FakeClockLoop}


@pytest.fixture
async def rig(database):
    async with rigged(database) as rig:
        yield rig
        assert rig.store.audit() == []
        assert rig.world.violations == []


@pytest.fixture
async def casino(rig, stack):
    casino = Casino(rig, stack)
    rig.upload_cards()
    await rig.start()
    return casino
