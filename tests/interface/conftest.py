import asyncio

from tests.loopback.clock import FakeClockLoop


def pytest_asyncio_loop_factories(config, item):
    if item.path.name == "test_cog.py":
        return {"fake-clock": FakeClockLoop}
    return {"real-clock": asyncio.new_event_loop}
