"""The private panel on which a waiting player picks their move."""

from bot.engine import Decision, Message, Move
from bot.views import hands
from bot.views.hands import Faces
from bot.views.scene import label
from bot.views.screen import ActionRow, Screen, Style, button

NO_PICK = "none"


def rows(prefix: str, box: int, decision: Decision, picked: Move | None = None) -> list[ActionRow]:
    def id(move: str) -> str:
        return f"{prefix}:{box},{move}"

    moves = [
        button(label(move), id(move), Style.GREEN if move is picked else Style.GREY)
        for move in decision.moves
    ]
    return [moves, [button(Message("Wait for my turn"), id(NO_PICK), enabled=picked is not None)]]


def panel(prefix: str, box: int, decision: Decision, picked: Move | None, faces: Faces) -> Screen:
    cards, up = hands.spread(decision.cards, faces), hands.spread([decision.up], faces)
    held = f"{cards} {hands.count(decision.cards)}"
    hand = Message("Box {box}: {hand} against {up}", box=box, hand=held, up=up)
    if picked:
        state = Message(
            "You picked **{move}**. A pick is made the moment your turn comes.", move=label(picked)
        )
    else:
        state = Message("You have no pick, so the table will ask you.")
    return Screen(text=f"{hand}\n{state}", rows=rows(prefix, box, decision, picked))
