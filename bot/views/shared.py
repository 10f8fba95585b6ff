"""A channel's table of six boxes."""

import re
from functools import partial

from bot.engine import BOXES, Box, Decision, Hand, Message, Move, Outcome, Round
from bot.views import betting, hands, moves
from bot.views.hands import Faces
from bot.views.scene import Scene
from bot.views.screen import ActionRow, Colour, Screen, button, joined
from bot.views.words import figure, signed

BEFORE_THE_DEALER = (Outcome.BUST, Outcome.SURRENDER, Outcome.BLACKJACK, Outcome.EVEN_MONEY)
_ENDINGS: dict[Outcome | None, Message] = {
    Outcome.PUSH: Message("push: stake returned"),
    Outcome.BUST: Message("bust"),
    Outcome.SURRENDER: Message("surrendered"),
}


def draw(scene: Scene) -> Screen:
    table, rules = scene.table, scene.table.rules
    rows: list[ActionRow]
    if table.round and (table.in_play or scene.revealed):
        decisions = scene.decisions(table.round)
        colour, lines = Colour.TURN, partial(_in_play, scene, table.round, decisions)
        rows = moves.rows(scene, table.round, decisions.values())
        rows.append(betting.during_play(scene, button(Message("Ping me"), scene.id("ping"))))
    else:
        colour, lines = Colour.FELT if table.is_open else Colour.EVEN, partial(_between, scene)
        rows = betting.rows(scene) if table.is_open else []
    title = Message(
        "Blackjack table · bets {least:,} to {most:,}", least=rules.min_bet, most=rules.max_bet
    )
    stamp = f"{Message('Move')} {len(table.moves) + 1}" if table.in_play else ""
    return Screen(scene.embed(title, colour, lines, stamp), rows)


def moves_shown(footer: str) -> int | None:
    """A press brings its message back, whose footer tells how far the player could have seen.

    The number is outside its label's template, so it ends the first part in every language.

    >>> moves_shown("Move 3 · Next shoe 1f"), moves_shown("Next shoe 1f")
    (2, None)
    """
    number = re.match(r".+? (\d{1,4}) · ", footer)
    return int(number[1]) - 1 if number else None


def _in_play(scene: Scene, round: Round, decisions: dict[int, Decision], faces: Faces) -> list[str]:
    lines = [scene.dealer_heading(round, faces)]
    for number, box in round.boxes.items():
        title = f"`{number}` {scene.name(box.player)} {figure(box.bet)}"
        lines += _box(scene, title, number, box, faces, decisions.get(number))
    lines += _held(scene) + _shoe(scene)
    limit = {"seconds": scene.casino.turn_seconds, "time": scene.ends}
    if scene.revealed:
        return [*lines, f"### {Message('The dealer plays…')}"]
    if round.turn:
        number, index = round.turn
        box, hand = round.boxes[number], round.boxes[number].hands[index]
        lines.append(f"### {Message('{name} to play', name=scene.name(box.player))}")
        if len(round.boxes) > 1 or box.is_split:  # so that nobody need scroll up to choose
            held, up = hands.line(box, hand, faces), hands.spread(round.dealer, faces)
            lines.append(Message("{hand} against {up}", hand=held, up=up))
        lines.append(Message("{seconds} s to move, until {time}.", **limit))
        if any(round.to_come(player) for player in scene.table.seats if player != box.player):
            lines[-1] += f" {Message('Others may pick a move now.')}"
        return lines
    lines.append(f"### {Message('The dealer may have blackjack')}")
    if any(Move.INSURE in decision.moves for decision in decisions.values()):
        lines.append(Message("Insurance pays 2:1 if so."))
    return [*lines, Message("{seconds} s to answer, until {time}.", **limit)]


def _box(
    scene: Scene, title: str, number: int, box: Box, faces: Faces, asked: Decision | None
) -> list[str]:
    """One line for most boxes. A split, a side bet or insurance takes more."""
    turn = scene.table.round.turn if scene.table.round else None
    shown = [_hand(scene, box, hand, faces) for hand in box.hands]
    if asked and turn:
        shown[turn[1]] = f"▶ {shown[turn[1]]}"
    elif asked:
        shown[0] = f"▶ {shown[0]} · {_offers(asked)}"
    lines = [title, *shown] if box.is_split else [f"{title} · {shown[0]}"]
    if note := _note(scene, number, box):
        lines[0] += f" · {note}"
    spoils_the_reveal = scene.revealed == 1 and box.insurance_net > 0
    return lines + hands.asides(box._replace(insurance_net=0) if spoils_the_reveal else box)


def _hand(scene: Scene, box: Box, hand: Hand, faces: Faces) -> str:
    if hand.outcome is Outcome.EVEN_MONEY:  # rule 7: those cards leave the table
        return hands.verdict(hand)
    is_decided = not scene.revealed or hand.outcome in BEFORE_THE_DEALER
    return hands.line(box, hand, faces, with_verdict=is_decided)


def _note(scene: Scene, number: int, box: Box) -> str:
    round = scene.table.in_play
    if scene.timed_out(number) - {Move.DECLINE}:
        return Message("out of time")
    if round and scene.table.seat(box.player).away and number in round.to_come(box.player):
        return Message("away: press any button to play on")
    return ""


def _offers(decision: Decision) -> str:
    offers, most = decision.moves, decision.most_insurance
    match Move.INSURE in offers, Move.EVEN_MONEY in offers, Move.SURRENDER in offers:
        case True, True, _:
            return Message("insure for {most:chips} or even money?", most=most)
        case True, _, True:
            return Message("insure for {most:chips} or surrender?", most=most)
        case True, _, _:
            return Message("insure for {most:chips}?", most=most)
        case _, True, _:
            return Message("even money?")
        case _, _, True:
            return Message("surrender?")
    return "?"


def _held(scene: Scene) -> list[str]:
    stacks = sorted(scene.table.stacks.items())
    bets = [f"{scene.name(stack.player)} {betting.stack(scene, stack)}" for _, stack in stacks]
    return [Message("Next round: {bets}", bets=", ".join(bets))] if bets else []


def _shoe(scene: Scene) -> list[str]:
    table = scene.table
    if table.cards_left is not None:
        return [
            Message(
                "{left} of {cards} cards left in the shoe",
                left=table.cards_left,
                cards=table.rules.decks * 52,
            )
        ]
    if table.lasting and table.is_open and not table.in_play and not scene.revealed:
        return [Message("The next round starts a new shoe")]
    return []


def _between(scene: Scene, faces: Faces) -> list[str]:
    """The last result stays up while the next bets go down beneath it."""
    table = scene.table
    lines = _result(scene, table.round, faces) if table.round and not table.refunded else []
    heading, *when = betting.prompt(scene)
    bets = _bets(scene) if table.is_open else []
    return [*lines, *_shoe(scene), heading, *bets, *when]


def _result(scene: Scene, round: Round, faces: Faces) -> list[str]:
    lines = [scene.dealer_heading(round, faces)]
    for player in dict.fromkeys(box.player for box in round.boxes.values()):
        own = {number: box for number, box in round.boxes.items() if box.player == player}
        net = sum(box.net for box in own.values())
        title = f"{total(scene, player, net)} → {figure(scene.players[player].worth)}"
        shown = [_outcome(box, hand, faces) for box in own.values() for hand in box.hands]
        if any(scene.timed_out(number) - {Move.DECLINE} for number in own):
            shown[-1] += f" · {Message('out of time')}"
        lines += [f"{title} · {shown[0]}"] if len(shown) == 1 else [title, *shown]
        lines += [line for box in own.values() for line in hands.asides(box)]
    return lines


def total(scene: Scene, player: int, net: int) -> str:
    mark = "🟢" if net > 0 else "🔴" if net < 0 else "⚪"
    return f"{mark} {scene.name(player)} **{signed(net)}**"


def _outcome(box: Box, hand: Hand, faces: Faces) -> str:
    """The player's total is beside it, so a lone hand's own amount would only say that again."""
    if hand.outcome is Outcome.EVEN_MONEY:
        return Message("even money")
    cards = hands.spread(hand.cards, faces)
    if hand.outcome is Outcome.BLACKJACK:
        return f"{cards} ✨ {Message('blackjack')}"
    parts = [f"{cards} {hand.total.points}"]
    if hand.stake != box.bet:
        parts.append(Message("doubled"))
    if hand.outcome in _ENDINGS:
        parts.append(_ENDINGS[hand.outcome])
    return joined(parts, ", ")


def _bets(scene: Scene) -> list[str]:
    table, lines, free = scene.table, [], []
    picks = {seat.box: player for player, seat in table.seats.items() if seat.box}
    for number in BOXES:
        if stack := table.stacks.get(number):
            line = f"`{number}` {scene.name(stack.player)} · {betting.stack(scene, stack)}"
            if table.seat(stack.player).ready:
                line += f" · {Message('ready')}"
            elif number in picks and len(table.boxes_of(stack.player)) > 1:
                line += " ◀"
            lines.append(line)
        elif number in picks:
            bare = Message("no {currency} yet")
            lines.append(f"`{number}` {scene.name(picks[number])} · {bare} ◀")
        else:
            free.append(number)
    expected = [p for p, seat in table.seats.items() if seat.is_regular and not seat.box]
    kept = {box for player in expected for box, _ in table.seat(player).last_bets}
    if expected and table.stacks:
        lines.append(Message("Waiting for {names}", names=", ".join(map(scene.name, expected))))
    if open_boxes := [f"`{number}`" for number in free if number not in kept]:
        lines.append(
            Message(
                "{boxes} free", "{boxes} free", boxes=" ".join(open_boxes), count=len(open_boxes)
            )
        )
    elif not free:
        lines.append(Message("Full. `/table kind:crowd` seats everyone."))
    for player, seat in table.seats.items():
        if seat.held_by:
            lines.append(
                Message(
                    "⚠️ {name}: your held bet could not be placed. Bet again.",
                    name=scene.name(player),
                )
            )
    return lines
