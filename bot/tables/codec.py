"""Between a table and its stored form."""

from collections.abc import Iterable
from typing import Any

import msgspec

from bot.engine import Bet, Move
from bot.rounds import codec, format1, forms
from bot.rounds.record import Note
from bot.tables import modes
from bot.tables.modes import Mode
from bot.tables.table import Seat, Sitting, Stack, Table


def encode(table: Table) -> str:
    mode = table.mode
    form = forms.Table(
        mode=mode.name,
        next_secret=table.next_secret.hex(),
        rules=codec.encode_rules(table.rules),
        seats=[_encode_seat(mode, player, seat) for player, seat in table.seats.items()],
        stacks=_encode_stacks(table, table.stacks),
        round=_encode_round(table),
        state=None if table.state is None else mode.encode(table.state),
        version=table.version,
        since=table.since,
        announced=table.announced,
        is_open=table.is_open,
        lasting=table.lasting,
        last_bet=table.last_bet,
        bet_was_informed=table.bet_was_informed,
        shoe_is_live=table.shoe_is_live,
        parent=table.parent,
        dealt=table.dealt,
        refunded=table.refunded,
        private=table.private,
        settled_at=table.settled_at,
        language=table.language,
    )
    return codec.text_of(form)


def decode(text: str) -> Table:
    """Read a table of any format, or raise `UnknownMode`."""
    stored = msgspec.json.decode(text)
    if format1.is_format_1(text):
        stored = format1.table(stored)
    mode = modes.named(stored["mode"])
    form = msgspec.convert(stored, forms.Table, str_keys=True)
    seats = zip(form.seats, stored.get("seats", ()), strict=True)
    table = Table(
        mode=mode,
        next_secret=bytes.fromhex(form.next_secret),
        rules=codec.decode_rules(form.rules),
        seats={seat.player: _decode_seat(seat, mode.decode_seat(whole)) for seat, whole in seats},
        stacks=_decode_stacks(form.stacks),
        state=mode.decode(stored),
        version=form.version,
        since=form.since,
        announced=form.announced,
        is_open=form.is_open,
        lasting=form.lasting,
        last_bet=form.last_bet,
        bet_was_informed=form.bet_was_informed,
        shoe_is_live=form.shoe_is_live,
        parent=form.parent,
        dealt=form.dealt,
        refunded=form.refunded,
        private=form.private,
        settled_at=form.settled_at,
        language=form.language,
    )
    if form.round:
        _deal_again(table, form.round)
    return table


def encode_change(table: Table, player: int, first_move: int) -> str:
    change = forms.Change(
        seat=_encode_seat(table.mode, player, table.seat(player)),
        stacks=_encode_stacks(table, table.boxes_of(player)),
        moves=_encode_moves(table, first_move),
        last_bet=table.last_bet,
        bet_was_informed=table.bet_was_informed,
    )
    return codec.text_of(change)


def apply_change(table: Table, version: int, text: str) -> None:
    stored = msgspec.json.decode(text)
    change = msgspec.convert(stored, forms.Change, str_keys=True)
    player, state = change.seat.player, table.mode.decode_seat(stored["seat"])
    table.version, table.seats[player] = version, _decode_seat(change.seat, state)
    table.last_bet, table.bet_was_informed = change.last_bet, change.bet_was_informed
    for box in table.boxes_of(player):
        del table.stacks[box]
    table.stacks |= _decode_stacks(change.stacks)
    _play_again(table, change.moves)


def _encode_seat(mode: Mode, player: int, seat: Seat) -> forms.Seat:
    return forms.Seat(
        player=player,
        last_bets=dict(seat.last_bets),
        laid=list(seat.laid),
        chosen=dict(seat.chosen),
        sitting=forms.Sitting(*seat.sitting) if seat.sitting.rounds else None,
        state=None if seat.state is None else mode.encode_seat(seat.state),
        acted=seat.acted,
        box=seat.box,
        ready=seat.ready,
        away=seat.away,
        hinted=seat.hinted,
        tapped=seat.tapped,
        is_regular=seat.is_regular,
        held_by=seat.held_by,
        last_side_bets=seat.last_side_bets,
    )


def _decode_seat(seat: forms.Seat, state: Any) -> Seat:
    return Seat(
        last_bets=tuple(seat.last_bets.items()),
        laid=tuple(seat.laid),
        chosen={box: Move(move) for box, move in seat.chosen.items()},
        sitting=Sitting(*msgspec.structs.astuple(seat.sitting)) if seat.sitting else Sitting(),
        state=state,
        acted=seat.acted,
        box=seat.box,
        ready=seat.ready,
        away=seat.away,
        hinted=seat.hinted,
        tapped=seat.tapped,
        is_regular=seat.is_regular,
        held_by=seat.held_by,
        last_side_bets=seat.last_side_bets,
    )


def _encode_stacks(table: Table, boxes: Iterable[int]) -> list[forms.Stack]:
    stacks = [(box, table.stacks[box]) for box in boxes]
    return [forms.Stack(box, s.player, list(s.chips), dict(s.side_bets)) for box, s in stacks]


def _decode_stacks(stacks: list[forms.Stack]) -> dict[int, Stack]:
    return {each.box: Stack(each.player, tuple(each.chips), each.side_bets) for each in stacks}


def _encode_round(table: Table) -> forms.OpenRound | None:
    if not (table.round and table.deal):
        return None
    boxes = table.round.boxes.items()
    return forms.OpenRound(
        deal=codec.encode_deal(table.deal),
        bets=[forms.Stack(number, b.player, [b.bet], b.side_stakes) for number, b in boxes],
        moves=_encode_moves(table, 0),
        rules=codec.encode_rules(table.round.rules),
    )


def _encode_moves(table: Table, start: int) -> list[forms.Move]:
    noted = zip(table.round.plays[start:] if table.round else (), table.notes[start:], strict=True)
    return [forms.Move(p.box, p.move, funds, p.insurance, int(note)) for p, (funds, note) in noted]


def _deal_again(table: Table, form: forms.OpenRound) -> None:
    table.deal = codec.decode_deal(form.deal)
    table.round = table.mode.round(
        codec.decode_rules(form.rules),
        {stack.box: Bet(stack.player, sum(stack.chips)) for stack in form.bets},
        table.deal.shoe,
        table.deal.start,
        {stack.box: stack.side_bets for stack in form.bets},
    )
    _play_again(table, form.moves)


def _play_again(table: Table, moves: list[forms.Move]) -> None:
    for move in moves:
        assert table.round
        table.round.play(move.box, Move(move.move), move.insurance)
    table.notes += tuple((move.funds, Note(move.note)) for move in moves)
