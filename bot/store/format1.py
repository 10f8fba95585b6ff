"""Reading what format 1 stored, whose fields lie by position. Such rows are never rewritten."""

from typing import Any

import orjson

from bot.store import forms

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


def table(text: str) -> forms.Table:
    state = orjson.loads(text)
    stacks = [forms.Stack(box, player, chips) for box, player, chips in state["stacks"]]
    seats = [_seat(*seat) for seat in state["seats"]]
    for seat in seats:  # a seat kept its box from round to round, where now that means "betting"
        if all(stack.player != seat.player for stack in stacks):
            seat.box = None
    return forms.Table(
        mode="solo" if state["solo"] else "seats",
        version=state["version"],
        next_secret=state["next_secret"],
        since=state["since"],
        rules=_rules(state["rules"]),
        announced=state["announced"],
        is_open=state["is_open"],
        lasting=state["lasting"],
        seats=seats,
        stacks=stacks,
        last_bet=state["last_bet"],
        bet_was_informed=state["bet_was_informed"],
        round=_open_round(**state["round"]) if "round" in state else None,
        shoe_is_live=state["shoe_is_live"],
        dealt=state["since"],
    )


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
