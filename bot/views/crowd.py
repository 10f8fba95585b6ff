"""A crowd table. It shows only what the last closed step left (rule 28)."""

from collections import Counter
from functools import partial
from heapq import nlargest
from typing import NamedTuple

from bot.engine import (
    SIDE_BETS,
    Box,
    CrowdRound,
    Decision,
    Hand,
    Move,
    Outcome,
    Phase,
    figure,
)
from bot.views import betting, hands, moves, words
from bot.views.hands import Faces
from bot.views.scene import Scene
from bot.views.screen import ActionRow, Colour, Screen, button
from bot.views.shared import BEFORE_THE_DEALER, total

GROUPS_SHOWN = 6
NAMED = 3
"""So few players are named, and not counted."""
WINNERS_SHOWN = 5
LISTED = 8
"""In a room no larger, everyone's bet and result is listed."""

_DID = {
    Move.HIT: "hit",
    Move.STAND: "stood",
    Move.DOUBLE: "doubled",
    Move.SPLIT: "split",
    Move.SURRENDER: "surrendered",
    Move.INSURE: "insured",
    Move.EVEN_MONEY: "took even money",
    Move.DECLINE: "declined",
}
_OUTCOMES = {
    Outcome.BLACKJACK: "✨ blackjack",
    Outcome.EVEN_MONEY: "even money",
    Outcome.SURRENDER: "half back",
}


class Group(NamedTuple):
    """Those who have chosen alike, and so hold the same cards."""

    path: tuple[Move, ...]
    box: Box
    asked: int | None
    players: list[int]


def draw(scene: Scene) -> Screen:
    table, rules, round = scene.table, scene.table.rules, scene.table.round
    title = f"Crowd table · bets {rules.min_bet:,} to {rules.max_bet:,}"
    if isinstance(round, CrowdRound) and (table.in_play or scene.revealed):
        lines = partial(in_play, scene, round)
        stamp = f"Step {round.step.number}" if table.in_play else ""
        rows = play_rows(scene, round)
        rows.append(betting.during_play(scene, button("My hand", scene.id("own"))))
        return Screen(scene.embed(title, Colour.TURN, lines, stamp), rows)
    colour = Colour.FELT if table.is_open else Colour.EVEN
    embed = scene.embed(title, colour, partial(_between, scene))
    return Screen(embed, betting.rows(scene) if table.is_open else [])


def play_rows(scene: Scene, round: CrowdRound) -> list[ActionRow]:
    is_offer = round.phase is Phase.OFFERS
    decisions = [
        Decision(
            round.rules, box.hands[asked].cards, round.dealer[0], box.bet, len(box.hands), is_offer
        )
        for _, box, asked, _ in _groups(round)
        if asked is not None
    ]
    return moves.rows(scene, round, decisions)


def _groups(round: CrowdRound) -> list[Group]:
    """Those with a decision come first, and then the largest."""
    step = round.step
    paths: dict[int, tuple[Move, ...]] = dict.fromkeys(step.boxes, ())
    for box, move, _ in round.plays[: step.plays]:
        if move not in (Move.INSURE, Move.DECLINE):
            paths[box] += (move,)
    groups: dict[tuple[Move, ...], Group] = {}
    for number, path in paths.items():
        if path not in groups:
            groups[path] = Group(path, step.boxes[number], step.asked.get(number), [])
        group = groups[path]
        group.players.append(step.boxes[number].player)
        if step.boxes[number].bet > group.box.bet:  # the largest bet has the most choices
            groups[path] = group._replace(box=step.boxes[number])
    return sorted(groups.values(), key=lambda group: (group.asked is None, -len(group.players)))


def in_play(scene: Scene, round: CrowdRound, faces: Faces) -> list[str]:
    cards, count = scene.dealer(round, faces)
    lines = [f"### Dealer {cards} {count}"]
    if choices := Counter(play.move for play in round.last_choices):
        lines.append(", ".join(f"**{n:,}** {_DID[move]}" for move, n in choices.most_common()))
    lines += _hands(scene, round, faces) + _side_bets(round)
    if scene.revealed:
        return [*lines, "### The dealer plays…"]
    if round.phase is Phase.OFFERS:
        lines.append("### The dealer may have blackjack")
    else:
        lines.append("### Choose now")
    asked, waiting = len(round.step.asked), list(round.waiting)
    if len(waiting) <= NAMED:
        lines.append(f"Waiting for {words.listed([scene.name(player) for player in waiting])}.")
    else:
        lines.append(f"{asked - len(waiting):,} of {asked:,} have chosen.")
    return [*lines, f"{scene.casino.turn_seconds // 2} s a step: this one until {scene.ends}."]


def _hands(scene: Scene, round: CrowdRound, faces: Faces) -> list[str]:
    groups, lines = _groups(round), []
    for path, box, asked, players in groups[:GROUPS_SHOWN]:
        if len(groups) == 1 and not path:
            who = "Everyone"
        elif len(players) <= NAMED:
            who = words.listed([scene.name(player) for player in players])
        else:
            who = f"{len(players):,}" if path else f"{len(players):,} players"
        did = f" {', '.join(_DID[move] for move in path)}" if path else ""
        shown = [hand_line(scene, box, hand, faces) for hand in box.hands]
        if asked is not None:
            shown[asked] = f"▶ {shown[asked]}"
        lines += [f"{who}{did}", *shown] if box.is_split else [f"{shown[0]} · {who}{did}"]
    if others := sum(len(group.players) for group in groups[GROUPS_SHOWN:]):
        lines.append(f"{others:,} more hold other cards.")
    return lines


def hand_line(scene: Scene, box: Box, hand: Hand, faces: Faces) -> str:
    """With no amounts, which differ within a group."""
    line = f"{hands.spread(hand.cards, faces)} {hands.count(hand.cards, from_split=box.is_split)}"
    if hand.outcome and (not scene.revealed or hand.outcome in BEFORE_THE_DEALER):
        line = line.removesuffix(" blackjack") if hand.outcome is Outcome.BLACKJACK else line
        return f"{line} **{_OUTCOMES.get(hand.outcome, hand.outcome.value)}**"
    return line


def _side_bets(round: CrowdRound) -> list[str]:
    wins = {w.name: w for box in round.step.boxes.values() for w in box.side_bets if w.prize}
    prizes = [(SIDE_BETS[name], wager.prize) for name, wager in wins.items()]
    return [
        f"✨ {bet.label}: **{bet.prizes[won].name}** pays {bet.prizes[won].pays}:1"
        for bet, won in prizes
    ]


def result(scene: Scene, round: CrowdRound, faces: Faces) -> list[str]:
    cards, count = scene.dealer(round, faces)
    return [f"### Dealer {cards} {count}", *_hands(scene, round, faces), *_side_bets(round)]


def _winners(scene: Scene, round: CrowdRound) -> list[str]:
    nets = {box.player: box.net for box in round.boxes.values()}
    is_small = len(nets) <= LISTED
    best = nlargest(LISTED if is_small else WINNERS_SHOWN, nets, key=nets.__getitem__)
    lines = [total(scene, player, nets[player]) for player in best if is_small or nets[player] > 0]
    if is_small:
        return ["", *lines]
    won = sum(net > 0 for net in nets.values())
    return ["", f"**{won:,} of {len(nets):,} won**", *lines]


def _between(scene: Scene, faces: Faces) -> list[str]:
    table, round = scene.table, scene.table.round
    if isinstance(round, CrowdRound) and not table.refunded:
        lines = result(scene, round, faces) + _winners(scene, round)
    else:
        lines = ["Everyone gets the same cards, and all choose at once."]
    heading, *when = betting.prompt(scene)
    return [*lines, heading, *_bets(scene), *when]


def _bets(scene: Scene) -> list[str]:
    table = scene.table
    if len(table.stacks) <= LISTED:
        return [
            f"{scene.name(player)} · {betting.stack(scene, stack)}"
            + (" · ready" if table.seat(player).ready else "")
            for player, stack in table.stacks.items()
        ]
    ready = sum(table.seat(player).ready for player in table.stacks)
    staked = figure(sum(table.stakes.values()))
    return [f"**{len(table.stacks):,}** players have {staked} down, and {ready:,} are ready."]
