"""The two rows of buttons with which a round is played.

Moves lie in the first row, answers to offers in the second, and bets in a third. So whatever a
press brings on next, a second tap in the same place finds no other move or bet. For the same
reason a button that is not on offer is greyed, and keeps its place.
"""

from collections.abc import Collection

from bot.engine import Decision, Message, Move, Phase, Round
from bot.engine.chips import HALF_CHIP
from bot.views.scene import Scene, label
from bot.views.screen import ActionRow, Component, Style, button

_PLAYS = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT)
_ANSWERS = (Move.INSURE, Move.DECLINE, Move.EVEN_MONEY)
STYLES = {
    Move.HIT: Style.GREEN,
    Move.STAND: Style.RED,
    Move.DECLINE: Style.GREY,
    Move.SURRENDER: Style.GREY,
}


def rows(scene: Scene, round: Round, decisions: Collection[Decision]) -> list[ActionRow]:
    offered = {move for decision in decisions for move in decision.moves}
    prefix = scene.id("move:")

    def buttons(*moves: Move) -> list[Component]:
        return [
            button(
                label(move), prefix + move, STYLES.get(move, Style.BLUE), enabled=move in offered
            )
            for move in moves
        ]

    surrender = [] if round.rules.surrender == "none" else buttons(Move.SURRENDER)
    asides = []
    if scene.casino.hints:
        asides.append(button(Message("Hint"), scene.id("hint"), enabled=bool(decisions)))
    if round.phase is not Phase.OFFERS:
        return [buttons(*_PLAYS), surrender + asides or buttons(Move.INSURE)]

    answers = _answers(round)
    if Move.INSURE in answers:
        can_lower = any(Move.INSURE in d.moves and d.most_insurance > HALF_CHIP for d in decisions)
        asides.append(button(Message("Insure less…"), scene.id("ask-insurance"), enabled=can_lower))
    return [asides or buttons(*_PLAYS), surrender + buttons(*answers)]


def _answers(round: Round) -> list[Move]:
    """Those that any box could give, so that no button goes when one player has answered."""
    offers = [
        Decision(round.rules, box.hands[0].cards, round.dealer[0], box.bet, is_offer=True)
        for box in round.boxes.values()
    ]
    return [move for move in _ANSWERS if any(move in offer.moves for offer in offers)]
