"""Rules 31 to 33, as players see them."""

import json

from bot.rounds.proof import check
from data import checker

FACE_DOWN = "??"
REVEAL = 4


async def test_a_solo_hand_shows_no_hole_card_and_loses_its_double(ada, owner):
    await owner.run("casino rules", hole_card="none", double_on="10-11")
    hand = await ada.play("6h Tc 5d 9s Ah")
    assert hand.text.startswith("Dealer `10♣` **10**\n")
    await ada.press(hand, "Double")
    assert "You lose 200" in hand.text
    assert "**Dealer** · blackjack" in hand.text
    hand = await ada.play("Th Tc 6d Ks", "Hit")
    assert "**Dealer** · 10" in hand.text
    assert FACE_DOWN not in hand.text


async def test_a_table_keeps_insurance_open_until_the_second_card_shows(casino, ada, ben, owner):
    await owner.run("casino rules", book="london")
    table = await casino.seat("Th Ah Ac 9d Kd 7s", ada, ben)
    await ben.press(table, "Decline")
    await ada.press(table, "Insure", "Stand")
    assert "The dealer plays" in table.text
    assert "insured" in table.text
    assert FACE_DOWN not in table.text
    await casino.wait(REVEAL)
    assert "insurance −50" in table.text
    assert (await ada.chips(), await ben.chips()) == (1050, 1150)


async def test_a_dealer_who_takes_no_card_has_nothing_to_reveal(casino, ada, owner):
    await owner.run("casino rules", book="european")
    table = await casino.seat("Th Tc 6d Ks", ada)
    await ada.press(table, "Hit")
    assert "**Ada** **−100**" in table.text.replace("🔴 ", "")
    assert FACE_DOWN not in table.text


async def test_a_real_shuffle_with_no_hole_card_is_proved(ada, owner):
    await owner.run("casino rules", book="european")
    hand = await ada.run("blackjack", bet="10")
    while moves := {"Decline", "Stand"} & set(hand.buttons):
        await ada.press(hand, min(moves))
    text = await (await ada.run("verify")).file()
    proof = json.loads(text)
    check(proof)
    assert (proof["options"]["hole_card"], checker.check(text)) == ("none", proof["hash"])
