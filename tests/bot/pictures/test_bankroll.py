import pytest
from PIL import ImageColor

from bot.engine import CHIP, Refusal
from cogs.records.bankroll import BOTTOM, DOWN, RIGHT, TOP, UP, amount_labels, bankroll, gridlines
from tests.bot.pictures.looking import opened

NOW = 1_790_000_000
MOST = 10**12 * CHIP


def heights(points, colour):
    """Where the line is, in percent of the plot's height, for some columns from left to right."""
    image, ink = opened(bankroll(points, "Bankroll", ",.")), ImageColor.getrgb(colour[0])
    found = []
    for x in range(0, RIGHT + 1, 10):
        if ys := [y for y in range(TOP - 12, BOTTOM + 12) if image.getpixel((x, y)) == ink]:
            found.append(100 * (BOTTOM - sum(ys) / len(ys)) / (BOTTOM - TOP))
    return found


def test_the_line_follows_the_balance_with_no_gaps_for_time_away():
    line = heights([(NOW, 0), (NOW + 25, 400 * CHIP), (NOW + 100, 200 * CHIP)], UP)
    assert line[0] < 6
    assert line.index(max(line)) / len(line) == pytest.approx(0.5, abs=0.03)
    assert line[-1] == pytest.approx(50, abs=1)


@pytest.mark.parametrize("points", [[(NOW, 1000 * CHIP)], [(NOW, MOST), (NOW + 9, MOST)]])
def test_one_point_or_no_change_is_a_level_line(points):
    line = heights(points, UP)
    assert len(line) > 40
    assert line == pytest.approx([50] * len(line), abs=1)


def test_a_losing_run_within_one_second_is_spread_out_and_red():
    line = heights([(NOW, balance * CHIP) for balance in range(500, 0, -1)], DOWN)
    assert len(line) > 40
    assert line == sorted(line, reverse=True)


@pytest.mark.parametrize(
    ("low", "high"), [(0, 0), (0, 1), (0, MOST), (MOST - 1, MOST), (987_654, 12_345_678)]
)
def test_a_few_gridlines_with_distinct_labels_take_in_every_balance(low, high):
    marks = gridlines(low, high)
    assert 0 <= marks[0] <= low <= high <= marks[-1]
    assert 2 <= len(marks) == len(set(amount_labels(marks))) <= 5


def test_no_points_are_refused():
    with pytest.raises(Refusal, match="Play a round first"):
        bankroll([], "Bankroll", ",.")
