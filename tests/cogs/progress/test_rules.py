import pytest

from bot.casino.books import rules_of
from bot.engine import CHIP, Decision, Move
from cogs.progress.rules import Badge, badge_for, level_of
from cogs.progress.views import LOOKS
from cogs.wallet.streaks import Streak, advance


@pytest.mark.parametrize(
    ("days", "length"),
    [
        ("xxx", 3),
        ("xx.x", 3),
        ("xx..x", 1),
        ("x.xxxxx.x", 1),
        ("x.xxxxxx.x", 8),
        ("x.x.x.x", 2),
    ],
)
def test_a_streak_survives_one_missed_day_in_any_seven(days, length):
    streak = Streak()
    for day, mark in enumerate(days, 20_000):
        if mark == "x":
            streak = advance(advance(streak, day), day)
    assert streak.length == length


@pytest.mark.parametrize(("level", "points"), [(2, 20), (5, 200), (10, 900), (20, 3800)])
def test_levels_come_where_the_manual_says(level, points):
    assert [level_of(points - 1).number, level_of(points).number] == [level - 1, level]


@pytest.mark.parametrize(
    ("cards", "up", "move", "badge"),
    [
        ("Th 6d", "7c", Move.HIT, Badge.NERVE),
        ("Th 3d", "4c", Move.STAND, Badge.PATIENCE),
        ("Ah 7d", "9c", Move.HIT, Badge.SOFT_TOUCH),
        ("6h 5d", "6c", Move.DOUBLE, Badge.DOUBLE),
        ("8h 8d", "7c", Move.SPLIT, Badge.SPLIT),
        ("9h 9d", "7c", Move.STAND, Badge.RESTRAINT),
        ("Th 6d", "Tc", Move.SURRENDER, Badge.SURRENDER),
        ("Th 9d", "Ac", Move.DECLINE, Badge.NO_INSURANCE),
        ("Th 9d", "7c", Move.STAND, None),
        ("Ah 5d", "9c", Move.HIT, None),
    ],
)
def test_a_right_move_earns_the_same_badge_at_any_bet(cards, up, move, badge):
    for bet in (CHIP, 500 * CHIP):
        hand = tuple(cards.split())
        decision = Decision(rules_of("classic", {}), hand, up, bet, is_offer=move is Move.DECLINE)
        assert badge_for(decision, move) == badge


def test_every_badge_can_be_shown():
    assert set(LOOKS) == set(Badge)
