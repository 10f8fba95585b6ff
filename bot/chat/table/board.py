"""The board: the dealer's cards and the hands in play, as the content of a table's message.

Discord draws content that is emojis alone, 30 at most, at 48 px. More than that are drawn at 22 px,
for which the pictures are also made.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.chat.table.hands import Faces, spread
from bot.engine import Card, Message, total
from bot.engine.hands import is_blackjack
from bot.engine.round import BOXES
from bot.pictures.jobs import BACK, TURNING

DEALER, PLAYER, CROWD, IN_PLAY = "dealer", "player", "crowd", "playing"
BLACKJACK, BUST = "blackjack", "bust"
BADGES = (
    *(DEALER, PLAYER, BLACKJACK, BUST),
    *(f"total{points}" for points in range(21, 1, -1)),
    *(f"soft{points}" for points in range(12, 21)),
    *(IN_PLAY, CROWD),
    *(f"box{number}" for number in BOXES),
)
CONTENT_LIMIT = 2000

_WHO = {
    DEALER: Message("Dealer"),
    PLAYER: Message("Player"),
    CROWD: Message("Everyone"),
}


class Row(NamedTuple):
    who: str | int
    """`DEALER`, `PLAYER`, `CROWD`, `IN_PLAY`, or the number of a box or of a split hand."""
    cards: Sequence[Card]
    from_split: bool = False


def dealer_row(
    cards: Sequence[Card], *, has_hole_card: bool = True, is_turning: bool = False
) -> Row:
    """Give the row for the dealer's cards that show. A lone one gets any hole card beside it."""
    hole = TURNING if is_turning else BACK
    return Row(DEALER, (*cards, hole) if has_hole_card and len(cards) == 1 else cards)


def board(rows: Sequence[Row], faces: Faces) -> str:
    """Show who each row is, its cards and its total. Words stand in for missing badges.

    >>> print(board([dealer_row(["Ks"]), Row(PLAYER, ["Ah", "6c"])], {}))
    Dealer `K♠` `??` **10**
    Player `A♥` `6♣` **soft 17**
    """
    try:
        text = "\n".join(["".join([faces[name] for name in _pictures(row)]) for row in rows])
    except KeyError:
        text = _in_words(rows, faces)
    return text if len(text) <= CONTENT_LIMIT else _in_words(rows, {})[:CONTENT_LIMIT]


def _pictures(row: Row) -> Iterable[str]:
    who = row.who if isinstance(row.who, str) else f"box{row.who}"
    return who, *row.cards, _total_badge(row)


def _face_up(row: Row) -> tuple[Card, ...]:
    return tuple([card for card in row.cards if card not in (BACK, TURNING)])


def _total_badge(row: Row) -> str:
    cards = _face_up(row)
    points, soft = total(cards)
    if points > 21:
        return BUST
    if points == 21 and is_blackjack(cards) and not row.from_split:
        return BLACKJACK
    return f"soft{points}" if soft and 11 < points < 21 else f"total{points}"


def _in_words(rows: Sequence[Row], faces: Faces) -> str:
    return "\n".join([f"{_who(row)} {spread(row.cards, faces)} **{_total(row)}**" for row in rows])


def _who(row: Row) -> str:
    if isinstance(row.who, int):
        return f"#{row.who}"
    return "👉" if row.who == IN_PLAY else str(_WHO[row.who])


def _total(row: Row) -> str:
    badge, points = _total_badge(row), total(_face_up(row)).points
    if badge == BLACKJACK:
        return str(Message("blackjack"))
    if badge == BUST:
        return f"{points}, {Message('bust')}"
    return str(Message("soft {points}", points=points) if badge.startswith("soft") else points)
