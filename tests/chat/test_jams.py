"""Tables that cannot go on, however often they try."""

from asyncio import sleep

import pytest

from bot.store import Statement

pytestmark = pytest.mark.logs_errors


def errors(caplog):
    return [record for record in caplog.records if record.levelname == "ERROR"]


@pytest.mark.parametrize("cause", ["a bug", "an unreadable row"])
@pytest.mark.parametrize("command", ["close", "season"])
async def test_a_jam_is_logged_once_and_an_owner_gets_the_stakes_back(
    casino, monkeypatch, caplog, cause, command
):
    owner = casino.guild.join(casino.world.user("Olive"), manage_guild=True)
    table = await casino.dealt_table()
    if cause == "a bug":
        monkeypatch.setattr("bot.tables.dealing._settle", lambda *_: 1 / 0)
    else:
        store = casino.rig.store
        store.run(store.db.write(Statement("UPDATE tables SET state = '{}'", {})))
        next(iter(casino.rig.bot.pit.sessions.values())).doubt()
    await sleep(3600)
    assert len(errors(caplog)) == 1
    assert casino.chips(casino.ann) == (900, 100)

    answer = (await owner.slash(casino.channel, f"casino {command}")).message
    if command == "season":
        await owner.press(answer, "Start season 2")
    await sleep(1)
    assert casino.chips(casino.ann) == casino.chips(casino.ben) == (1000, 0)
    assert "All bets were returned" in table.text
