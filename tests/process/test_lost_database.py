"""`holecard run` does not take a lost database for a new one."""

from bot.app.database import open_own
from bot.runtime.settings import Settings
from tests.loopback import BotProcess
from tests.process.playing import refusal


async def test_it_exits_1_and_makes_no_database(discord, tmp_path):
    file = tmp_path / "lost.db"
    await (await open_own(Settings(database=str(file)))).close()
    file.unlink()
    assert "missing or empty" in await refusal(
        BotProcess(discord, tmp_path, HOLECARD_DATABASE=file)
    )
    assert not file.exists()
