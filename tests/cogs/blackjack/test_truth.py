"""What is on screen is true."""

import re

import pytest

WIN = "Th 9c Kd 9s"
TWO_HANDS = "Th 9h 8c Td 7d Ts"
REVEAL = 4


async def test_a_time_limit_does_not_rely_on_a_countdown(casino, ada):
    casino.stack(TWO_HANDS)
    table = await ada.run("bet", amount="10")
    texts = [table.text]
    await casino.wait(20)
    for text in (*texts, table.text):
        assert re.search(r"(until|by) <t:\d+:T>", text)
        assert ":R>" not in text


async def test_a_replaced_table_no_longer_says_whose_turn_it_is(casino, ada, ben):
    old = await casino.seat(TWO_HANDS, ada, ben)
    await ben.run("table")
    assert (old.text, old.buttons) == ("This table has moved further down.", [])


async def test_a_table_reopens_without_its_old_round_or_picks(casino, ada, ben, owner):
    await owner.run("casino rules", book="crockfords")
    table = await casino.seat(WIN, ada)
    await ada.press(table, "Stand")
    await casino.wait(REVEAL)
    await ben.pick(await ben.press(table, "More…"), "4")
    await casino.wait(3 * 24 * 3600)
    table = await ada.run("table")
    assert not re.search("Dealer|Ben|Last round", table.text)
    assert "**Ada** 100" in (await ada.press(table, "Again")).text


async def test_several_bets_are_measured_against_the_whole_wallet(casino, ada, owner):
    await owner.run("casino rules", book="crockfords")
    refusal = await ada.run("blackjack", bet="700", bet2="700")
    assert "1,400. You have 1,000" in refusal.text
    casino.stack("Th Td 9c Kd Kh 9s")
    hand = await ada.run("blackjack", bet="half", bet2="half")
    assert hand.text.count("bet 500") == 2


async def test_a_hint_never_names_a_button_that_is_not_there(ada):
    hand = await ada.play("6h 6c 5d Ts 9h Kc", bet="550")
    assert "Double" not in hand.buttons
    await ada.run("daily")
    assert "Best move: Double" in (await ada.press(hand, "Hint")).text
    assert "Double" in hand.buttons


async def test_closing_during_betting_says_that_the_bets_came_back(casino, ada, owner):
    table = await casino.seat(WIN, ada)
    await ada.press(table, "Stand")
    await casino.wait(REVEAL)
    await ada.press(table, "+10")
    await owner.run("casino close")
    assert "All bets were returned" in table.text
    assert "Dealer" not in table.text


async def test_a_hand_closed_by_a_season_shows_the_new_balance(ada, owner):
    hand = await ada.play(WIN)
    await owner.press(await owner.run("casino season"), "Start season 2")
    assert "Wallet: **1,000** chips" in hand.text


async def test_a_hand_finished_after_a_lapsed_offer_did_not_run_out_of_time(casino, ada):
    hand = await ada.play("Th Ac 9d 7s")
    await casino.wait(120)
    await ada.press(hand, "Stand")
    assert "stood" not in hand.text
    assert "declined" in hand.text


async def test_lost_insurance_stays_lost_while_the_dealer_plays(casino, ada):
    table = await casino.seat("Th Ac 9d 7s", ada)
    await ada.press(table, "Insure", "Stand")
    assert "The dealer plays" in table.text
    assert "insurance −50" in table.text


async def test_the_ledger_keeps_a_blackjack_apart_from_its_lost_insurance(ada):
    await ada.play("Ah Ac Kd 7s", "Insure")
    ledger = await ada.press(await ada.run("history"), "Ledger")
    assert "**+150** winnings" in ledger.text
    assert "**+100** bet returned" in ledger.text


@pytest.mark.parametrize("in_this_process", [True, False])
async def test_a_break_returns_an_undealt_bet(casino, ada, ben, monkeypatch, in_this_process):
    async def out_of_reach(user):
        pass

    if not in_this_process:
        monkeypatch.setattr(casino.env.bot.pit, "withdraw", out_of_reach)
    casino.stack(WIN)
    table = await ada.run("bet", amount="100")
    await ben.press(table, "+10")
    await ada.press(await ada.run("break", length="1 day"), "Start my break")
    assert await ada.chips() == (1000 if in_this_process else 900)
    await casino.wait(20)
    assert "**Ben** to play" in table.text
    assert await ada.chips() == 1000
