"""At a six-box table, nobody waits more than they must."""

import pytest

from bot.tables.clock import RESULT_SECONDS

TWO_HANDS = "Th 9h 8c Td 7d Ts"  # 20 and 16 against 18
THREE_HANDS = "Th 6h 9h 8c Td 5d 9d Ts Kc"  # 20, 11 and 18 against 18
REVEAL = 4


@pytest.fixture
def cleo(casino):
    return casino.people[2]


async def played(casino, *people):
    table = await casino.seat(TWO_HANDS if len(people) == 2 else THREE_HANDS, *people)
    for person in people:
        await person.press(table, "Stand")
    await casino.wait(REVEAL)
    casino.stack(TWO_HANDS)
    return table


async def test_a_round_takes_one_tap_each(casino, ada, ben):
    table = await played(casino, ada, ben)
    await ben.press(table, "Again")
    assert "Waiting for **Ada**" in table.text
    await ada.double_tap(table, "Again")
    await casino.wait(RESULT_SECONDS)
    assert "**Ada** to play" in table.text
    assert "Next round" not in table.text


async def test_the_deal_waits_a_few_seconds_for_the_last_rounds_players(casino, ada, ben, cleo):
    table = await played(casino, ada, ben, cleo)
    for person in (ada, ben):
        await person.press(table, "Again")
    await casino.wait(7)
    assert "Place your bets" in table.text
    await casino.wait(1)
    assert "**Ada** to play" in table.text


async def test_it_does_not_wait_for_one_who_has_left(casino, ada, ben, cleo):
    table = await played(casino, ada, ben, cleo)
    for person, label in ((ada, "Again"), (ben, "Again"), (cleo, "Leave")):
        await person.press(table, label)
    await casino.wait(2)
    assert "**Ada** to play" in table.text


async def test_a_box_is_kept_for_a_while(casino, ada, ben, cleo):
    await played(casino, ada, ben)
    assert "Box 1 is taken" in (await cleo.run("bet", amount="5", box=1)).text
    await casino.wait(20)
    assert "on box 1" in (await cleo.run("bet", amount="5", box=1)).text


async def test_a_late_first_chip_buys_a_little_time(casino, ada, ben):
    table = await ada.run("bet", amount="100")
    await casino.wait(19)
    await ben.press(table, "+10")
    await casino.wait(4)
    await ben.press(table, "+10")
    assert "Dealer" not in table.text
    await casino.wait(3)
    assert "`2` **Ben** 20" in table.text


async def test_bets_made_during_a_round_are_held_for_the_next(casino, ada, ben, cleo):
    table = await casino.seat(TWO_HANDS, ada, ben)
    await casino.wait(1)
    await ben.press(table, "Again")
    assert "for the next round" in (await cleo.run("bet", amount="5", pairs="1")).text
    await ada.press(table, "Again")
    await ada.press(await ada.press(table, "More…"), "Leave")
    assert "Next round: **Ben** 100 · **Cleo** 5 · Pairs 1" in table.text
    assert [await person.chips() for person in (ada, ben, cleo)] == [900, 900, 1000]
    for person in (ada, ben):
        await person.press(table, "Stand")
    assert "The dealer plays" in table.text
    await casino.wait(REVEAL)
    assert "**Ben** **−100**" in table.text
    assert "`2` **Ben** 100 · ready" in table.text
    assert [await person.chips() for person in (ada, ben, cleo)] == [1100, 800, 994]


async def test_when_all_have_held_a_bet_the_result_is_still_shown(casino, ada, ben):
    table = await casino.seat(TWO_HANDS, ada, ben)
    await casino.wait(1)
    casino.stack(TWO_HANDS)
    for label in ("Again", "Stand"):
        for person in (ada, ben):
            await person.press(table, label)
    await casino.wait(5)
    assert "**Ada** **+100**" in table.text
    await casino.wait(1)
    assert "**Ada** to play" in table.text


async def test_a_held_bet_that_cannot_be_paid_for_is_dropped_aloud(casino, ada, ben):
    table = await casino.seat("Th 6h 8c Td 5d Ts 2c", ada, ben, bet="400")
    await casino.wait(1)
    await ben.press(table, "Again")
    await ada.press(table, "Stand")
    await ben.press(table, "Double")
    await casino.wait(REVEAL)
    assert "**Ben** · Your bet could not be placed" in table.text
    assert await ben.chips() == 200


async def test_picks_are_private_changeable_and_made_as_the_turn_comes(casino, ada, ben, cleo):
    table = await casino.seat(THREE_HANDS, ada, ben, cleo)
    before = table.text
    panel = await ben.press(table, "Hit")
    assert panel.is_private
    assert "will play **Double**" in (await ben.press(panel, "Double")).text
    hint = await cleo.press(table, "Hint")
    assert "Best move" in hint.text
    await cleo.press(hint, "Stand")
    assert table.text == before
    await ada.press(table, "Stand")
    assert "The dealer plays" in table.text
    assert [await person.chips() for person in (ada, ben, cleo)] == [1100, 1200, 1000]


async def test_a_pick_can_be_taken_back(casino, ada, ben):
    table = await casino.seat(TWO_HANDS, ada, ben)
    panel = await ben.press(table, "Hit")
    await ben.press(panel, "Decide later")
    await ada.press(table, "Stand")
    assert "**Ben** to play" in table.text


async def test_a_pick_whose_chips_have_gone_holds_nobody_up(casino, ada, ben, cleo, owner):
    table = await casino.seat(THREE_HANDS, ada, ben, cleo)
    await ben.press(await ben.press(table, "Hit"), "Double")
    await owner.run("casino take", user=ben, amount="all")
    await ada.press(table, "Stand")
    assert "**Ben** to play" in table.text


async def test_out_of_time_a_low_hard_hand_draws_before_it_stands(casino, ada):
    table = await casino.seat("3h 8c 2d Ts 4c Kd", ada)
    await casino.wait(30 + REVEAL)
    assert "`3♥` `2♦` `4♣` `K♦` 19 · out of time" in table.text
