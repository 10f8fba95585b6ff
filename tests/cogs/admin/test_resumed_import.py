from unittest.mock import AsyncMock

import pytest

from bot.casino import imports, log, players
from bot.casino.casinos import Casinos
from bot.casino.log import Action, ActionCode
from tests.support.books import GUILD, USER, grant, new_actor

ROWS = [(USER, 500, "Ann"), (USER + 1, 500, "Bob"), (USER + 2, 500, "Cy")]


@pytest.fixture
def database(either_database):
    return either_database


async def worths(db):
    return [worth for _, worth, _ in sorted(await players.balances(db, GUILD))]


@pytest.fixture(autouse=True)
async def cut_short(db, monkeypatch):
    """Ann is imported, the import dies, and she gains 200."""
    monkeypatch.setattr(imports, "IMPORT_ROWS", 1)
    with pytest.raises(OSError, match="killed"):
        await imports.import_balances(
            db, new_actor(), ROWS, AsyncMock(side_effect=OSError("killed"))
        )
    await db.write(grant(await players.find(db, GUILD, USER), 200))


async def test_an_import_resumes_and_once_finished_can_be_run_afresh(db):
    assert await imports.import_balances(db, new_actor(), ROWS[::-1], AsyncMock()) == (2, [])
    assert await worths(db) == [700, 500, 500]
    [line] = await log.page(db, GUILD, 10, 0)
    assert line.action == Action.of(ActionCode.IMPORT, count=3, changed=3)

    assert await imports.import_balances(db, new_actor(), ROWS, AsyncMock()) == (1, [])
    assert await worths(db) == [500, 500, 500]


async def test_other_balances_are_imported_whole(db):
    await imports.import_balances(db, new_actor(), [(USER, 9, ""), *ROWS[1:]], AsyncMock())
    assert await worths(db) == [9, 500, 500]


async def test_a_new_season_has_nothing_to_resume(db):
    await Casinos(db).start_season(new_actor(), 1, 100)
    await imports.import_balances(db, new_actor(), ROWS, AsyncMock())
    assert await worths(db) == [500, 500, 500]
