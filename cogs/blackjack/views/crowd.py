"""Draws a crowd table. It shows only what the last closed step left (rule 28)."""

from functools import partial
from heapq import nlargest
from typing import NamedTuple

from bot.chat.screen import ActionRow, Colour, Component, Screen, button, joined
from bot.chat.table.board import CROWD, Row
from bot.chat.table.hands import Faces
from bot.chat.table.scene import Scene, label
from bot.engine import SIDE_BETS, Box, CrowdRound, Decision, Message, Move, Outcome, Phase, Text
from bot.text import words
from cogs.blackjack.views import betting, moves, seats

GROUPS_SHOWN = 6
NAMED = 3
"""A group no larger is named, not counted."""
WINNERS_SHOWN = 5
LISTED = 8
"""In a room no larger, everyone's bet and result is listed."""

_OUTCOMES: dict[Outcome | None, Message] = {
    Outcome.WIN: Message("win"),
    Outcome.LOSE: Message("lose"),
}


class Group(NamedTuple):
    """Those who have chosen alike, and so hold the same cards."""

    path: tuple[Move, ...]
    box: Box
    asked: int | None
    players: list[int]


def draw(scene: Scene) -> Screen:
    table, round = scene.table, scene.table.round
    if isinstance(round, CrowdRound) and (table.in_play or scene.revealed):
        colour, lines = Colour.TURN, partial(in_play, scene, round)
        rows = play_rows(scene, round) + scene.addressed([[own_button(), betting.more_button()]])
    else:
        colour, lines = Colour.FELT if table.is_open else Colour.EVEN, partial(_between, scene)
        rows = betting.rows(scene)
    text = board(scene, round) if isinstance(round, CrowdRound) and not table.refunded else None
    return Screen(scene.embed(Message("Crowd table"), colour, lines), rows, text)


def own_button() -> Component:
    return button(Message("My hand"), "own")


def board(scene: Scene, round: CrowdRound) -> str:
    """Show the dealer's cards above those of the first groups, numbered as their lines are."""
    groups = _groups(round)
    rows = [
        Row(number if len(groups) > 1 else CROWD, box.hands[index].cards, box.is_split)
        for number, (_, box, asked, _) in enumerate(groups[: seats.LARGE_ROWS], 1)
        for index in (range(len(box.hands)) if asked is None else [asked])
        if asked is not None or not scene.table.in_play
    ]
    return scene.board(round, *seats.fitting(rows))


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
    """Group the players. Those with a decision come first, and then the largest groups."""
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


def in_play(scene: Scene, round: CrowdRound, faces: Faces) -> list[Text]:
    lines = result(scene, round, faces)
    if insured := sum(play.move is Move.INSURE for play in round.last_choices):
        lines.append(f"{Message('Insurance')} · {_counted(insured)}")
    if scene.revealed:
        return [f"### {Message('The dealer plays…')}", *lines]
    is_offer = round.phase is Phase.OFFERS
    heading = Message("The dealer may have blackjack") if is_offer else Message("Choose now")
    asked, waiting = len(round.step.asked), list(round.waiting)
    if len(waiting) <= NAMED:
        progress = Message("Waiting for {names}", names=_who(scene, waiting))
    else:
        chosen = asked - len(waiting)
        progress = Message("{chosen:,} of {asked:,} have chosen", chosen=chosen, asked=asked)
    return [f"### {heading}", *lines, progress, seats.until(scene)]


def _counted(players: int) -> Message:
    return Message("{count:,} player", "{count:,} players", count=players)


def _who(scene: Scene, players: list[int]) -> Text:
    if len(players) > NAMED:
        return _counted(len(players))
    return words.listed([scene.name(player) for player in players])


def _hands(scene: Scene, round: CrowdRound, faces: Faces) -> list[Text]:
    """Give each group a line: who they are, and what they hold."""
    groups = _groups(round)
    lines: list[Text] = []
    for number, (path, box, asked, players) in enumerate(groups[:GROUPS_SHOWN], 1):
        who = f"`{number}` {_who(scene, players)}" if len(groups) > 1 else Message("Everyone")
        parts = [who, hand_line(scene, box, asked, faces)]
        if scene.table.in_play and path and path[-1] is Move.STAND and asked is None:
            parts.append(label(Move.STAND))
        lines.append(joined(parts, " · "))
    if others := sum(len(group.players) for group in groups[GROUPS_SHOWN:]):
        lines.append(f"+ {_counted(others)}")
    return lines


def hand_line(scene: Scene, box: Box, asked: int | None, faces: Faces) -> str:
    """Word a box's hands with no amounts, which differ within a group."""
    shown = []
    for index, hand in enumerate(box.hands):
        text = "▸" * (box.is_split and index == asked) + seats.held(scene, box, hand, faces)
        if hand.outcome in _OUTCOMES and seats.shows_outcome(scene, hand):
            text += f" **{_OUTCOMES[hand.outcome]}**"
        shown.append(text)
    return seats.BETWEEN_HANDS.join(shown)


def _side_bets(round: CrowdRound) -> list[Text]:
    wins = {w.name: w.prize for box in round.step.boxes.values() for w in box.side_bets if w.prize}
    prizes = [(SIDE_BETS[name].label, SIDE_BETS[name].prizes[won]) for name, won in wins.items()]
    return [
        Message("✨ {bet}: **{prize}** pays {odds}:1", bet=bet, prize=prize.name, odds=prize.pays)
        for bet, prize in prizes
    ]


def result(scene: Scene, round: CrowdRound, faces: Faces) -> list[Text]:
    return [*_hands(scene, round, faces), *_side_bets(round)]


def _winners(scene: Scene, round: CrowdRound) -> list[Text]:
    nets = {box.player: box.net for box in round.boxes.values()}
    is_small = len(nets) <= LISTED
    best = nlargest(LISTED if is_small else WINNERS_SHOWN, nets, key=nets.__getitem__)
    lines = [
        seats.total(scene, player, nets[player]) for player in best if is_small or nets[player] > 0
    ]
    if is_small:
        return ["", *lines]
    won = sum(net > 0 for net in nets.values())
    return ["", Message("**{won:,} of {players:,} won**", won=won, players=len(nets)), *lines]


def _between(scene: Scene, faces: Faces) -> list[Text]:
    table, round = scene.table, scene.table.round
    if isinstance(round, CrowdRound) and not table.refunded:
        lines = result(scene, round, faces) + _winners(scene, round)
    else:
        lines = [Message("Everyone plays the same cards at once.")]
    return lines + betting.prompt(scene, _bets(scene))


def _bets(scene: Scene) -> list[Text]:
    table = scene.table
    if len(table.stacks) <= LISTED:
        return [betting.bettor(scene, stack) for stack in table.stacks.values()]
    ready = sum(table.seat(player).ready for player in table.stacks)
    staked = words.chips(scene.casino, sum(table.stakes.values()))
    parts: list[Text] = [
        _counted(len(table.stacks)),
        staked,
        Message("{count:,} ready", "{count:,} ready", count=ready),
    ]
    return [joined(parts, " · ")]
