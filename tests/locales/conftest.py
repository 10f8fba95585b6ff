from bot.runtime.languages import translated
from tests.chat.conftest import casino, pytest_asyncio_loop_factories, rig

__all__ = ["casino", "pytest_asyncio_loop_factories", "rig"]


def pytest_configure(config):
    """`-k es` means Spanish, and not every test under `locales`."""
    if config.option.keyword in translated():
        config.option.keyword = f"[{config.option.keyword}]"
