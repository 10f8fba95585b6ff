import re

import pytest

from bot.chat.table.board import CROWD, PLAYER, Row, board, dealer_row
from bot.chat.table.emojis import NAMES
from bot.engine import DECK

FACES = {name: f"<:{name}:{10**18}>" for name in NAMES}


def names(text):
    assert re.fullmatch(r"(<:\w+:\d+>|\n)+", text), "anything else would make the emojis small"
    return [" ".join(re.findall(r":(\w+):", line)) for line in text.splitlines()]


def test_each_row_says_whose_it_is_and_what_it_counts():
    rows = [dealer_row(["Ks"]), Row(PLAYER, ["9h", "6c"]), Row(6, ["2h", "2c"])]
    assert names(board(rows, FACES)) == [
        "dealer Ks back total10",
        "player 9h 6c total15",
        "box6 2h 2c total4",
    ]


@pytest.mark.parametrize(
    ("cards", "from_split", "badge"),
    [
        ("Ah 6c", False, "soft17"),
        ("Ah 6c Td", False, "total17"),
        ("Ah Kc", False, "blackjack"),
        ("Ah Kc", True, "total21"),
        ("Ah", True, "total11"),
        ("Th 6c 6d", False, "bust"),
    ],
)
def test_the_badge_tells_soft_totals_blackjack_and_bust(cards, from_split, badge):
    assert names(board([Row(CROWD, cards.split(), from_split)], FACES)) == [
        f"crowd {cards} {badge}"
    ]


def test_the_turning_hole_card_gives_nothing_away():
    assert names(board([dealer_row(["9s"], is_turning=True)], FACES)) == [
        "dealer 9s turning total9"
    ]


def test_words_stand_in_for_badges_while_only_the_cards_are_up():
    cards = {card: FACES[card] for card in DECK}
    text = board([Row(PLAYER, ["Ah", "6c"])], cards)
    assert text == f"Player {FACES['Ah']}{FACES['6c']} **soft 17**"


def test_a_board_too_long_for_a_message_is_text():
    text = board([Row(1, ["Ah"] * 21)] * 4, FACES)
    assert text.count("`A♥`") == 84
    assert len(text) <= 2000
