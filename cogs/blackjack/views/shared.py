"""Draws a channel's table of six boxes."""

from functools import partial

from bot.chat.screen import Colour, Screen, joined
from bot.chat.table.board import Row
from bot.chat.table.hands import Faces
from bot.chat.table.scene import Scene
from bot.engine import BOXES, Message, Move, Phase, Round, Text
from bot.engine.message import READER
from bot.tables import boxes
from bot.text.words import figure, signed
from cogs.blackjack.views import betting, moves, seats


def draw(scene: Scene) -> Screen:
    table, round = scene.table, scene.table.round
    if round and (table.in_play or scene.revealed):
        colour, lines = Colour.TURN, partial(_in_play, scene, round)
        rows = moves.rows(scene, round, scene.decisions(round).values())
        rows += scene.addressed([[betting.more_button(), betting.again_button()]])
    else:
        colour, lines = Colour.FELT if table.is_open else Colour.EVEN, partial(_between, scene)
        rows = betting.rows(scene)
    board = scene.board(round, *_large_hands(round)) if round and not table.refunded else None
    return Screen(scene.embed(_title(scene), colour, lines), rows, board)


def _title(scene: Scene) -> str:
    table = scene.table
    parts = [Message("Blackjack table")]
    if (left := table.cards_left) is not None:
        parts.append(Message("{count} card left", "{count} cards left", count=left))
    elif table.lasting and table.is_open and not table.in_play and not scene.revealed:
        parts.append(Message("new shoe next"))
    return joined(parts, " · ")


def _large_hands(round: Round) -> list[Row]:
    """Choose the hand in turn, or everyone's if they fit, or else the last one played."""
    if round.turn:
        number, index = round.turn
        box = round.boxes[number]
        return [Row(number, box.hands[index].cards, box.is_split)]
    rows = [
        Row(number, hand.cards, box.is_split)
        for number, box in round.boxes.items()
        for hand in box.hands
    ]
    if seats.fitting(rows) == rows:
        return rows
    return [] if round.phase is Phase.OFFERS else rows[-1:]  # so that the buttons stay put


def _in_play(scene: Scene, round: Round, faces: Faces) -> list[Text]:
    lines: list[Text] = [f"### {_heading(scene, round)}"]
    lines += [_seat(scene, round, number, faces) for number in round.boxes]
    last = [] if scene.revealed else [seats.until(scene)]
    stacks = [stack for _, stack in sorted(scene.table.stacks.items())]
    if bets := [f"{scene.name(stack.player)} {betting.stack(stack)}" for stack in stacks]:
        last.append(Message("Next round: {bets}", bets=" · ".join(bets)))
    return [*lines, joined(last, " · ")] if last else lines


def _heading(scene: Scene, round: Round) -> Message:
    if scene.revealed:
        return Message("The dealer plays…")
    if round.turn:
        return Message("{name} to play", name=scene.name(round.boxes[round.turn[0]].player))
    return Message("The dealer may have blackjack")


def _seat(scene: Scene, round: Round, number: int, faces: Faces) -> str:
    """Word a box in play on one line. A mark stands for its number while it is being asked."""
    box = round.boxes[number]
    shown = [seats.held(scene, box, hand, faces) for hand in box.hands]
    is_asked = round.waiting.get(box.player) == number
    if is_asked and round.turn and box.is_split:
        shown[round.turn[1]] = f"▸{shown[round.turn[1]]}"
    place = seats.MARK if is_asked else f"`{number}`"
    parts: list[Text] = [f"{place} {scene.name(box.player)} {figure(box.bet)}"]
    parts += [seats.BETWEEN_HANDS.join(shown), *seats.asides(scene, round, box)]
    is_away = scene.table.in_play and scene.table.seat(box.player).away
    if _ran_out_of_time(scene, number):
        parts.append(Message("out of time"))
    elif is_away and number in round.to_come(box.player):
        parts.append(Message("away: press any button"))
    return joined(parts, " · ")


def _ran_out_of_time(scene: Scene, box: int) -> bool:
    return bool(scene.timed_out(box) - {Move.DECLINE})


def _between(scene: Scene, faces: Faces) -> list[Text]:
    """Word the last result, and the next bets beneath it."""
    table, round = scene.table, scene.table.round
    lines: list[Text] = []
    if round and not table.refunded:
        players = dict.fromkeys(box.player for box in round.boxes.values())
        lines = [_kept_result(scene, round, player, faces) for player in players]
        lines += scene.reset_note
    return lines + betting.prompt(scene, _bets(scene))


def _kept_result(scene: Scene, round: Round, player: int, faces: Faces) -> str:
    """Word a result's line once, since it stays on show through all the next round's bets."""
    about = scene.table.dealt, scene.name(player), player, READER.get(), len(faces)
    return scene.kept(about, partial(_result, scene, round, player, faces))


def _result(scene: Scene, round: Round, player: int, faces: Faces) -> str:
    """Word a player's round on one line. With several stakes, amounts take the place of cards."""
    own = {number: box for number, box in round.boxes.items() if box.player == player}
    total = seats.total(scene, player, sum(box.net for box in own.values()))
    if paid := scene.payout.players.get(player):
        total += f" → {figure(paid.worth)}"
    played = [(box, hand) for box in own.values() for hand in box.hands]
    asides = [part for box in own.values() for part in seats.asides(scene, round, box)]
    if len(played) > 1:
        shown = [
            f"{seats.held(scene, box, hand, None)} ({signed(hand.net)})" for box, hand in played
        ]
    else:
        shown = [seats.held(scene, *played[0], None if asides else faces)]
    parts: list[Text] = [total, seats.BETWEEN_HANDS.join(shown), *asides]
    if any(_ran_out_of_time(scene, number) for number in own):
        parts.append(Message("out of time"))
    return joined(parts, " · ")


def _bets(scene: Scene) -> list[Text]:
    table, free = scene.table, []
    lines: list[Text] = []
    picks = {seat.box: player for player, seat in table.seats.items() if seat.box}
    for number in BOXES:
        if stack := table.stacks.get(number):
            is_choosing = number in picks and not table.seat(stack.player).ready
            mark = " ◀" if is_choosing and len(table.boxes_of(stack.player)) > 1 else ""
            lines.append(f"`{number}` {betting.bettor(scene, stack)}{mark}")
        elif number in picks:
            lines.append(f"`{number}` {scene.name(picks[number])} ◀")
        else:
            free.append(number)
    expected = [p for p, seat in table.seats.items() if seat.is_regular and not seat.box]
    if expected and table.stacks:
        lines.append(Message("Waiting for {names}", names=", ".join(map(scene.name, expected))))
    kept = boxes.kept(table, scene.now)
    if open_boxes := [f"`{number}`" for number in free if number not in kept]:
        listed = " ".join(open_boxes)
        lines.append(Message("{boxes} free", "{boxes} free", boxes=listed, count=len(open_boxes)))
    elif not free:
        lines.append(Message("Full. `/table kind:crowd` seats everyone."))
    failed = [player for player, seat in table.seats.items() if seat.held_by]
    return lines + [f"⚠️ {scene.name(player)} · {betting.NOT_PLACED}" for player in failed]
