"""A solo hand."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from bot.engine import CHIP, Decision, Move, Outcome, Round, Rules, figure, signed
from bot.rounds.record import Note
from bot.store.players import Player
from bot.tables import Seat, slips
from bot.views import forms, hands, moves, words
from bot.views.hands import Faces
from bot.views.scene import Scene
from bot.views.screen import Colour, Component, Screen, Style, button

_REPEATS = {"Again": Fraction(1), "Half": Fraction(1, 2), "Twice": Fraction(2)}


class _Repeat(NamedTuple):
    label: str
    packed: str
    cost: int
    is_legal: bool


def draw(scene: Scene) -> Screen:
    round = scene.table.round
    if not round and scene.table.refunded:
        return Screen(text="That hand could not go on, so its stakes were returned.")
    if not round:
        return Screen(text="That hand is gone. Start another with `/blackjack`.")
    player = scene.players[round.boxes[1].player]
    decisions = list(scene.decisions(round).values())
    rows = moves.rows(scene, round, decisions)
    if decisions:
        colour, ending = Colour.TURN, _prompt(scene, decisions[0])
        rows.append([button("Again", scene.id("again:1"), Style.BLUE, enabled=False)])
    else:
        net = sum(box.net for box in round.boxes.values())
        colour = Colour.WIN if net > 0 else Colour.LOSS if net < 0 else Colour.EVEN
        ending = _result(scene, round, player, net)
        repeats = _repeats_of(scene.table.seat(player.id), scene.table.rules)
        rows.append(_again(scene, repeats, player))
        if scene.table.rules.side_bets:
            can_add = player.funds > sum(box.bet for box in round.boxes.values())
            rows[1] = [button("Side bets", scene.id(f"ask:{repeats[0].packed}"), enabled=can_add)]
    lines = partial(_lines, scene, round, ending)
    return Screen(scene.embed(f"{player.name} · Blackjack", colour, lines), rows)


def _lines(scene: Scene, round: Round, ending: list[str], faces: Faces) -> list[str]:
    several = sum(len(box.hands) for box in round.boxes.values()) > 1
    cards, count = scene.dealer(round, faces)
    lines = [f"## {cards}", f"**Dealer** · {count}"]  # Discord draws a heading's emojis larger
    for number, box in round.boxes.items():
        for index, hand in enumerate(box.hands):
            title = [f"Box {number}"] if len(round.boxes) > 1 else []
            title += [f"Hand {index + 1}"] if box.is_split else []
            asked = (
                round.turn == (number, index) if round.turn else number in round.waiting.values()
            )
            parts = [
                f"{'▶ ' if several and asked else ''}**{', '.join(title) or 'You'}**",
                hands.count(hand.cards, from_split=box.is_split),
                f"{'bet' if hand.stake == box.bet else 'doubled to'} {figure(hand.stake)}",
            ]
            if hand.outcome is not Outcome.EVEN_MONEY:  # rule 7: those cards leave the table
                lines.append(f"## {hands.spread(hand.cards, faces)}")
            lines.append(" · ".join(parts))
            if hand.outcome:
                why = hands.reason(hand, round.dealer, round.rules.blackjack_pays)
                lines.append(f"{hands.verdict(hand)} · {why}")
        lines += hands.asides(box)
    return lines + ending


def _prompt(scene: Scene, decision: Decision) -> list[str]:
    limit = f"{scene.casino.solo_seconds} s a move: this one until {scene.ends}"
    if not decision.is_offer:
        return ["### Your move", f"{limit}. Then you stand."]
    offers = {
        Move.INSURE: f"**Insure** for {figure(decision.most_insurance)}: pays 2:1 if so.",
        Move.EVEN_MONEY: f"**Even money**: take {signed(decision.bet)} now.",
        Move.SURRENDER: f"**Surrender**: get {figure(decision.bet // 2)} back now.",
    }
    open_offers = [text for move, text in offers.items() if move in decision.moves]
    return ["### The dealer may have blackjack", *open_offers, f"{limit}. Then you decline."]


def _result(scene: Scene, round: Round, player: Player, net: int) -> list[str]:
    headline = f"You {'win' if net > 0 else 'lose'} {figure(abs(net))}" if net else "You break even"
    lines = [f"### {headline}"]
    lapsed = {move for box in round.boxes for move in scene.timed_out(box)}
    if Move.STAND in lapsed:
        lines.append("Time ran out, so your hand stood.")
    elif any(Note.CLOSED in made.note for made in scene.table.moves):
        lines.append("An owner closed the table, so your hand stood.")
    elif lapsed:
        lines.append("The offer lapsed, so it was declined.")
    lines.append(f"Balance: {words.chips(scene.casino, player.balance)}")
    if player.balance < scene.table.rules.min_bet * CHIP:
        lines.append("Out of chips? `/daily` gives you more, or says when it can.")
    return lines


def _again(scene: Scene, repeats: Sequence[_Repeat], player: Player) -> list[Component]:
    """Each button carries its own bets, so that it means the same on an old result."""
    (same, *others), funds = repeats, player.funds
    can_repeat = same.is_legal and same.cost <= funds
    row = [button(same.label, scene.id(f"play:{same.packed}"), Style.BLUE, enabled=can_repeat)]
    for other in others:
        if other.is_legal and other.cost <= funds:
            label = f"{other.label} · {figure(other.cost)}"
            row.append(button(label, scene.id(f"play:{other.packed}")))
    return row


def _repeats_of(seat: Seat, rules: Rules) -> tuple[_Repeat, ...]:
    beside = tuple((box, tuple(stakes.items())) for box, stakes in seat.last_side_bets.items())
    return _repeats(seat.last_bets, beside, rules)


@lru_cache(maxsize=1024)  # most people bet the same from hand to hand
def _repeats(
    bets: tuple[tuple[int, int], ...],
    beside: tuple[tuple[int, tuple[tuple[str, int], ...]], ...],
    rules: Rules,
) -> tuple[_Repeat, ...]:
    seat = Seat(last_bets=bets, last_side_bets={box: dict(stakes) for box, stakes in beside})
    repeats: dict[str, _Repeat] = {}
    for label, times in _REPEATS.items():
        slip = slips.repeated(seat, rules, times)
        chips = [int(order.chips or 0) // CHIP for order in slip.values()]
        is_within_limits = all(rules.min_bet <= bet <= rules.max_bet for bet in chips)
        is_legal = is_within_limits and len(chips) <= rules.boxes_per_player
        packed = forms.pack(slip)
        repeats.setdefault(packed, _Repeat(label, packed, slips.total(slip), is_legal))
    return tuple(repeats.values())
