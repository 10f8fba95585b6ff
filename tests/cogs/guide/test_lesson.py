import pytest

from bot.casino.books import rules_of
from bot.engine import Move
from cogs.guide import lesson

DEAL = lesson.deal_button(1, rules_of("classic"))


def endings(step, moves=()):
    """Every way through a hand, by its lit buttons."""
    screen = lesson.draw(step, [Move(move) for move in moves], {}, DEAL)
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
    assert all(str(lesson.LESSONS[step].after) in text for text in ends.values())


async def test_the_lesson_ends_by_dealing_a_real_hand_at_the_minimum(casino, ada):
    shown = await ada.run("help")
    await ada.press(shown, "Learn to play", *["Stand", "Next"] * 4)
    assert "Play for 1" not in shown.buttons
    await ada.press(shown, "Stand")
    assert await ada.player() is None
    casino.stack("Th 7c Kd Ts")
    hand = await ada.press(shown, "Play for 1")
    await ada.press(hand, "Stand")
    assert await ada.chips() == 1001
