"""One box's hands as part of a line, as both kinds of shared table show them."""

from collections.abc import Iterable

from bot.chat.screen import joined
from bot.chat.table import hands
from bot.chat.table.board import Row
from bot.chat.table.hands import Faces
from bot.chat.table.scene import Scene
from bot.engine import Box, Hand, Message, Outcome, Round, Text
from bot.text.words import signed

BETWEEN_HANDS = " | "
MARK = "👉"
LARGE_ROWS = 3
LARGE_EMOJIS = 21  # of the 30 that Discord draws large, which leaves the dealer seven cards

_BEFORE_THE_DEALER = (Outcome.BUST, Outcome.SURRENDER, Outcome.BLACKJACK, Outcome.EVEN_MONEY)
_ENDINGS: dict[Outcome | None, Message] = {
    Outcome.PUSH: Message("push"),
    Outcome.BUST: Message("bust"),
    Outcome.SURRENDER: Message("surrendered"),
}


def fitting(rows: Iterable[Row]) -> list[Row]:
    """Take as many of the first rows as stay large beneath the dealer's."""
    taken: list[Row] = []
    emojis = 0
    for row in rows:
        emojis += len(row.cards) + 2
        if emojis > LARGE_EMOJIS or len(taken) == LARGE_ROWS:
            break
        taken.append(row)
    return taken


def shows_outcome(scene: Scene, hand: Hand) -> bool:
    """Whether a hand's outcome can be shown without running ahead of the dealer's cards."""
    return not scene.revealed or hand.outcome in _BEFORE_THE_DEALER


def held(scene: Scene, box: Box, hand: Hand, faces: Faces | None) -> str:
    """Word a hand's total and any unusual ending, after its cards if given their faces."""
    if hand.outcome is Outcome.EVEN_MONEY:  # rule 7: those cards leave the table
        return str(Message("even money"))
    parts: list[Text] = [] if faces is None else [hands.spread(hand.cards, faces)]
    if len(hand.cards) > 1:
        parts.append(hands.count(hand.cards, from_split=box.is_split))
    if hand.stake != box.bet:
        parts.append("×2")
    if hand.outcome in _ENDINGS and shows_outcome(scene, hand):
        parts.append(_ENDINGS[hand.outcome])
    return joined(parts, " ")


def asides(scene: Scene, round: Round, box: Box) -> list[str]:
    """Word a box's side bets and insurance, without giving away the dealer's second card."""
    parts = [hands.side_bet(wager) for wager in box.side_bets]
    was_lost_at_the_peek = box.insurance_net < 0 and round.rules.has_hole_card
    spoils_the_reveal = scene.revealed == 1 and not was_lost_at_the_peek
    if box.insurance_net and not spoils_the_reveal:
        parts.append(str(Message("insurance {net:signed}", net=box.insurance_net)))
    elif box.insurance:
        parts.append(str(Message("insured")))
    return parts


def total(scene: Scene, player: int, net: int) -> str:
    mark = "🟢" if net > 0 else "🔴" if net < 0 else "⚪"
    return f"{mark} {scene.name(player)} **{signed(net)}**"


def until(scene: Scene) -> Message:
    return Message("⏱️ Move by {time}", time=scene.ends)
