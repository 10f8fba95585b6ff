"""Between a table and its stored form."""

from collections.abc import Sequence

import msgspec

from bot.casino.contests import Contest, State, Terms
from bot.engine import Bet, Move, Round
from bot.rounds.record import Made
from bot.store import codec, format1, forms
from bot.tables.modes import SEATS, SOLO
from bot.tables.table import Seat, Sitting, Stack, Table


def encode(table: Table) -> str:
    form = forms.Table(
        mode=table.mode.name,
        version=table.version,
        next_secret=table.next_secret.hex(),
        since=table.since,
        rules=codec.encode_rules(table.rules),
        announced=table.announced,
        is_open=table.is_open,
        lasting=table.lasting,
        seats=[_encode_seat(player, seat) for player, seat in table.seats.items()],
        stacks=[_encode_stack(number, stack) for number, stack in table.stacks.items()],
        last_bet=table.last_bet,
        bet_was_informed=table.bet_was_informed,
        round=_encode_round(table),
        shoe_is_live=table.shoe_is_live,
        parent=table.parent,
        dealt=table.dealt,
        refunded=table.refunded,
        private=table.private,
        settled_at=table.settled_at,
        language=table.language,
        contest=table.contest and _encode_contest(table.contest),
    )
    return codec.text_of(form)


def decode(text: str) -> Table:
    is_old = format1.is_format_1(text)
    form = format1.table(text) if is_old else msgspec.json.decode(text, type=forms.Table)
    is_solo = form.mode == SOLO.name
    table = Table(
        solo=is_solo,
        kind=SEATS.name if is_solo else form.mode,
        version=form.version,
        next_secret=bytes.fromhex(form.next_secret),
        since=form.since,
        rules=codec.decode_rules(form.rules),
        announced=form.announced,
        is_open=form.is_open,
        lasting=form.lasting,
        seats={seat.player: _decode_seat(seat) for seat in form.seats},
        stacks={stack.box: _decode_stack(stack) for stack in form.stacks},
        last_bet=form.last_bet,
        bet_was_informed=form.bet_was_informed,
        shoe_is_live=form.shoe_is_live,
        parent=form.parent,
        dealt=form.dealt,
        refunded=form.refunded,
        private=form.private,
        settled_at=form.settled_at,
        language=form.language,
        contest=_decode_contest(form.contest) if form.contest else None,
    )
    if form.round:
        _play_again(table, form.round)
    return table


def encode_change(table: Table, player: int, moves: Sequence[Made]) -> str:
    change = forms.Change(
        seat=_encode_seat(player, table.seat(player)),
        stacks=[_encode_stack(box, table.stacks[box]) for box in table.boxes_of(player)],
        moves=codec.encode_moves(moves),
        last_bet=table.last_bet,
        bet_was_informed=table.bet_was_informed,
    )
    return codec.text_of(change)


def apply_change(table: Table, version: int, text: str) -> None:
    change = msgspec.json.decode(text, type=forms.Change)
    player, moves = change.seat.player, codec.decode_moves(change.moves)
    table.version, table.seats[player] = version, _decode_seat(change.seat)
    table.last_bet, table.bet_was_informed = change.last_bet, change.bet_was_informed
    for box in table.boxes_of(player):
        del table.stacks[box]
    table.stacks |= {stack.box: _decode_stack(stack) for stack in change.stacks}
    for made in moves:
        assert table.round
        table.round.play(*made.play)
    table.moves += moves


def _encode_seat(player: int, seat: Seat) -> forms.Seat:
    return forms.Seat(
        player=player,
        acted=seat.acted,
        box=seat.box,
        last_bets=dict(seat.last_bets),
        last_side_bets={box: dict(stakes) for box, stakes in seat.last_side_bets.items()},
        ready=seat.ready,
        away=seat.away,
        hinted=seat.hinted,
        laid=list(seat.laid),
        is_regular=seat.is_regular,
        held_by=seat.held_by,
        chosen={box: move.value for box, move in seat.chosen.items()},
        sitting=forms.Sitting(*seat.sitting) if seat.sitting.rounds else None,
        tapped=seat.tapped,
        is_entrant=seat.is_entrant,
        out_after=seat.out_after,
    )


def _decode_seat(seat: forms.Seat) -> Seat:
    return Seat(
        acted=seat.acted,
        box=seat.box,
        last_bets=tuple(seat.last_bets.items()),
        last_side_bets=seat.last_side_bets,
        ready=seat.ready,
        away=seat.away,
        hinted=seat.hinted,
        laid=tuple(seat.laid),
        is_regular=seat.is_regular,
        held_by=seat.held_by,
        chosen={box: Move(move) for box, move in seat.chosen.items()},
        sitting=Sitting(*msgspec.structs.astuple(seat.sitting)) if seat.sitting else Sitting(),
        tapped=seat.tapped,
        is_entrant=seat.is_entrant,
        out_after=seat.out_after,
    )


def _encode_contest(contest: Contest) -> forms.Contest:
    terms = forms.Terms(**contest.terms._asdict())
    return forms.Contest(terms, contest.state.value, contest.played, contest.last_join)


def _decode_contest(form: forms.Contest) -> Contest:
    terms = Terms(**msgspec.structs.asdict(form.terms))
    return Contest(terms, State(form.state), form.played, form.last_join)


def _encode_stack(number: int, stack: Stack) -> forms.Stack:
    return forms.Stack(number, stack.player, list(stack.chips), dict(stack.side_bets))


def _decode_stack(stack: forms.Stack) -> Stack:
    return Stack(stack.player, tuple(stack.chips), stack.side_bets)


def _encode_round(table: Table) -> forms.OpenRound | None:
    if not (table.round and table.deal):
        return None
    boxes = table.round.boxes.items()
    return forms.OpenRound(
        deal=codec.encode_deal(table.deal),
        bets=[forms.Stack(number, b.player, [b.bet], b.side_stakes) for number, b in boxes],
        moves=codec.encode_moves(table.moves),
        rules=codec.encode_rules(table.round.rules),
    )


def _play_again(table: Table, form: forms.OpenRound) -> None:
    table.deal = codec.decode_deal(form.deal)
    table.moves = codec.decode_moves(form.moves)
    round: Round = table.mode.round(
        codec.decode_rules(form.rules),
        {stack.box: Bet(stack.player, sum(stack.chips)) for stack in form.bets},
        table.deal.shoe,
        table.deal.start,
        {stack.box: stack.side_bets for stack in form.bets},
    )
    for made in table.moves:
        round.play(*made.play)
    table.round = round
