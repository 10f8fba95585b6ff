import re

import pytest

from bot.duel import BetPosition, MovePosition, Seat
from bot.engine import CHIP, Hand, Move
from cogs.duel.review import store as reviews
from cogs.duel.review.choices import BadBet, BadMove, Review
from cogs.training.duel import jobs, positions, views
from cogs.training.duel.drill import Verdict
from tests.cogs.training.test_training import downloaded


def seat(stack, bet, *hands):
    held = tuple(Hand(tuple(cards.split()), bet * CHIP) for cards in hands)
    return Seat(int(stack * CHIP), bet * CHIP, held)


def last_move(mine, theirs):
    return MovePosition(mine, theirs, "6d", rounds_left=1, first=False)


BEHIND = last_move(seat(20, 6, "Th 8c"), seat(30, 1, "Ks Qs"))
AHEAD = BetPosition(26 * CHIP, 20 * CHIP, 1, 5 * CHIP)


async def with_mistakes(casino, person):
    await person.run("daily")
    [(player,)] = await casino.db.read("SELECT id FROM players")
    made = [BadMove(BEHIND, {}, Move.STAND, (4, 0)), BadBet(AHEAD, {}, 10 * CHIP, (4, 0))]
    await casino.db.write(reviews.keeping_review(player, 1, Review(0, [], 0, 0, 0, made)))


async def test_mistakes_come_first_and_a_miss_comes_back(casino, ada):
    await with_mistakes(casino, ada)
    drill, twin = await ada.run("train", drill="duel"), await ada.run("train", drill="duel")
    cards = drill.message.content
    assert drill.is_private
    assert cards.splitlines()[1:] == ["#1 `K♠` `Q♠` **20**", "Player `10♥` `8♣` **18**"]
    assert "You: stack **20** · bet **6**\nRival #1: stack **30** · bet **1**" in drill.text

    await ada.press(drill, "Stand")
    assert "You chose Stand. The answer was **Double**.\n> Double: winning one bet" in drill.text
    assert "You: stack **26**\nRival: stack **20** · bet **5**" in drill.text
    assert not drill.message.content
    await ada.press(twin, "Double")
    assert "You chose Stand" in twin.text

    await ada.press(drill, "5")
    assert "Yes, **Bet 5**" in drill.text
    for _ in range(2):
        assert "wrong before" not in drill.text
        await ada.press(drill, "Stand" if "Stand" in drill.buttons else "1")
    assert drill.message.content == cards
    await ada.press(twin, "5")
    assert "out of date" in twin.text
    assert [each["is_right"] for each in (await downloaded(ada))["duels"]][:2] == [False, True]


async def test_the_drill_is_shut_everywhere_during_a_duel(casino, ada, ben):
    drill = await ada.run("train", drill="duel")
    await ada.run("duel")
    for refusal in (
        await ada.in_dms.run("train", drill="duel"),
        await ada.press(drill, "Stand" if "Stand" in drill.buttons else "1"),
    ):
        assert "Finish your `/duel`" in refusal.text
    assert "to win the duel?" in (await ben.run("train", drill="duel")).text


def test_an_answer_within_the_solvers_accuracy_is_right():
    chances = {100: 0.6, 200: 0.598, 300: 0.55}
    assert [Verdict(AHEAD, bet, chances).is_right for bet in chances] == [True, True, False]
    assert Verdict(AHEAD, 200, chances).to_explain == {200: 0.598, 300: 0.55}


def test_a_position_survives_its_code():
    split = MovePosition(seat(20.5, 5, "8h 3c Td", "8s 2c"), seat(3, 2, "Ah 4c"), "Kd", 3, True, 1)
    drawn = [jobs.position(str(seed)) for seed in range(6)]
    for position in (split, AHEAD._replace(their_bet=None), *drawn):
        assert positions.decode(positions.encode(position)) == position
    assert {*map(type, drawn)} == {BetPosition, MovePosition}


@pytest.mark.parametrize(
    ("mine", "theirs", "needs"),
    [
        (BEHIND.mine, BEHIND.theirs, ["need twice your bet", "need twice your bet"]),
        (
            seat(20, 5, "Th 8c"),
            seat(20, 5, "Ks 9s"),
            ["need twice your bet", "need a win", "need a push or a win"],
        ),
        (seat(24, 2, "Th 8c"), seat(20, 5, "Ks 9s"), ["need a win", "can lose your bet"]),
        (seat(9, 5, "Th 8c"), seat(20, 5, "Ks 9s 5c"), ["cannot finish ahead"]),
        (seat(20, 7, "Th 8c"), seat(20, 5, "Ks As"), ["need twice your bet"]),
    ],
)
def test_the_last_move_says_what_is_needed(mine, theirs, needs):
    text = "\n".join(map(str, views.move_lines(last_move(mine, theirs))))
    assert re.findall(r"If they \w+, you (.*)\.", text) == needs
