"""What a download holds, and what it must not."""

import json
import re

from bot.rounds import forms
from tests.cogs.privacy.test_privacy import erase

PAIR_AGAINST_ACE = "8h As 8d 9c Td Tc"


async def downloaded(person):
    return (await (await person.press(await person.run("privacy"), "Download")).file()).decode()


def fields(form):
    return set(form.__struct_fields__)


async def test_it_holds_every_wager_of_a_round(casino, ada):
    casino.stack(PAIR_AGAINST_ACE)
    hand = await ada.run("blackjack", bet="100", pairs="10")
    await ada.press(hand, "Insure", "Split", "Stand", "Stand")
    [round] = json.loads(await downloaded(ada))["wallets"][0]["rounds"]
    [box] = round["boxes"]
    assert (box["insurance"], box["insurance_net"]) == (50, -50)
    assert [hand["stake"] for hand in box["hands"]] == [100, 100]
    assert [(bet["name"], bet["stake"]) for bet in box["side_bets"]] == [("pairs", 10)]
    assert fields(forms.Round) - set(round) == {"deal", "purse", "is_crowd"}  # the last two renamed
    assert fields(forms.Box) - set(box) == {"player"}
    assert fields(forms.Hand) <= set(box["hands"][0])
    assert fields(forms.SideBet) <= set(box["side_bets"][0])
    assert fields(forms.Move) - set(box["moves"][0]) == {"box", "insurance"}  # the box has both


async def test_it_holds_the_channel_and_the_other_party_to_a_gift(casino, ada, ben, owner):
    await owner.run("casino gifts", account_age=0)
    await ada.press(await casino.seat("Th 9c Kd 9s", ada), "Stand")
    await ben.run("give", user=ada, amount="7")
    text = await downloaded(ada)
    [wallet] = json.loads(text)["wallets"]
    assert wallet["rounds"][0]["channel_id"] == str(casino.channel.id)
    assert (wallet["ledger"][0]["change"], wallet["ledger"][0]["other_player"]) == (7, "Ben")
    assert str(ben.id) not in text


async def test_it_holds_no_secret_and_no_hole_card(ada):
    await ada.play("Th 9c Kd 9s", "Stand")
    await ada.play("5h 9c 4d 7s")
    text = await downloaded(ada)
    assert json.loads(text)["solo_tables"][0]["in_play"]
    assert not re.search(r"[0-9a-f]{64}|7s", text)


async def test_it_holds_what_an_erasure_left(casino, ada, ben):
    await ada.run("daily")
    await ada.run("challenge")
    await erase(ada)
    kept = json.loads(await downloaded(ada))
    [erasure] = kept["erasures"]
    assert (kept["wallets"], kept["was_erased"]) == ([], True)
    assert erasure["server_id"] == str(casino.guild.id)
    assert erasure["day"] == erasure["last_daily_day"] == erasure["last_challenge_day"]
    assert json.loads(await downloaded(ben))["erasures"] == []
