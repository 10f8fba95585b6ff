"""A full table stays calm: few lines, words and buttons, with the rest behind More."""

import re

from bot.casino import Casino
from bot.casino.books import rules_of
from bot.casino.players import Player
from bot.chat.table.board import BADGES
from bot.chat.table.scene import Scene
from bot.engine import BOXES, CHIP, DECK, Bet, Move, Round
from bot.pictures.jobs import BACK
from bot.rounds.record import Note
from bot.tables import Key, Table
from bot.tables.modes import SEATS
from cogs.blackjack.views import shared

FACES = {name: f"<:{name}:1>" for name in (*DECK, BACK, *BADGES)}
NAMES = dict(zip(BOXES, ["Ada", "Ben", "Cleo", "Dev", "Eve", "Finn"], strict=True))
DEAL = "Ah Tc 9d 6h 8s Td As Kd 9c 8d 5h 8c 6s 7s Th Tc 3s 9s Qh"
MOVES = [(1, Move.EVEN_MONEY), *((box, Move.INSURE) for box in range(2, 7))]
MOVES += [(2, Move.STAND), (3, Move.STAND), (4, Move.DOUBLE), (5, Move.SPLIT)]


def screens():
    rules = rules_of("classic", {})
    round = Round(rules, {box: Bet(box, 10 * CHIP) for box in BOXES}, DEAL.split())
    table = Table(SEATS, rules, 1, is_open=True, round=round)
    people = {n: Player(n, 1, n, NAMES[n], 10**5, 0, 1, "", 0, 0, 0, 0, 0) for n in BOXES}
    for box, move in MOVES:
        round.play(box, move)
        table.notes = ((0, Note(0)),) * len(round.plays)
        yield shared.draw(Scene(Key(1, 2), table.view(), people, Casino(), 2e9, FACES))


def test_a_full_table_in_play_keeps_within_its_ceilings():
    for screen in screens():
        assert not screen.embed.footer
        text = f"{screen.embed.author.name}\n{screen.embed.description}"
        words = re.findall(r"[A-Za-z]+", re.sub(r"<.*?>", "", text))
        assert len(text.splitlines()) <= 9
        assert len([word for word in words if word not in NAMES.values()]) <= 25
        assert sum(map(len, screen.rows)) <= 8
        assert max(map(len, screen.rows)) <= 3


def test_the_hand_in_turn_is_large_and_its_seat_is_marked():
    *_, screen = screens()
    assert screen.text.splitlines()[1] == "<:box5:1><:8s:1><:Tc:1><:total18:1>"
    [marked] = [line for line in screen.embed.description.splitlines() if "👉" in line]
    assert "Eve" in marked
    assert "insurance" in marked
