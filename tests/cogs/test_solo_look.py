"""What a solo screen says, and that each one leads on to another hand."""

import pytest

from tests.cogs.test_taps import press_and_look_under_the_finger

WIN = "Th 9c Kd 9s"
SIXTEEN = "Th 9c 6d 9s"


async def test_a_result_says_each_thing_once_and_follows_the_sitting(casino, ada):
    hand = await ada.play(SIXTEEN, "Stand")
    assert hand.message.embeds[0].description.splitlines()[:-2] == [  # less the coach's tip
        "### You lose 100",
        "`9♣` `9♠` **Dealer** · hard 18",
        "`10♥` `6♦` **You** · hard 16 · bet 100",
        "Balance: **900** chips",
    ]
    assert "−70 in 2 rounds" in (await ada.play(WIN, "Stand", bet="30")).text
    await casino.wait(1801)
    assert "rounds" not in (await ada.play(WIN, "Stand")).text


@pytest.mark.parametrize(
    ("cards", "bet", "headline"),
    [
        ("9h 8c 9h Td", "10", "🎉 Perfect pair! You win 125"),
        ("9h 8c 9s Td", "10", "You win 30"),
        ("8h 9c 8h Td", "200", "You lose 75"),
    ],
)
async def test_a_big_side_bet_is_cheered_if_the_round_is_won(casino, ada, cards, bet, headline):
    casino.stack(cards)
    hand = await ada.run("blackjack", bet=bet, pairs="5")
    await ada.press(hand, "Stand")
    assert f"### {headline}\n" in hand.text


async def test_the_hand_in_play_comes_last_under_the_up_card(ada):
    text = (await ada.play("8h 6c 8d Td 3s Ks", "Split")).text
    assert text.index("**Hand 2**") < text.index("shows 6") < text.index("▶ **Hand 1** · hard 11")


async def test_no_bet_offers_chips_and_then_repeats_with_the_side_bets(casino, ada):
    offer = await ada.run("blackjack")
    assert (offer.is_private, await ada.chips()) == (True, 1000)
    casino.stack(WIN)
    hand = await ada.press(offer, "10")
    assert not hand.is_private
    await ada.press(hand, "Stand")
    for options in ({"pairs": "3"}, {}):
        casino.stack(WIN)
        hand = await ada.run("blackjack", **options)
        assert "bet 10\nPairs −3" in hand.text
        await ada.press(hand, "Stand")


async def test_a_last_bet_that_cannot_be_paid_gives_way_to_chips(ada):
    await ada.play(SIXTEEN, "Stand", bet="950")
    assert (await ada.run("blackjack")).buttons == ["New bet…", "1", "10"]


async def test_a_result_takes_a_new_amount(casino, ada):
    hand = await ada.play(WIN, "Stand")
    assert "not an amount" in (await ada.type(hand, "New bet…", "lots")).text
    casino.stack(WIN)
    await ada.type(hand, "New bet…", "half")
    assert "hard 20 · bet 550" in hand.text


@pytest.mark.parametrize("where", ["result", "command"])
async def test_a_broke_player_claims_free_chips_and_can_bet_again(casino, ada, where):
    screen = result = await ada.play(SIXTEEN, "Stand", bet="all")
    if where == "command":
        screen = await ada.run("blackjack", bet="10")
    assert screen.buttons == ["Free chips"]
    await press_and_look_under_the_finger(ada, screen, "Free chips")
    chips = await ada.chips()
    assert chips > 0
    assert f"**{chips:,.0f}** chips" in screen.text
    assert f"Balance: **{chips:,.0f}** chips" in result.text
    casino.stack(WIN)
    assert "bet 5" in (await ada.type(screen, "New bet…", "5")).text


async def test_free_chips_pays_nothing_to_someone_who_has_chips_again(ada, owner):
    hand = await ada.play(SIXTEEN, "Stand", bet="all")
    await owner.run("casino grant", user=ada, amount="7")
    await ada.press(hand, "Free chips")
    assert "Balance: **7** chips" in hand.text


async def test_free_chips_says_when_the_next_come(ada):
    await ada.run("daily")
    hand = await ada.play(SIXTEEN, "Stand", bet="all")
    await ada.press(hand, "Free chips")
    hand = await ada.play(SIXTEEN, "Stand", bet="all")
    assert "next top-up" in (await ada.press(hand, "Free chips")).text


async def test_a_lone_second_box_is_dealt(casino, ada, owner):
    await owner.run("casino rules", book="crockfords")
    casino.stack("Th 9c Kd 9s")
    assert "bet 20" in (await ada.run("blackjack", bet2="20")).text
