"""A table as stored text. Its round is kept as rules, shoe, bets and moves, and played again."""

from typing import Any

import orjson

from bot.engine import Bet, Round
from bot.rounds import record
from bot.tables.table import Seat, Stack, Table

_PLAIN = (
    *("solo", "version", "announced", "since", "is_open", "lasting"),
    *("last_bet", "bet_was_informed", "shoe_is_live", "parent", "dealt", "refunded"),
)


def encode(table: Table) -> str:
    state = {name: getattr(table, name) for name in _PLAIN}
    state["rules"] = record.encode_rules(table.rules)
    state["next_secret"] = table.next_secret.hex()
    state["seats"] = [(player, *seat) for player, seat in table.seats.items()]
    state["stacks"] = [(number, *stack) for number, stack in table.stacks.items()]
    if (round := table.round) and table.deal:
        state["round"] = {
            "rules": record.encode_rules(round.rules),
            "deal": record.encode_deal(table.deal),
            "bets": [(number, box.player, box.bet) for number, box in round.boxes.items()],
            "moves": record.encode_moves(table.moves),
        }
    return orjson.dumps(state).decode()


def decode(text: str) -> Table:
    state = orjson.loads(text)
    table = Table(
        rules=record.decode_rules(*state["rules"]),
        next_secret=bytes.fromhex(state["next_secret"]),
        seats={player: _seat(*seat) for player, *seat in state["seats"]},
        stacks={number: Stack(player, tuple(chips)) for number, player, chips in state["stacks"]},
        **{name: state[name] for name in _PLAIN if name in state},
    )
    if "dealt" not in state:  # format 1, in which a seat kept its box from round to round
        table.dealt = table.since
        for player, seat in table.seats.items():
            if not table.boxes_of(player):
                table.seats[player] = seat._replace(box=None)
    if stored := state.get("round"):
        table.deal = record.decode_deal(stored["deal"])
        table.moves = record.decode_moves(stored["moves"])
        bets = {number: Bet(player, amount) for number, player, amount in stored["bets"]}
        rules = record.decode_rules(*stored["rules"])
        table.round = Round(rules, bets, table.deal.shoe, table.deal.start)
        for made in table.moves:
            table.round.play(*made.play)
    return table


def _seat(*fields: Any) -> Seat:
    seat = Seat(*fields)
    last_bets = tuple((box, amount) for box, amount in seat.last_bets)
    return seat._replace(last_bets=last_bets, laid=tuple(seat.laid))
