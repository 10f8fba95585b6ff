"""`/casino check`: the samples that it posts, and its report."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.casino import Casino
from bot.casino.books import rules_of
from bot.engine import BOXES, CHIP, DECK, Bet, Message, Move, Round, read_cards
from bot.store.players import Player
from bot.tables import Key, Table
from bot.views import hands, shared
from bot.views.hands import BACK, Faces
from bot.views.scene import Scene
from bot.views.screen import Colour, Screen, joined, page, route

_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn")
_CARDS = "8s As Th 2c 9d 5h 6d 8h Kd 6c 3d 7s 6s Tc 3c Qh Js 9c 4h 2s 7d"
_MOVES = "split double stand hit hit hit hit stand surrender"


class Trial(Enum):
    POST = auto()
    EDIT = auto()
    TABLE = auto()
    ATTACH = auto()
    PING = auto()


_LABELS = {
    Trial.POST: Message("Post a message"),
    Trial.EDIT: Message("Edit it"),
    Trial.TABLE: Message("Show a table"),
    Trial.ATTACH: Message("Attach a picture"),
    Trial.PING: Message("Ping you"),
}


class Step(NamedTuple):
    trial: Trial
    fault: str | None = None
    """What went wrong, and the cure."""


def cards(faces: Faces, heading: str) -> Screen:
    """Plain text, so that it needs no permission but to post."""
    suits = [[card for card in DECK if card[1] == suit] for suit in "shdc"]
    rows = [" ".join(hands.spread([card], faces) for card in row) for row in (*suits, [BACK])]
    return Screen(text=joined([heading, *rows]))


def table(casino: Casino, model: Player, faces: Faces, now: float) -> Screen:
    """Six boxes in mid-round, drawn as a real table is, with buttons that lead nowhere."""
    rules = rules_of("classic")
    round = Round(rules, {box: Bet(box, 100 * CHIP) for box in BOXES}, read_cards(_CARDS))
    for move in _MOVES.split():
        assert round.turn
        round.play(round.turn[0], Move(move))
    players = {
        box: model._replace(id=box, name=name, balance=900 * CHIP, staked=0)
        for box, name in zip(BOXES, _NAMES, strict=True)
    }
    sample = Table(False, rules, version=0, next_secret=bytes(32), is_open=True, round=round)
    drawn = shared.draw(Scene(Key(0, 0), sample, players, casino, now + casino.turn_seconds, faces))
    rows = [
        [
            part | {"custom_id": route("sample", y, x), "disabled": True}
            for x, part in enumerate(row)
        ]
        for y, row in enumerate(drawn.rows)
    ]
    return Screen(
        drawn.embed, rows, Message("A sample table. Nobody is playing, and its buttons are off.")
    )


def report(steps: Sequence[Step], faces: Faces) -> Screen:
    lines = [
        f"❌ **{_LABELS[trial]}.** {fault}" if fault else f"✅ {_LABELS[trial]}"
        for trial, fault in steps
    ]
    pictures = (*DECK, BACK)
    ready = sum(name in faces for name in pictures)
    if ready == len(pictures):
        lines.append(Message("✅ All {total} card pictures", total=ready))
    else:
        lines.append(
            Message(
                "⏳ {ready} of {total} card pictures are uploaded. The rest show as text "
                "until I have uploaded them, which can take over an hour.",
                ready=ready,
                total=len(pictures),
            )
        )
    advice = Message(
        "Look at the samples on a phone too: the table should show six players and whose turn "
        "it is, with no stray symbols. Any that I posted can then be deleted."
    )
    lines += ["", advice]
    if any(step.fault for step in steps):
        return page(Message("This channel needs attention"), lines, colour=Colour.WARNING)
    return page(Message("This channel works"), lines, colour=Colour.WIN)
