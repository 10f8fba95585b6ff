from itertools import product

import pytest

from bot.db import Statement
from bot.engine import Move
from cogs.coach import store as grades
from cogs.coach.habits import Lapse, Misplay, code_of, habit_name
from tests.support.books import enter


@pytest.fixture
def database(either_database):
    return either_database


async def test_an_old_and_a_new_row_of_one_habit_count_as_one(db):
    ann = await enter(db)
    costs = {
        "Hitting hard 16 against 10: surrender instead": 3,
        "hit:hard:16:10:surrender": 4,
        "Taking insurance": 5,
    }
    rows = [{"id": ann.id, "habit": habit, "cost": cost} for habit, cost in costs.items()]
    await db.write(Statement("INSERT INTO habits VALUES (:id, 1, :habit, 2, :cost)", rows))
    assert await grades.habits(db, ann.id) == [
        ("hit:hard:16:10:surrender", 4, 7),
        ("insurance", 2, 5),
    ]


def test_every_habit_is_worded_as_format_1_stored_it():
    """The download's keys depend on it."""
    made = set(Move) - {Move.INSURE, Move.EVEN_MONEY}
    hands = [("hard", 16), ("soft", 18), ("pair", 1), ("pair", 10)]
    misplays = [
        Misplay(move, *hand, up, better)
        for move, hand, up, better in product(made, hands, (1, 10), Move)
    ]
    for code in [*Lapse, *(misplay.code for misplay in misplays)]:
        assert code_of(habit_name(code)) == code_of(code) == code
