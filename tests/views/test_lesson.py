import pytest

from bot.engine import Move
from bot.views import lesson


def endings(step, moves=()):
    """Every way through a hand, by its lit buttons."""
    screen = lesson.draw(step, [Move(move) for move in moves], {})
    ids = [part["custom_id"] for row in screen.rows for part in row]
    assert len(set(ids)) == len(ids)
    lit = [part["custom_id"].split(":")[2:] for part in screen.rows[0] if not part["disabled"]]
    if not lit:
        yield " ".join(moves), screen.embed.description
    for more in lit:
        yield from endings(step, more)


@pytest.mark.parametrize(
    ("step", "taught"),
    list(enumerate(["hit stand", "stand", "hit hit stand", "double", "split stand stand"])),
)
def test_every_way_through_ends_and_the_taught_one_wins(step, taught):
    ends = dict(endings(step))
    assert "You win" in ends[taught]
    assert any("You win" not in text for text in ends.values())
    assert all(lesson.STEPS[step].after in text for text in ends.values())
