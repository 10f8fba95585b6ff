"""The buttons with which a round is played, and the private panel for picking a move early.

Two rows of three fit a phone. A move that is not on offer is greyed and keeps its place, since
Discord drops a press whose id has gone. Hint leads the second row, so that a second tap on
Decline or Again finds it.
"""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache

from bot.chat.screen import ActionRow, Component, Screen, Style, button, joined
from bot.chat.table import hands
from bot.chat.table.hands import Faces
from bot.chat.table.scene import Scene, label
from bot.engine import Decision, Message, Move, Phase, Round
from bot.engine.chips import HALF_CHIP
from bot.engine.message import READER, Reader

NO_PICK, SHOW = "none", "show"
ROW_LENGTH = 3
_ANSWERS = (Move.DECLINE, Move.INSURE, Move.EVEN_MONEY, Move.SURRENDER)
_STYLES = {
    Move.HIT: Style.GREEN,
    Move.STAND: Style.RED,
    Move.DECLINE: Style.GREY,
    Move.SURRENDER: Style.GREY,
}


def move_button(move: Move, id: str, *, enabled: bool) -> Component:
    return button(label(move), id, _STYLES.get(move, Style.BLUE), enabled=enabled)


def play_rows(
    id_of: Callable[[Move], str],
    offered: Collection[Move],
    *,
    surrender: bool,
    hint: Component | None = None,
) -> list[ActionRow]:
    """Lay out the moves of a hand in play."""

    def buttons(*moves: Move) -> list[Component]:
        return [move_button(move, id_of(move), enabled=move in offered) for move in moves]

    rare = buttons(Move.SPLIT, Move.SURRENDER) if surrender else buttons(Move.SPLIT)
    return [buttons(Move.HIT, Move.STAND, Move.DOUBLE), [hint, *rare] if hint else rare]


def in_rows(buttons: list[Component]) -> list[ActionRow]:
    """Break buttons into rows that fit a phone."""
    return [buttons[at : at + ROW_LENGTH] for at in range(0, len(buttons), ROW_LENGTH)]


def rows(scene: Scene, round: Round, decisions: Collection[Decision]) -> list[ActionRow]:
    offered = frozenset([move for decision in decisions for move in decision.moves])
    answers, can_lower = None, False
    if round.phase is Phase.OFFERS:
        answers = _answers(round)
        can_lower = any(Move.INSURE in d.moves and d.most_insurance > HALF_CHIP for d in decisions)
    hints, surrender = scene.casino.hints, round.rules.surrender != "none"
    return scene.addressed(_rows(READER.get(), offered, answers, can_lower, hints, surrender))


@lru_cache(maxsize=1024)  # every press draws one of a few sets, in one of a few languages
def _rows(
    _: Reader,
    offered: frozenset[Move],
    answers: tuple[Move, ...] | None,
    can_lower: bool,
    hints: bool,
    surrender: bool,
) -> list[ActionRow]:
    hint = button(Message("Hint"), "hint", enabled=bool(offered)) if hints else None
    if answers is None:
        return play_rows("move:{}".format, offered, surrender=surrender, hint=hint)
    buttons = {move: move_button(move, f"move:{move}", enabled=move in offered) for move in answers}
    less = button(Message("Insure less…"), "ask-insurance", enabled=can_lower)
    above = [hint, less if Move.INSURE in answers else None, buttons.pop(Move.SURRENDER, None)]
    return [[each for each in above if each], list(buttons.values())]


def _answers(round: Round) -> tuple[Move, ...]:
    """List the answers that any box could give, so that one player's takes no button away."""
    offers = [
        Decision(round.rules, box.hands[0].cards, round.dealer[0], box.bet, is_offer=True)
        for box in round.boxes.values()
    ]
    return tuple(move for move in _ANSWERS if any(move in offer.moves for offer in offers))


def panel(
    prefix: str, box: int, coming: Mapping[int, Decision], chosen: Mapping[int, Move], faces: Faces
) -> Screen:
    """Draw the moves for one box whose turn is to come, and a way to the player's others."""
    decision = coming[box]
    cards, up = hands.spread(decision.cards, faces), hands.spread([decision.up], faces)
    held = f"{cards} {hands.count(decision.cards)}"
    lines = [Message("Box {box}: {hand} against {up}", box=box, hand=held, up=up)]
    lines += [
        Message("Box {box} will play **{move}** on your turn.", move=label(move), box=number)
        for number in coming
        if (move := chosen.get(number))
    ]
    picked = chosen.get(box)
    moves = [
        button(label(move), f"{prefix}:{box},{move}", Style.GREEN if move is picked else Style.GREY)
        for move in decision.moves
    ]
    wait = button(Message("Decide later"), f"{prefix}:{box},{NO_PICK}", enabled=bool(picked))
    others = [
        button(Message("Box {box}", box=other), f"{prefix}:{other},{SHOW}", Style.BLUE)
        for other in coming
        if other != box
    ]
    return Screen(text=joined(lines), rows=[*in_rows(moves), *in_rows([wait, *others])])
