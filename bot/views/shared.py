"""A channel's table."""

import re
from functools import partial

from bot.engine import BOXES, SIDE_BETS, Box, Decision, Move, Outcome, Round, Rules, figure, signed
from bot.engine.chips import CHIP
from bot.tables import Stage
from bot.views import hands, moves, words
from bot.views.hands import Faces
from bot.views.scene import Scene
from bot.views.screen import ActionRow, Colour, Screen, Style, button, menu

_BEFORE_THE_DEALER = (Outcome.BUST, Outcome.SURRENDER, Outcome.BLACKJACK, Outcome.EVEN_MONEY)


def draw(scene: Scene) -> Screen:
    table, rules = scene.table, scene.table.rules
    decisions = scene.decisions(table.in_play) if table.in_play else {}
    rows: list[ActionRow]
    if table.round and (table.in_play or scene.revealed):
        colour, lines = Colour.TURN, partial(_in_play, scene, decisions)
        deal = button("Deal", scene.id("deal"), Style.GREEN, enabled=False)
        ping = button("Ping me", scene.id("ping"))
        rows = [*moves.rows(scene, table.round, decisions.values()), [deal, ping]]
    elif table.stage is Stage.BETTING:
        colour, lines, rows = Colour.FELT, partial(_betting, scene), _betting_rows(scene)
    else:
        colour, lines = Colour.FELT if table.is_open else Colour.EVEN, partial(_between, scene)
        rows = _betting_rows(scene) if table.is_open else []
    title = f"Blackjack table · bets {rules.min_bet:,} to {rules.max_bet:,}"
    stamp = f"Move {len(table.moves) + 1}" if table.in_play else ""
    return Screen(scene.embed(title, colour, lines, stamp), rows)


def moves_shown(footer: str) -> int | None:
    """A press brings its message back, whose footer tells how far the player could have seen."""
    number = re.search(r"Move (\d+)", footer)
    return int(number[1]) - 1 if number else None


def _in_play(scene: Scene, decisions: dict[int, Decision], faces: Faces) -> list[str]:
    round, limit = scene.table.round, f"{scene.casino.turn_seconds} s"
    assert round
    lines = _round(scene, round, faces, decisions) + _free_boxes(scene, round)
    if scene.revealed:
        return [*lines, "### The dealer plays…"]
    if round.turn:
        player = scene.name(round.boxes[round.turn[0]].player)
        return [*lines, f"### {player} to play", f"{limit} to move, until {scene.ends}."]
    lines.append("### The dealer may have blackjack")
    if any(Move.INSURE in decision.moves for decision in decisions.values()):
        lines.append("Insurance pays 2:1 if so.")
    return [*lines, f"{limit} to answer, until {scene.ends}."]


def _round(scene: Scene, round: Round, faces: Faces, decisions: dict[int, Decision]) -> list[str]:
    cards, count = scene.dealer(round, faces)
    lines = [f"### Dealer {cards} {count}"]
    for number, box in round.boxes.items():
        lines.append(_box_title(scene, number, box))
        for index, hand in enumerate(box.hands):
            decided = not scene.revealed or hand.outcome in _BEFORE_THE_DEALER
            line = hands.line(box, hand, faces, with_verdict=decided)
            if hand.outcome is Outcome.EVEN_MONEY:  # rule 7: those cards leave the table
                line = hands.verdict(hand)
            elif number in decisions and not round.turn:
                line = f"▶ {line} · {_offers(decisions[number])}"
            lines.append(f"▶ {line}" if round.turn == (number, index) else line)
        spoils_the_reveal = scene.revealed == 1 and box.insurance_net > 0
        lines += hands.asides(box._replace(insurance_net=0) if spoils_the_reveal else box)
    return lines


def _box_title(scene: Scene, number: int, box: Box) -> str:
    bet = f"bet {figure(box.bet)} each" if box.is_split else f"bet {figure(box.bet)}"
    parts = [f"`{number}` {scene.name(box.player)}", bet]
    turn = scene.table.in_play and scene.table.in_play.turn
    is_to_come = turn and turn[0] < number and not box.hands[0].outcome
    if Move.STAND in scene.timed_out(number):
        parts.append("out of time")
    elif is_to_come and scene.table.seat(box.player).away:
        parts.append("away: press any button to play on")
    if not scene.table.in_play and not scene.revealed:
        parts.append(f"has {figure(scene.players[box.player].balance)}")
    return " · ".join(parts)


def _offers(decision: Decision) -> str:
    offers = {
        Move.INSURE: f"insure for {figure(decision.most_insurance)}",
        Move.EVEN_MONEY: "even money",
        Move.SURRENDER: "surrender",
    }
    return " or ".join(text for move, text in offers.items() if move in decision.moves) + "?"


def _free_boxes(scene: Scene, round: Round) -> list[str]:
    notes = []
    if free := [f"`{number}`" for number in BOXES if number not in round.boxes]:
        notes.append(f"{' '.join(free)} free")
    return _small_print(scene, *notes)


def _small_print(scene: Scene, *notes: str) -> list[str]:
    table = scene.table
    if table.cards_left is not None:
        notes += (f"{table.cards_left} of {table.rules.decks * 52} cards left in the shoe",)
    elif table.lasting and not table.in_play and not scene.revealed:
        notes += ("The next round starts a new shoe",)
    return [" · ".join(notes)] if notes else []


def _nets(round: Round) -> dict[int, int]:
    nets: dict[int, int] = {}
    for box in round.boxes.values():
        nets[box.player] = nets.get(box.player, 0) + box.net
    return nets


def _between(scene: Scene, faces: Faces) -> list[str]:
    """The last result, if there is one, at a table with no bets down."""
    table = scene.table
    if table.refunded:
        return ["### This table has closed", "All bets were returned. `/bet` opens it again."]
    is_picking = any(seat.box for seat in table.seats.values())
    lines = _round(scene, table.round, faces, {}) if table.round else []
    if is_picking or not lines:
        lines = _boxes(scene)
    if not table.is_open:
        return [*lines, "### This table has closed", "`/bet` opens it again."]
    closes = f"With no bets, the table closes at {words.when(scene.deadline, 't')}."
    return [*lines, *_small_print(scene), "### Place your bets", closes]


def _betting(scene: Scene, faces: Faces) -> list[str]:
    table = scene.table
    lines = [*_boxes(scene), *_small_print(scene), "### Place your bets"]
    if table.everyone_is_ready:
        lines.append(f"Cards come at {scene.ends}, unless a friend sits down.")
    else:
        lines.append(f"{scene.casino.betting_seconds} s to bet, until {scene.ends}.")
        lines.append("Cards come sooner if all press **Deal**.")
    if round := table.round:
        nets = ", ".join(f"{scene.name(p)} {signed(net)}" for p, net in _nets(round).items())
        lines.append(f"Last round, against {hands.dealer_count(round.dealer)}: {nets}")
    return lines


def _boxes(scene: Scene) -> list[str]:
    table, lines = scene.table, []
    for number in BOXES:
        if not (stack := table.stacks.get(number)):
            picking = [player for player, seat in table.seats.items() if seat.box == number]
            lines.append(f"`{number}` free" + "".join(f" · ◀ {scene.name(p)}" for p in picking))
            continue
        line = f"`{number}` {scene.name(stack.player)} · {words.chips(scene.casino, stack.amount)}"
        for name, stake in stack.side_bets.items():
            line += f" · {SIDE_BETS[name].label} {figure(stake)}"
        if table.seat(stack.player).ready:
            line += " · ready"
        elif len(table.boxes_of(stack.player)) > 1 and table.seat(stack.player).box == number:
            line += " ◀"
        lines.append(line)
    return lines


def _betting_rows(scene: Scene) -> list[ActionRow]:
    table = scene.table
    bets_down = bool(table.stacks)
    is_anyone_seated = any(seat.box for seat in table.seats.values())
    can_repeat = any(seat.last_bets for seat in table.seats.values())
    chips = [
        button(f"+{_short(chip)}", scene.id(f"chip:{chip * CHIP}"), Style.BLUE)
        for chip in denominations(table.rules)
    ]
    rows: list[ActionRow] = [
        chips,
        [
            button("Amount…", scene.id("ask-bet")),
            button("Undo", scene.id("undo"), enabled=bets_down),
            button("Clear", scene.id("clear"), enabled=bets_down),
        ],
        [
            button("Deal", scene.id("deal"), Style.GREEN, enabled=bets_down),
            button("Again", scene.id("again:1"), Style.BLUE, enabled=can_repeat),
            button("Leave", scene.id("leave"), enabled=is_anyone_seated),
        ],
    ]
    if table.rules.side_bets:
        rows[-1] = [*rows[-1], button("Side bets", scene.id("ask-side"), enabled=bets_down)]
    if table.rules.boxes_per_player > 1:
        boxes = {str(number): f"Box {number}" for number in BOXES}
        rows.insert(0, [menu(scene.id("box"), boxes, None, "Choose a box for your chips")])
    return rows


def denominations(rules: Rules) -> list[int]:
    """Up to four chips, in whole chips, from the minimum to a fraction of the maximum.

    >>> from bot.casino.books import rules_of
    >>> [denominations(rules_of("classic", {"min_bet": low})) for low in (1, 25, 5000)]
    [[1, 10, 100, 1000], [25, 50, 500, 1000], [5000, 10000]]
    """
    casino_chips = [step * 10**power for power in range(10) for step in (1, 5)]
    above = [chip for chip in casino_chips if rules.min_bet < chip <= rules.max_bet]
    modest = [chip for chip in above if chip <= rules.max_bet // 4]
    chips = [rules.min_bet, *(modest if len(modest) >= 3 else above[:3])]
    return sorted({chips[round(place * (len(chips) - 1) / 3)] for place in range(4)})


def _short(chips: int) -> str:
    for size, suffix in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if chips % size == 0:
            return f"{chips // size:,}{suffix}"
    return f"{chips:,}"
