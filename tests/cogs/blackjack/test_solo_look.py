"""What a solo screen says, and that each one leads on to another hand."""

import re

import pytest

from tests.cogs.blackjack.test_taps import press_and_look_under_the_finger

WIN = "Th 9c Kd 9s"
SIXTEEN = "Th 9c 6d 9s"


def embed_lines(shown):
    return shown.message.embeds[0].description.splitlines()


def size(shown):
    """The words in a screen's embed, and the buttons in each of its rows."""
    words = re.findall(r"[A-Za-z]{2,}", " ".join(embed_lines(shown)))
    return len(words), [len(row["components"]) for row in shown.message.components]


@pytest.mark.parametrize("seconds", [30, 120])
@pytest.mark.parametrize("cards", [WIN, "Ah 9c 9d 9s", "Th Ac Kd 9s"])
async def test_each_screen_has_few_words_and_two_short_rows(ada, owner, cards, seconds):
    await owner.run("casino timers", solo=seconds)
    hand = await ada.play(cards)
    assert ("Move by" in hand.text) == (seconds == 30)
    while "Again" not in hand.buttons:
        words, rows = size(hand)
        assert (words <= 12, len(rows), max(rows) <= 3) == (True, 2, True)
        await ada.press(hand, "Decline" if "Decline" in hand.buttons else "Stand")
    words, rows = size(hand)
    assert words <= 18
    assert rows == [2, 3]


async def test_a_tip_takes_the_place_of_a_line(ada):
    right, wrong = [embed_lines(await ada.play(cards, "Stand")) for cards in (WIN, SIXTEEN)]
    assert len(right) == len(wrong)
    assert wrong[-1].startswith("💡")


async def test_each_of_several_hands_has_its_outcome_and_amount(ada):
    hand = await ada.play("8h 9c 8d Td 3s Ks 9h", "Split", "Double", "Stand")
    assert "**Hand 1** · 21 · **Win +200**\n**Hand 2** · 17 · **Lose −100**" in hand.text


async def test_hands_that_would_shrink_the_cards_go_in_the_embed(casino, ada, owner):
    await owner.run("casino rules", book="crockfords")
    casino.stack("2h 2c 2d Tc 2s 2h 2c " + "2d " * 17)
    hand = await ada.run("blackjack", bet="1", bet2="1", bet3="1")
    assert len(hand.message.content.splitlines()) == 4
    await ada.press(hand, *["Hit"] * 4, "Stand", *["Hit"] * 4, "Stand", *["Hit"] * 4, "Stand")
    assert [line.count("`2") for line in embed_lines(hand) if "Box" in line] == [6, 6, 6]
    assert len(hand.message.content.splitlines()) == 1


async def test_a_result_says_each_thing_once_and_follows_the_sitting(casino, ada):
    hand = await ada.play(SIXTEEN, "Stand")
    assert embed_lines(hand)[:-1] == [  # less the coach's tip
        "### You lose 100",
        "**Dealer** · 18",
        "**You** · 16 · bet 100",
        "Wallet: **900** chips",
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


async def test_the_hand_in_play_is_pointed_out(ada):
    hand = await ada.play("8h 6c 8d Td 3s Ks", "Split")
    assert "👉 `8♥` `3♠`" in hand.message.content
    assert "👉 **Hand 1** · 11" in hand.text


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
    assert "20 · bet 550" in hand.text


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
    assert f"Wallet: **{chips:,.0f}** chips" in result.text
    casino.stack(WIN)
    assert "bet 5" in (await ada.type(screen, "New bet…", "5")).text


async def test_free_chips_pays_nothing_to_someone_who_has_chips_again(ada, owner):
    hand = await ada.play(SIXTEEN, "Stand", bet="all")
    await owner.run("casino grant", user=ada, amount="7")
    await ada.press(hand, "Free chips")
    assert "Wallet: **7** chips" in hand.text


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
