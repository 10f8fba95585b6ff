"""A tap does what its label said, or says why not."""

import pytest

from bot.engine import Move

WIN = "Th 9c Kd 9s"
SIXTEEN = "Th 9c 6d 9s"
TWO_HANDS = "Th 9h 8c Td 7d Ts"
STAKING = {*(move.replace("-", " ").capitalize() for move in Move), "Again", "Bet ½", "Bet ×2"}


def places(shown):
    """Rows are counted from the top and from the bottom, as a phone may hold either still."""
    rows = shown.rows
    return {
        (row, column): button
        for number, buttons in enumerate(rows)
        for row in (number, number - len(rows))
        for column, button in enumerate(buttons)
    }


async def press_and_look_under_the_finger(person, shown, label):
    where = [place for place, button in places(shown).items() if button["label"] == label]
    await person.press(shown, label)
    under = [places(shown).get(place, {"disabled": True}) for place in where]
    lit = {button["label"].split(" ·")[0] for button in under if not button["disabled"]}
    assert lit & STAKING <= {label}


@pytest.mark.parametrize("rules", [{}, {"surrender": "none"}, {"surrender": "early"}], ids=str)
@pytest.mark.parametrize("hints", [True, False])
async def test_no_other_move_or_bet_comes_under_hit_stand_or_double(
    casino, ada, owner, rules, hints
):
    await owner.run("casino rules", **rules)
    await owner.run("casino hints", on=hints)
    hand = await ada.play(WIN, "Stand", bet="8")
    for cards, *labels in [
        ("3h Ac 2d 7s", "Again", "Decline", "Stand"),
        ("Th Ac Td 7s", "Bet ×2", "Insure", "Stand"),
        ("Th Ac 9d Ks", "Bet ½", "Insure"),
        ("Th Ac 9d Ks", "Again", "Decline"),
        ("Ah Ac Kd Ks", "Again", "Even money"),
        ("8h 6c 8d Td 3s Ks 9h Tc", "Again", "Split", "Double", "Hit"),
        *([] if rules.get("surrender") == "none" else [(SIXTEEN, "Again", "Surrender")]),
    ]:
        casino.stack(cards)
        for label in labels:
            if label in ("Hit", "Stand", "Double"):
                await press_and_look_under_the_finger(ada, hand, label)
            else:  # the rule for stray taps guards the second row
                await ada.press(hand, label)
        assert "Again" in hand.buttons


async def test_none_comes_under_any_button_at_a_table(casino, ada, ben):
    casino.stack("3h Th Ac 2d Td 7s")
    table = await ada.run("bet", amount="10")
    await ben.press(table, "+10", "Deal")
    for person, label in [(ada, "Deal"), (ben, "Insure"), (ada, "Decline"), (ada, "Stand")]:
        await press_and_look_under_the_finger(person, table, label)
    await press_and_look_under_the_finger(ben, table, "Stand")
    assert table.buttons == ["More…", "Again"]


async def test_nobody_waits_between_solo_moves(ada):
    assert "**14**" in (await ada.play("2h 9c 3d 9s 4c 5c", "Hit", "Hit")).text


@pytest.mark.parametrize("label", ["Undo", "Clear"])
async def test_changing_ones_only_bet_does_not_deal_one_out(casino, ada, ben, label):
    cleo = casino.people[2]
    table = await ada.run("bet", amount="100")
    await ben.press(table, "+10", "Deal")
    await cleo.press(table, "+10")
    await casino.wait(18)
    await ada.press(await ada.press(table, "More…") if label == "Clear" else table, label)
    await cleo.press(table, "Deal")
    await casino.wait(8)
    assert "Dealer" not in table.text
    casino.stack("Th 9c 8d 7s 6h 7c 8s Td")
    await ada.press(table, "+1", "Deal")
    assert "👉 **Ada** 1 · " in table.text


async def test_nobody_takes_the_box_of_someone_who_is_changing_their_bet(casino, ada):
    *six, gus = casino.people
    table = await ada.run("table")
    for person in six:
        await person.press(table, "+10")
    await ada.press(table, "Undo")
    assert "full" in (await gus.press(table, "+10")).text
    await ada.press(table, "+1")
    assert "`1` **Ada** 1" in table.text


async def test_a_ping_is_only_for_the_stage_that_it_was_sent_in(casino, ada, ben):
    table = await casino.seat("Th 9h Ac Td 7d 7s", ada, ben)
    for person in (ada, ben):
        await person.press(await person.press(table, "More…"), "Ping me")
    for person in (ben, ada):
        await person.press(table, "Decline")
    pings = [m.content for m in casino.channel.history() if "your turn" in m.content]
    assert [ping.split(" it is")[0] for ping in pings] == [f"<@{ada.id}>"]


async def test_changing_a_bet_cannot_put_the_deal_off_for_ever(casino, ada, ben):
    table = await ada.run("bet", amount="100")
    for _ in range(8):
        await ben.press(table, "+10", "Undo")
        await casino.wait(5)
    assert "Dealer" in table.text


async def test_a_button_stakes_what_it_says_or_nothing(ada, owner):
    hand = await ada.play(WIN, "Stand")
    await owner.run("casino limits", minimum="800")
    assert "50 is below the minimum of 800" in (await ada.press(hand, "Bet ½")).text
    assert await ada.chips() == 1100


async def test_half_the_insurance_is_half_of_the_most(ada):
    hand = await ada.play("Th Ac 9d 7s")
    await ada.type(hand, "Insure less…", "half")
    assert "−25" in hand.text


async def test_again_on_an_older_result_deals_that_bet_in_a_new_message(casino, ada):
    older = await ada.play(WIN, "Stand")
    newer = await ada.play(SIXTEEN, "Stand", bet="50")
    history = older.text, newer.text
    casino.stack(WIN)
    hand = await ada.press(older, "Again")
    assert "bet 100" in hand.text
    assert not hand.is_private
    await casino.wait(1)
    assert f"/{hand.id}" in (await ada.press(newer, "Again")).text
    await ada.press(hand, "Stand")
    assert (older.text, newer.text) == history
    assert await ada.chips() == 1150


async def test_a_bet_with_a_hand_open_says_that_it_was_not_placed(ada):
    first = await ada.play(WIN)
    second = await ada.run("blackjack", bet="500")
    assert "Finish this hand" in second.text
    assert first.text == "This hand has moved to another message."
    await ada.press(second, "Stand")
    assert "Finish this hand" not in second.text


async def test_any_press_shows_that_a_player_is_back(casino, ada, ben):
    table = await casino.seat("Th 8h Ac 9d 8d 7s", ada, ben)
    await ada.press(table, "Decline")
    await casino.wait(30)
    assert "away" in table.text
    await ben.press(table, "More…")
    await ada.press(table, "Stand")
    assert "**Ben** to play" in table.text
    assert "out of time" not in table.text


class TestSeveralBoxes:
    @pytest.fixture
    async def table(self, ada, owner):
        await owner.run("casino rules", book="crockfords")
        return await ada.run("bet", amount="10")

    async def test_a_friends_chip_leaves_a_picked_box_alone(self, table, ada, ben):
        await ada.pick(await ada.press(table, "More…"), "2")
        await ben.press(table, "+1")
        await ada.press(table, "+1")
        assert "`2` **Ada** 1" in table.text
        assert "`3` **Ben**" in table.text

    async def test_nor_can_a_friend_name_it(self, table, ada, ben):
        await ada.pick(await ada.press(table, "More…"), "2")
        assert "Box 2 is taken. Box 3 is free" in (await ben.run("bet", amount="5", box=2)).text

    async def test_clear_empties_only_the_picked_box(self, table, ada):
        await ada.pick(await ada.press(table, "More…"), "2")
        assert "Bet on box 2" in (await ada.press(await ada.press(table, "More…"), "Clear")).text
        assert await ada.chips() == 990

    async def test_undo_takes_the_last_chip_on_any_box(self, table, ada):
        await ada.run("bet", amount="20", box=2)
        await ada.run("bet", amount="30", box=1)
        await ada.press(table, "Undo", "Undo")
        assert await ada.chips() == 990
        assert "`1` **Ada** 10" in table.text

    async def test_the_third_bet_goes_on_the_third_box_and_again_keeps_it_there(
        self, table, casino, ada
    ):
        for _ in range(2):
            casino.stack("Th Td 9c Kd Kh 9s")
        hand = await ada.run("blackjack", bet="10", bet3="30")
        await ada.press(hand, "Stand", "Stand", "Again")
        assert "**Box 3** · 20 · bet 30" in hand.text
