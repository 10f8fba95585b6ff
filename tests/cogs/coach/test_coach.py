import asyncio
import re

import pytest

from cogs.coach import tips
from tests.cogs.guide.test_rules import with_moves


async def test_a_hint_is_private_and_prices_each_move_in_chips(ada):
    hand = await ada.play("8h 7c 8d Td")
    hint = await ada.press(hand, "Hint")
    assert hint.is_private
    assert "Best move: Split" in hint.text
    assert "**Split** +31.87\n**Hit** −40.84\n**Stand** −48.02" in hint.text  # move-values.csv
    await ada.press(hand, "Split")
    assert "Hand 2" in hand.text


async def test_a_hint_does_not_depend_on_the_hole_card(ada, ben):
    hands = await ada.play("Th Ac 6d Ks"), await ben.play("Th Ac 6d 5s")
    hers, his = await ada.press(hands[0], "Hint"), await ben.press(hands[1], "Hint")
    assert "Best move: Decline" in hers.text
    assert "**Insure**" in hers.text
    assert hers.text == his.text


async def test_a_hint_covers_early_surrender(ada, owner):
    await owner.run("casino rules", surrender="early")
    assert "Best move: Surrender" in (await ada.press(await ada.play("Th Ac 6d 5s"), "Hint")).text


async def test_owners_can_turn_hints_off_even_in_an_open_hand(ada, ben, owner):
    hand = await ada.play("8h 7c 8d Td")
    await owner.run("casino hints", on=False)
    assert "turned hints off" in (await ada.press(hand, "Hint")).text
    assert "Hint" not in (await ben.play("8h 7c 8d Td")).buttons


async def test_history_shows_the_cards_the_chips_and_what_a_mistake_cost(ada):
    await ada.play("8h 7c 8d Td", "Stand")
    history = await ada.run("history")
    assert "Dealer `7♣` `10♦` 17\nHand `8♥` `8♦` 16 · **Lose −100**" in history.text
    assert "Split beats Stand" in history.text.replace("*", "")
    assert "79.89" in history.text
    assert "Paid 100 · back 0 · wallet 900" in history.text
    await ada.press(history, "Ledger")
    assert re.findall(r"\*\*(\S+)\*\* (.+?) ·", history.text) == [
        ("−100", "bet"),
        ("+1,000", "starting chips"),
    ]


async def test_history_pages_back(ada):
    for bet in "1234":
        await ada.play("Th 9c Kd 9s", "Stand", bet=bet)
    history = await ada.run("history")
    assert re.findall(r"### (\S+)", history.text) == ["+4", "+3", "+2"]
    await ada.press(history, "Older")
    assert re.findall(r"### (\S+)", history.text) == ["+1"]


@pytest.mark.exact_edges
async def test_stats_split_profit_into_edge_mistakes_and_luck(ada):
    await ada.play("8h 7c 8d Td", "Stand")
    await ada.play("8h 7c 8d Td", "Stand")
    await ada.play("Th Ac Kd 7s", "Insure", "Stand")
    stats = await ada.run("stats")
    assert "3 hands: 1 won (33%)" in stats.text
    assert "Profit −150" in stats.text
    assert "House edge −0.99 · Mistakes −164.15 · Luck +15.14" in stats.text
    assert "Accuracy 25.0%" in stats.text
    assert "- Standing on a pair of 8s against 7: split instead (2×, cost 159.78)" in stats.text
    assert "- Taking insurance (1×, cost 4.37)" in stats.text  # 50 × (1 − 3 × 94/309)
    assert (await stats.file()).startswith(b"\x89PNG")


async def test_a_move_that_could_not_be_afforded_is_no_mistake(ada):
    await ada.play("6h 6c 5d Ts Kh 9c", "Hit", bet="all")
    assert "Accuracy 100.0%" in (await ada.run("stats")).text


async def test_stats_of_someone_who_has_not_played(ada, ben):
    assert "has not played here" in (await ada.run("stats", user=ben)).text
    assert "No rounds" in (await ada.run("stats")).text


@pytest.mark.exact_edges
async def test_rules_are_in_plain_words_with_the_edge(ada, owner):
    assert "House edge: 0.33%" in (await ada.run("rules")).text
    change = await owner.run("casino rules", book="crockfords")
    assert "0.33% → **0.12%**" in change.text
    assert "advantage" not in change.text
    rules = await with_moves(ada)
    for words in (
        "4 decks",
        "up to 3 boxes",
        "not a pair",
        "No surrender",
        "**Insure** a black",
    ):
        assert words in rules


@pytest.mark.exact_edges
async def test_owners_are_warned_when_players_would_have_the_advantage(owner):
    change = await owner.run("casino rules", surrender="early")
    assert "Players have the advantage" in change.text


async def test_the_strategy_chart_follows_the_rules(ada, owner):
    before = await (await ada.run("strategy")).file()
    await owner.run("casino rules", book="crockfords")
    assert before.startswith(b"\x89PNG")
    assert await (await ada.run("strategy")).file() != before


async def test_a_hand_that_an_owner_stands_is_not_the_players_mistake(ada, owner):
    hand = await ada.play("5h Td 6c 9s")
    await owner.run("casino close", user=ada)
    assert "An owner closed the table" in hand.text
    assert "Stand (table closed)" in (await ada.run("history")).text
    assert "Mistakes ±0" in (await ada.run("stats")).text


async def test_a_move_that_can_no_longer_be_afforded_is_withdrawn_and_not_missed(ada, owner):
    hand = await ada.play("5h 6d 6c Ts 9c Tc", bet="400")
    await owner.run("casino take", user=ada, amount="all")
    assert "costs 400" in (await ada.press(hand, "Double")).text
    assert "Double" not in hand.buttons
    await ada.press(hand, "Hit", "Stand")
    assert "beats" not in (await ada.run("history")).text


async def test_running_out_of_time_is_not_skill(casino, ada):
    await ada.play("Th 9c Kd 9s")
    await casino.wait(120)
    assert "Accuracy 100" in (await ada.run("stats")).text
    assert await casino.db.read("SELECT MAX(unhinted) FROM tallies") == [(0,)]


async def test_a_result_names_a_mistake_until_tips_are_turned_off(casino, ada):
    hand = await ada.play("Th 7c 6d Ts", "Stand")
    assert "16 against 7: **Hit** beats Stand." in hand.text
    assert "A hit busts 61%" in (await ada.run("history")).text
    await casino.wait(1)
    casino.stack("Th 4c 2d Ts 9h")
    await ada.press(hand, "Again", "Stand")  # the exact cards would hit
    assert "💡" not in hand.text
    assert "Accuracy 50.0%" in (await ada.run("stats")).text
    assert "💡" not in (await ada.play("Th 7c 6d Ts", "Hint", "Stand")).text
    help = await ada.run("help")
    await ada.press(help, "Turn tips off")
    assert "Turn tips on" in help.buttons
    assert "💡" not in (await ada.play("Th 7c 6d Ts", "Stand")).text


async def test_the_tip_names_the_costliest_of_two_mistakes(ada):
    hand = await ada.play("Th 5c 3d Ts 2h 2c 9d", "Hit", "Hit", "Stand")
    assert "15 against 5: **Stand** beats Hit." in hand.text


async def test_insurance_gets_a_tip(ada):
    hand = await ada.play("Th Ac Kd 9s", "Insure", "Stand")
    assert "**Decline** beats Insure." in hand.text


async def test_a_slow_tip_holds_up_no_result_and_stays_off_the_next(casino, ada, monkeypatch):
    async def slowly(*round, work=tips.worst_slip):
        await asyncio.sleep(30)
        return await work(*round)

    monkeypatch.setattr(tips, "worst_slip", slowly)
    hand = await ada.play("Th 7c 6d Ts", "Stand")
    assert "You lose" in hand.text
    await casino.wait(1)
    casino.stack("Th 7c Kd Ts")
    await ada.press(hand, "Again", "Stand")
    await casino.wait(40)
    assert "You win" in hand.text
    assert "💡" not in hand.text


async def test_help_opens_a_lesson_that_makes_no_wallet(ada):
    lesson = await ada.run("help")
    await ada.press(lesson, "Learn to play", "Hit", "Stand")
    assert "You win" in lesson.text
    await ada.press(lesson, "Next")
    assert "2 of 5" in lesson.text
    assert await ada.player() is None
