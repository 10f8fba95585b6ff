"""Picking a box's first move before its turn, at a six-box table."""

from bot.engine import Decision, Move, Refusal, Round
from bot.tables.draft import Draft


def to_come(draft: Draft, player: int) -> dict[int, Decision]:
    round = draft.table.in_play
    if not round or player not in draft.players:
        return {}
    return round.to_come(player, draft.players[player].funds)


def next_to_pick(draft: Draft, player: int) -> tuple[int, Decision] | None:
    """Find a waiting player's first box to come, so that a second press corrects their pick."""
    round, coming = draft.table.in_play, to_come(draft, player)
    if not round or not coming or player in round.waiting:
        return None
    box = min(coming)
    return box, coming[box]


def pick(draft: Draft, player: int, box: int, move: Move | None) -> None:
    """Pick a move for a box, or with None take the pick back."""
    decision = to_come(draft, player)[box]
    chosen = {
        other: made for other, made in draft.table.seat(player).chosen.items() if other != box
    }
    if move:
        if objection := decision.objection(move):
            raise Refusal(objection)
        chosen[box] = move
    draft.amend_seat(player, chosen=chosen, tapped=draft.cause)


def take_pick(draft: Draft, round: Round, box: int) -> Move | None:
    """Take the pick for the box in turn, unless its player can no longer afford it."""
    player = round.boxes[box].player
    chosen = dict(draft.table.seat(player).chosen)
    if not (move := chosen.pop(box, None)):
        return None
    draft.amend_seat(player, chosen=chosen)
    return move if move in round.decision(box, draft.players[player].funds).moves else None


def is_unplayed(round: Round, box: int) -> bool:
    hands = round.boxes[box].hands
    return len(hands) == 1 and len(hands[0].cards) == 2
