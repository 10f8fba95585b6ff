"""Reading what format 1 stored, whose fields lie by position. Such rows are never rewritten."""

from typing import Any

import msgspec
import orjson

from bot.rounds import forms

_OPTIONS = (
    "decks boxes_per_player min_bet max_bet dealer_hits_soft_17 blackjack_pays insurance "
    "surrender split max_hands double_after_split split_aces"
)


def is_format_1(text: str) -> bool:
    return not text.startswith('{"format":')


def round(text: str) -> forms.Round:
    rules, deal, boxes, dealer, moves = orjson.loads(text)
    return forms.Round(
        deal=forms.Deal(*deal),
        boxes=[_box(*box) for box in boxes],
        dealer=dealer,
        moves=[_move(*move) for move in moves],
        rules=_rules(rules),
    )


def table(state: dict[str, Any]) -> dict[str, Any]:
    """Turn a table's JSON object into today's. Most of its fields have kept their names."""
    stacks = [forms.Stack(*stack) for stack in state["stacks"]]
    seats = [_seat(*seat) for seat in state["seats"]]
    for seat in seats:  # a seat kept its box from round to round, where now that means "betting"
        if all(stack.player != seat.player for stack in stacks):
            seat.box = None
    changed = {
        "mode": "solo" if state["solo"] else "seats",
        "rules": _rules(state["rules"]),
        "seats": seats,
        "stacks": stacks,
        "round": _open_round(**state["round"]) if "round" in state else None,
        "dealt": state["since"],
    }
    return state | dict(msgspec.to_builtins(changed, str_keys=True))


def _rules(values: list[Any]) -> forms.Options:
    return dict(zip(_OPTIONS.split(), values, strict=True)) | {"side_bets": False}


def _box(box: int, player: int, bet: int, insurance: int, net: int, hands: list[Any]) -> forms.Box:
    return forms.Box(box, player, bet, [forms.Hand(*hand) for hand in hands], insurance, net)


def _move(box: int, move: str, insurance: int, funds: int, note: int) -> forms.Move:
    return forms.Move(box, move, funds, insurance, note)


def _seat(player: int, acted: int, box: int | None, bets: list[Any], *flags: bool) -> forms.Seat:
    ready, away, hinted = flags
    return forms.Seat(player, acted, box, dict(bets), ready=ready, away=away, hinted=hinted)


def _open_round(
    rules: list[Any], deal: list[Any], bets: list[Any], moves: list[Any]
) -> forms.OpenRound:
    return forms.OpenRound(
        deal=forms.Deal(*deal),
        bets=[forms.Stack(box, player, [amount]) for box, player, amount in bets],
        moves=[_move(*move) for move in moves],
        rules=_rules(rules),
    )
