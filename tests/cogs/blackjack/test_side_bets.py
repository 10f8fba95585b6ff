"""Pairs and 21+3 (rules 23 to 26), from the bet to the books."""

import json

import pytest

from bot.rounds import proof

PAIR = "9h 8c 9s Td"  # 18 against 18
SUITED_SEVENS = "7h 7h 7h Td"
NOTHING = "Kh 8c Qd Td"
REVEAL = 4


async def test_a_win_shows_as_the_cards_land_and_is_paid_at_the_end(casino, ada):
    casino.stack(PAIR)
    hand = await ada.run("blackjack", bet="100", pairs="5", poker="2")
    assert "Pairs: **mixed pair +30** · 21+3 −2" in hand.text
    assert await ada.chips() == 893
    await ada.press(hand, "Stand")
    assert await ada.chips() == 1028


async def test_the_solo_form_deals_and_again_half_and_twice_keep_the_side_bets(casino, ada):
    hand = await ada.play(NOTHING, "Stand")
    casino.stack(NOTHING)
    await ada.side_bets(hand, pairs="10")
    for label, shown in (("Again", "−10"), ("Bet ½", "−5"), ("Bet ×2", "−10")):
        await ada.press(hand, "Stand")
        casino.stack(NOTHING)
        await ada.press(hand, label)
        assert f"Pairs {shown}" in hand.text
    await ada.press(hand, "Stand")
    casino.stack(NOTHING)
    await ada.side_bets(hand)
    assert "Pairs" not in hand.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bet": "10", "pairs": "11"}, "above your bet of 10"),
        ({"bet": "10", "poker": "1.5"}, "whole chips"),
        ({"bet": "995", "pairs": "6"}, "come to 1,001"),
        ({"bet": "10", "pairs": "lots"}, "not an amount"),
    ],
)
async def test_a_bad_side_bet_stakes_nothing(ada, options, cause):
    assert cause in (await ada.run("blackjack", **options)).text
    assert await ada.chips() == 1000


async def test_crockfords_has_none(ada, owner):
    await owner.run("casino rules", book="crockfords")
    assert "no side bets" in (await ada.run("bet", amount="10", pairs="1")).text
    assert "Side bets" not in (await ada.run("bet", amount="10")).buttons


async def test_lowering_the_bet_lowers_its_side_bets(ada):
    table = await ada.run("table")
    await ada.press(table, "+10", "+100")
    await ada.side_bets(await ada.press(table, "More…"), pairs="50", poker="5")
    assert await ada.chips() == 835
    await ada.press(table, "Undo")
    assert "Pairs 10 · 21+3 5" in table.text
    assert await ada.chips() == 975


async def test_a_side_bet_can_be_swapped_with_an_empty_wallet(ada):
    table = await ada.run("bet", amount="990", poker="10")
    await ada.side_bets(await ada.press(table, "More…"), pairs="10")
    assert "Pairs 10" in table.text
    assert "21+3" not in table.text
    assert await ada.chips() == 0


@pytest.mark.parametrize("way", ["Undo", "Clear", "Leave", "close"])
async def test_no_way_of_leaving_strands_a_side_bet(ada, owner, way):
    table = await ada.run("bet", amount="100", pairs="5", poker="7")
    if way == "Clear":
        table = await ada.press(table, "More…")
    await (owner.run("casino close") if way == "close" else ada.press(table, way))
    player = await ada.player()
    assert (player.balance, player.staked, player.reserved) == (100_000, 0, 0)


async def test_at_a_table_it_is_paid_repeated_recorded_and_proved(casino, ada, ben):
    table = await ada.run("bet", amount="100", pairs="5")
    assert "no bet yet" in (await ben.side_bets(await ben.press(table, "More…"), pairs="1")).text
    await casino.wait(20)
    for _ in range(3):
        await casino.wait(30)
    await ada.press(table, "Again")
    assert "Pairs 5" in table.text
    assert "Pairs" in (await ada.run("history")).text
    checked = await ada.run("verify")
    assert "✅" in checked.text
    shown = json.loads(await checked.file())
    assert shown["side_bets"] == [{"pairs": 5}]
    with pytest.raises(Exception, match='"net" should be'):
        proof.check(shown | {"side_bets": [{}]})


async def test_the_top_prize_always_fits_in_the_wallet(casino, ada, owner):
    await owner.run("casino set", user=ada, amount=str(10**12 - 1030))
    casino.stack(SUITED_SEVENS)
    assert "limit of a trillion" in (await ada.run("blackjack", bet="11", poker="11")).text
    hand = await ada.run("blackjack", bet="10", poker="10")
    assert "limit of a trillion" in (await owner.run("casino grant", user=ada, amount="11")).text
    await ada.press(hand, "Stand")
    assert await ada.chips() == 10**12 - 40
    assert (await ada.player()).reserved == 0
