"""`/casino check`: the samples that it posts, and its report."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from bot.casino import Casino
from bot.casino.books import rules_of
from bot.casino.players import Player
from bot.chat.screen import Colour, Screen, greyed, joined, page, route
from bot.chat.table import emojis, hands
from bot.chat.table.hands import Faces
from bot.chat.table.scene import Scene
from bot.engine import BOXES, CHIP, DECK, Bet, Message, Move, Round, Text, read_cards
from bot.pictures.jobs import BACK
from bot.rounds.record import Note
from bot.tables import Key, Table
from bot.tables.modes import SEATS
from cogs.blackjack.views import shared

_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn")
_CARDS = "8s As Th 2c 9d 5h 6d 8h Kd 6c 3d 7s 6s Tc 3c Qh Js 9c 4h 2s 7d"
_MOVES = "split double stand hit hit hit hit stand surrender"


class Trial(Enum):
    POST = Message("Post a message")
    EDIT = Message("Edit it")
    TABLE = Message("Show a table")
    ATTACH = Message("Attach a picture")
    PING = Message("Ping you")


class Result(NamedTuple):
    trial: Trial
    fault: Text | None = None
    """What went wrong, and the cure."""


def cards(faces: Faces, heading: Text) -> Screen:
    """Show every card in plain text, which needs no permission but to post."""
    suits = [[card for card in DECK if card[1] == suit] for suit in "shdc"]
    rows = [" ".join(hands.spread([card], faces) for card in row) for row in (*suits, [BACK])]
    return Screen(text=joined([heading, *rows]))


def table(casino: Casino, model: Player, faces: Faces, now: float) -> Screen:
    """Draw six boxes in mid-round, as a real table is drawn, with buttons that lead nowhere."""
    rules = rules_of("classic")
    round = Round(rules, {box: Bet(box, 100 * CHIP) for box in BOXES}, read_cards(_CARDS))
    for move in _MOVES.split():
        assert round.turn
        round.play(round.turn[0], Move(move))
    players = {
        box: model._replace(id=box, name=name, balance=900 * CHIP, staked=0)
        for box, name in zip(BOXES, _NAMES, strict=True)
    }
    sample = Table(SEATS, rules, 0, next_secret=bytes(32), is_open=True, round=round)
    sample.notes = ((0, Note(0)),) * len(round.plays)
    deadline = now + casino.turn_seconds
    drawn = shared.draw(Scene(Key(0, 0), sample.view(), players, casino, deadline, faces))
    rows = [
        [part | {"custom_id": route("sample", y, x)} for x, part in enumerate(row)]
        for y, row in enumerate(greyed(drawn.rows))
    ]
    assert drawn.embed
    drawn.embed.set_footer(text=str(Message("A sample table.")))
    return drawn._replace(rows=rows)


def report(results: Sequence[Result], faces: Faces) -> Screen:
    lines: list[Text] = [
        f"❌ **{trial.value}.** {fault}" if fault else f"✅ {trial.value}"
        for trial, fault in results
    ]
    total = len(emojis.NAMES)
    ready = total - len(emojis.missing(faces))
    uploading = Message(
        "⏳ Uploading card pictures: {ready} of {total}. This can take two hours.",
        ready=ready,
        total=total,
    )
    uploaded = Message("✅ All {total} card pictures", total=ready)
    advice = Message("Check the samples on a phone too, then delete them.")
    lines += [uploaded if ready == total else uploading, "", advice]
    if any(result.fault for result in results):
        return page(Message("This channel needs attention"), lines, colour=Colour.WARNING)
    return page(Message("This channel works"), lines, colour=Colour.WIN)
