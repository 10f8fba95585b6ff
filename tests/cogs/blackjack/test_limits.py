"""The most crowded screens fit Discord's limits without being cut short."""

import pytest

from bot.casino import Casino
from bot.casino.books import rules_of
from bot.casino.players import Player
from bot.chat.table.scene import Scene
from bot.engine import CHIP, DECK, Bet, Move, Phase, Round
from bot.pictures.jobs import BACK
from bot.rounds.record import Note
from bot.tables import Key, Table
from bot.tables.modes import SEATS, SOLO
from cogs.blackjack.views import shared, solo

FACES = {name: f"<:{name}:{2**63}>" for name in (*DECK, BACK)}
RULES = rules_of(
    "classic", {"decks": 8, "max_bet": 10**9, "boxes_per_player": 3, "split_aces": "free"}
)
LONG_HAND = ["2c"] * 6 + ["Ac"] * 5 + ["2d"]  # no shoe has the small cards for 24 of these
NAME = "*_`~|" * 6 + "@\\"


def crowded(boxes, is_solo):
    """Yields the scene at each step of a round of four long hands on every box."""
    bets = {box: Bet(1 if is_solo else box, (10**9 - 1) * CHIP) for box in range(1, boxes + 1)}
    deal = ["2c"] * boxes + ["Ac"] + ["2c"] * boxes + ["2c"]
    box = ["2c"] * 2 + LONG_HAND[1:] * 4
    round = Round(RULES, bets, deal + box * boxes + ["Ac"] * 20)
    table = Table(SOLO if is_solo else SEATS, RULES, 2**40, is_open=True, round=round)
    people = {n: Player(n, 1, n, NAME, 10**13, 0, 1, "", 0, 0, 0, 0, 0) for n in range(1, 7)}
    casino = Casino(chip_name="*" * 20, chip_emoji=f"<a:{'x' * 32}:{2**63}>")
    missing = ("View Channel", "Embed Links", "Send Messages in Threads")
    while True:
        table.notes = ((0, Note(0)),) * len(round.plays)
        yield Scene(Key(1, 2**63), table.view(), people, casino, 2e9, FACES, missing)
        if round.phase is Phase.SETTLED:
            return
        number = min(round.waiting.values())
        decision = round.decision(number)
        wanted = [Move.INSURE, Move.SPLIT, Move.HIT if len(decision.cards) < 12 else Move.STAND]
        round.play(number, next(move for move in wanted if move in decision.moves))


@pytest.mark.parametrize(("view", "boxes"), [(shared, 6), (solo, 3)])
def test_four_long_hands_on_every_box_fit(view, boxes):
    for scene in crowded(boxes, view is solo):
        embed, rows, *_ = view.draw(scene)
        assert len(embed.description) < 4096
        assert len(embed) <= 6000
        marks = embed.description.replace("\\`", "").count("`") + embed.description.count("**")
        assert marks // 2 + embed.description.count("<:") <= 100
        assert len(rows) <= 5
        assert all(len(row) <= 5 for row in rows)
        ids = [part["custom_id"] for row in rows for part in row]
        assert len(set(ids)) == len(ids)
        assert max(map(len, ids)) <= 100
    hands = [hand for box in scene.table.round.boxes.values() for hand in box.hands]
    assert [len(hand.cards) for hand in hands] == [12] * 4 * boxes
    assert embed.description.count("19") >= len(hands)


def test_cards_are_pictures_while_they_fit():
    assert FACES["2c"] in shared.draw(next(crowded(6, False))).embed.description
