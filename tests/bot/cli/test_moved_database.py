"""What `holecard copy` leaves behind is a backup, since play goes on in the other database."""

from tests.bot.cli.test_database import holecard
from tests.bot.cli.test_identity import old_database, secrets, start


async def test_going_back_after_a_copy_deals_from_no_secret_that_the_copy_has():
    old_database()
    assert (await holecard("copy", "moved.db")).exit_code == 0
    async with await start("moved.db") as moved, await start() as left:
        shown = await secrets(moved)
        assert shown
        assert shown.isdisjoint(await secrets(left))
