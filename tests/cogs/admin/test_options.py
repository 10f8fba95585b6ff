"""Every option that an owner sets is stated by `/rules`, and changes the next deal."""

import asyncio
from typing import NamedTuple

import pytest

from bot.engine.rules import OPTIONS

PLAIN, UNDER_AN_ACE = "Th 9d 7c 8s", "Th Ad 7c 8s"
NINE = "5h 6d 4c Ts"
EIGHTS = "8h 6d 8c Ts 8d 8s 8h 8c 8d 8s"


class Case(NamedTuple):
    words: str | None
    """What `/rules` says for this value, and for no other."""
    cards: str = PLAIN
    presses: str = ""
    offered: str = ""
    withheld: str = ""
    wallet: float | None = None
    """What is left of 1,000 chips, after a bet of 100 unless `placed` says otherwise."""
    placed: dict | None = None


CASES = {
    "decks": {1: Case("One deck,"), 2: Case("2 decks,"), 8: Case("8 decks,")},
    "boxes_per_player": {
        1: Case("10,000 on one box", placed={"bet2": "10"}, wallet=1000),
        2: Case("up to 2 boxes", "Th Td 9d 7c 7d 8s", placed={"bet2": "10"}, wallet=890),
        3: Case(
            "up to 3 boxes",
            "Th Td Tc 9d 7c 7d 7h 8s",
            placed={"bet2": "10", "bet3": "1"},
            wallet=889,
        ),
    },
    "min_bet": {100: Case("Bet 100 to", wallet=900), 101: Case("Bet 101 to", wallet=1000)},
    "max_bet": {100: Case("to 100 on", wallet=900), 99: Case("to 99 on", wallet=1000)},
    "dealer_hits_soft_17": {
        True: Case("hits soft 17", "Th 6d 8c As 4d", "Stand", wallet=900),
        False: Case("stands on soft 17", "Th 6d 8c As 4d", "Stand", wallet=1100),
    },
    "blackjack_pays": {
        "3:2": Case("pays 3:2", "Ah 9d Kc 8s", wallet=1150),
        "6:5": Case("pays 6:5", "Ah 9d Kc 8s", wallet=1120),
    },
    "insurance": {
        "any": Case("Insure against", UNDER_AN_ACE, offered="Insure"),
        "blackjack": Case("Insure a blackjack", UNDER_AN_ACE, offered="Hit", withheld="Insure"),
        "none": Case("No insurance", "Ah Ad Kc 8s", wallet=1150),
    },
    "surrender": {
        "none": Case("No surrender", offered="Hit", withheld="Surrender"),
        "late": Case("returns half your bet.", PLAIN, "Surrender", wallet=950),
        "early": Case("even against a blackjack", "Th Kd 6c As", "Surrender", wallet=950),
    },
    "split": {
        "value": Case("Q are a pair", "Kh 9d Qc 8s", offered="Split"),
        "rank": Case("are not a pair", "Kh 9d Qc 8s", offered="Hit", withheld="Split"),
    },
    "max_hands": {
        1: Case("No splitting", EIGHTS, offered="Hit", withheld="Split"),
        2: Case("to 2 hands", EIGHTS, "Split", withheld="Split", wallet=800),
        3: Case("to 3 hands", EIGHTS, "Split Split", withheld="Split", wallet=700),
        4: Case("to 4 hands", EIGHTS, "Split Split Split", withheld="Split", wallet=600),
    },
    "double_after_split": {
        True: Case(None, "8h 6d 8c Ts 3d 2s", "Split", offered="Double"),
        False: Case("not after a split", "8h 6d 8c Ts 3d 2s", "Split", "Hit", withheld="Double"),
    },
    "split_aces": {
        "one_card": Case("aces get one card each.\n", "Ah 9d Ac Ts 3d 2s", "Split", "Again", "Hit"),
        "free": Case(None, "Ah 9d Ac Ts 3d 2s", "Split", offered="Hit"),
        "resplit": Case("split again", "Ah 9d Ac Ts Ad", "Split", "Split", withheld="Hit"),
    },
    "side_bets": {
        True: Case("21+3", placed={"pairs": "10"}, wallet=890),
        False: Case(None, placed={"pairs": "10"}, wallet=1000),
    },
    "hole_card": {
        "peek": Case("checks for blackjack first", "6h Td 5c As", wallet=900),
        "none": Case("comes after you play", "6h Td 5c 9s As", "Double", wallet=800),
    },
    "double_on": {
        "any": Case("on any two cards", PLAIN, offered="Double"),
        "9-11": Case("hard 9-11", NINE, offered="Double"),
        "10-11": Case("hard 10-11", NINE, offered="Hit", withheld="Double"),
    },
}


def test_every_option_and_every_choice_has_a_case():
    assert CASES.keys() == OPTIONS.keys()
    for option, values in OPTIONS.items():
        assert len(values) > 4 or set(CASES[option]) == set(values), option


async def set_option(venue, owner, option, value):
    if limit := {"min_bet": "minimum", "max_bet": "maximum"}.get(option):
        await owner.slash(venue.channel, "casino limits", **{limit: str(value)})
    else:
        await owner.slash(venue.channel, "casino rules", **{option: value})


async def every_rule(player, channel):
    """The text of each page of `/rules`."""
    shown = (await player.slash(channel, "rules")).message
    text = shown.text
    for page in {"Moves", "Side bets"} & {*shown.buttons}:
        for label in (page, "Back"):
            await asyncio.sleep(1)
            await player.press(shown, label)
            text += shown.text
    return text.replace("*", "")


@pytest.mark.parametrize("option", CASES)
async def test_an_option_reaches_the_rules_and_the_deal(venue, option):
    owner, channel = venue.world.user("Olive"), venue.channel
    venue.guild.join(owner, manage_guild=True)
    # A refused bet draws no shoe, so its case goes last and leaves its cards stacked.
    for value, case in sorted(CASES[option].items(), key=lambda item: item[1].wallet == 1000):
        await set_option(venue, owner, option, value)
        player = venue.world.user(f"Player {value}")
        stated = await every_rule(player, channel)
        said = [v for v, each in CASES[option].items() if each.words and each.words in stated]
        assert said == ([value] if case.words else []), stated
        if option == "side_bets":
            assert ("Pairs" in stated) is value

        venue.stack(case.cards)
        bets = {"bet": "100", **(case.placed or {})}
        hand = (await player.slash(channel, "blackjack", **bets)).message
        for label in case.presses.split():
            await asyncio.sleep(1)
            await player.press(hand, label)
        await asyncio.sleep(5)
        assert not case.offered or case.offered in hand.buttons, value
        assert case.withheld not in hand.buttons, value
        assert case.wallet in (None, venue.chips(player)[0]), value
        if case.wallet != 1000:
            session = venue.rig.bot.pit.solo(venue.guild.id, player.id, channel.id)
            table = await session.look()
            assert getattr(table.round.rules, option) == value
            assert session._table.deal.shoe.size == 52 * table.round.rules.decks
