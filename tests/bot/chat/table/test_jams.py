"""Tables that cannot go on, however often they try."""

from asyncio import sleep

import pytest

from bot.db import Statement

pytestmark = pytest.mark.logs_errors


def errors(caplog):
    return [record for record in caplog.records if record.levelname == "ERROR"]


@pytest.mark.parametrize("cause", ["a bug", "an unreadable row"])
@pytest.mark.parametrize("command", ["close", "season"])
async def test_a_jam_is_logged_once_and_an_owner_gets_the_stakes_back(
    venue, monkeypatch, caplog, cause, command
):
    owner = venue.guild.join(venue.world.user("Olive"), manage_guild=True)
    table = await venue.dealt_table()
    if cause == "a bug":
        monkeypatch.setattr("bot.tables.dealing._settle", lambda *_: 1 / 0)
    else:
        store = venue.rig.store
        store.run(store.db.write(Statement("UPDATE tables SET state = '{}'", {})))
        next(iter(venue.rig.bot.pit.sessions.values())).doubt()
    await sleep(3600)
    assert len(errors(caplog)) == 1
    assert venue.chips(venue.ann) == (900, 100)

    answer = (await owner.slash(venue.channel, f"casino {command}")).message
    if command == "season":
        await owner.press(answer, "Start season 2")
    await sleep(1)
    assert venue.chips(venue.ann) == venue.chips(venue.ben) == (1000, 0)
    assert "All bets were returned" in table.text
