import pytest

from bot.client import Holecard
from bot.runtime.shards import Shards
from bot.tables.session import LINGER_SECONDS

WIN = "Th 9c Kd 9s"
SIXTEEN = "Th 9c 6d 9s"


@pytest.mark.parametrize(
    ("cards", "labels", "why", "chips"),
    [
        (WIN, ["Stand"], "You win 100\n**Dealer** · 18", 1100),
        (SIXTEEN, ["Stand"], "**You** · 16 · bet 100", 900),
        ("Th 9c 8d 9s", ["Stand"], "Push", 1000),
        ("Th 6c 2d Ts Kh", ["Stand"], "**Dealer** · 26, bust", 1100),
        (f"{SIXTEEN} Kc", ["Hit"], "**You** · 26, bust", 900),
        ("Ah 9c Kd 7s", [], "🎉 Blackjack! You win 150", 1150),
        ("Th Kc 9d As", [], "**Dealer** · blackjack", 900),
        ("6h 9c 5d 9s Kc", ["Double"], "doubled to 200", 1200),
        (SIXTEEN, ["Surrender"], "16, surrendered", 950),
        ("8h 6c 8d Td 3s Ks 9h 7c", ["Split", "Double", "Stand"], "You win 300", 1300),
        ("Th Ac 9d Ks", ["Insure"], "Insurance won +100", 1000),
        ("Th Ac 9d 7s", ["Insure", "Stand"], "Insurance lost −50", 1050),
        ("Th Ac 9d Ks", ["Decline"], "You lose 100", 900),
        ("Ah Ac Kd Ks", ["Even money"], "blackjack, even money", 1100),
    ],
)
async def test_the_result_says_why_and_gives_the_new_balance(ada, cards, labels, why, chips):
    hand = await ada.play(cards, *labels)
    assert why in hand.text
    assert f"Wallet: **{chips:,}** chips" in hand.text
    assert "Again" in hand.buttons
    assert not hand.is_private
    assert await ada.chips() == chips


async def test_the_stake_leaves_the_wallet_at_once_and_the_hole_card_stays_down(ada):
    hand = await ada.play("Ah 9c 6d Qs")
    assert "`9♣` `??`" in hand.text
    assert "Q♠" not in hand.text
    assert "**You** · soft 17 · bet 100" in hand.text
    assert "**900** chips, and 100 more in play" in (await ada.run("balance")).text


async def test_cards_are_shown_in_the_order_dealt(ada):
    hand = await ada.play("5h 9c 2d 9s 4c Ad 3s", "Hit", "Hit", "Hit")
    assert "`5♥` `2♦` `4♣` `A♦` `3♠`" in hand.text


async def test_only_legal_and_affordable_moves_are_offered(ada, ben):
    rich, broke = await ada.play("8h 6c 8d Td 2c"), await ben.play("8h 6c 8d Td", bet="501")
    assert rich.buttons == ["Hit", "Stand", "Double", "Hint", "Split", "Surrender"]
    assert broke.buttons == ["Hit", "Stand", "Hint", "Surrender"]


async def test_an_offer_that_cannot_be_afforded_is_not_made(ada):
    hand = await ada.play("Th Ac 9d 7s", bet="all")
    assert hand.buttons[:2] == ["Hit", "Stand"]


async def test_less_insurance_can_be_typed(ada):
    hand = await ada.play("Th Ac 9d Ks")
    for typed, cause in (("51", "insure for 50 at most"), ("2.2", "half a chip")):
        assert cause in (await ada.type(hand, "Insure less…", typed)).text
    await ada.type(hand, "Insure less…", "12,5")
    assert await ada.chips() == 925


async def test_early_surrender_comes_before_the_peek(ada, owner):
    await owner.run("casino rules", surrender="early")
    await ada.play("Th Kc 6d As", "Surrender")
    assert await ada.chips() == 950


async def test_crockfords_deals_three_boxes_and_plays_split_aces_on(casino, ada, owner):
    assert "play one box" in (await ada.run("blackjack", bet="1", bet2="1")).text
    assert await ada.chips() == 1000
    await owner.run("casino rules", book="crockfords")
    casino.stack("Ah Kh Ac 7c Ad Qd Kc Td 2s 6h 5h 4c")
    hand = await ada.run("blackjack", bet="10", bet2="20", bet3="30")
    await ada.press(hand, "Split", "Hit", "Stand", "Double")
    assert hand.buttons == ["Hit", "Stand", "Double", "Hint"]  # K and Q are no pair here
    await ada.press(hand, "Stand")
    assert await ada.chips() == 1000 + 10 + 20 + 20 + 45


async def test_a_bad_second_bet_stakes_nothing(ada, owner):
    await owner.run("casino rules", book="crockfords")
    refusal = await ada.run("blackjack", bet="600", bet2="600")
    assert (refusal.is_private, await ada.chips()) == (True, 1000)


async def test_an_open_hand_is_shown_again_and_the_old_message_loses_its_buttons(ada):
    first = await ada.play(WIN)
    second = await ada.run("blackjack", bet="500")
    assert first.buttons == []
    await ada.press(second, "Stand")
    assert await ada.chips() == 1100


async def test_many_play_solo_in_one_channel_and_cannot_touch_each_other(ada, ben):
    hers, his = await ada.play(WIN), await ben.play(SIXTEEN)
    refusal = await ben.press(hers, "Hit")
    assert refusal.is_private
    assert "someone else's hand" in refusal.text
    await ada.press(hers, "Stand")
    await ben.press(his, "Stand")
    assert [await ada.chips(), await ben.chips()] == [1100, 900]


async def test_again_deals_the_same_half_or_twice_in_the_same_message(casino, ada):
    hand = await ada.play(WIN, "Stand", bet="25")
    for label, bet in (("Again", 25), ("Bet ½", 12), ("Bet ×2", 24)):
        casino.stack(WIN)
        assert (await ada.press(hand, label)).id == hand.id
        assert hand.text.endswith(f"bet {bet}")
        await ada.press(hand, "Stand")


async def test_a_double_tap_on_again_bets_once_even_if_it_deals_a_blackjack(casino, ada):
    hand = await ada.play(SIXTEEN, "Stand")
    casino.stack("Ah 9c Kd 9s")
    await ada.double_tap(hand, "Again")
    assert await ada.chips() == 1050
    await casino.wait(0.5)
    casino.stack(SIXTEEN)
    await ada.press(hand, "Again")
    assert "Stand" in hand.buttons


async def test_walking_away_stands_the_hand_once(casino, ada):
    hand = await ada.play(SIXTEEN)
    await casino.wait(119)
    assert "Hit" in hand.buttons
    await casino.wait(1)
    assert "Time ran out" in hand.text
    await casino.wait(1000)
    assert await ada.chips() == 900
    assert (await ada.run("history")).text.count("out of time") == 1


async def test_an_offer_left_unanswered_is_declined_and_the_hand_plays_on(casino, ada):
    hand = await ada.play("Th Ac 9d 7s")
    await casino.wait(120)
    await ada.press(hand, "Stand")
    assert await ada.chips() == 1100


async def test_dms_have_a_wallet_of_their_own(casino, ada):
    hand = await ada.in_dms.play(WIN, "Stand")
    casino.stack(WIN)
    await ada.in_dms.press(hand, "Again", "Stand")
    assert await ada.in_dms.chips() == 1200
    assert "**1,000** chips" in (await ada.run("balance")).text


async def test_again_works_after_the_table_has_left_memory(casino, ada):
    hand = await ada.play(WIN, "Stand")
    await casino.wait(LINGER_SECONDS)
    assert casino.env.bot.pit.sessions == {}
    casino.stack(WIN)
    await ada.press(hand, "Again", "Stand")
    assert await ada.chips() == 1200


async def test_after_a_restart_buttons_work_and_timers_begin_afresh(casino, ada, ben, worker):
    hers, his = await ada.play("8h 6c 8d Td 3s Ks 9h 7c", "Split"), await ben.play(SIXTEEN)
    await casino.wait(100)
    await casino.env.restart_bot(Holecard(casino.db, Shards(), worker))
    await casino.wait(100)
    await ada.press(hers, "Double", "Stand")
    assert "Hit" in his.buttons
    await casino.wait(20)
    assert "You lose 100" in his.text
    assert [await ada.chips(), await ben.chips()] == [1300, 900]


async def test_amounts_autocomplete_with_what_they_come_to(casino, ada):
    async def offered(typed):
        choices = await ada.actor.autocomplete(casino.channel, "blackjack", "bet", typed)
        return [choice["name"] for choice in choices]

    assert await offered("") == ["min = 1", "10% = 100", "half = 500", "all = 1,000"]
    assert await offered("0.5k") == ["0.5k = 500"]
    assert "more than the 1,000 in the wallet" in (await offered("2k"))[0]


async def test_a_bet_whose_win_could_overfill_the_wallet_is_refused(ada, owner):
    await owner.run("casino set", user=ada, amount=str(10**12 - 30))
    await ada.play("Ah 9c Kd 7s", bet="10")
    assert "limit of a trillion" in (await ada.run("blackjack", bet="10")).text
    assert await ada.chips() == 10**12 - 15
