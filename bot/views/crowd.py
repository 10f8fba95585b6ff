"""A crowd table. It shows only what the last closed step left (rule 28)."""

from collections import Counter
from functools import partial
from heapq import nlargest
from typing import NamedTuple

from bot.engine import SIDE_BETS, Box, CrowdRound, Decision, Hand, Message, Move, Outcome, Phase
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

_OUTCOMES = {
    Outcome.BLACKJACK: Message("✨ blackjack"),
    Outcome.EVEN_MONEY: Message("even money"),
    Outcome.WIN: Message("win"),
    Outcome.PUSH: Message("push"),
    Outcome.LOSE: Message("lose"),
    Outcome.BUST: Message("bust"),
    Outcome.SURRENDER: Message("half back"),
}


class Group(NamedTuple):
    """Those who have chosen alike, and so hold the same cards."""

    path: tuple[Move, ...]
    box: Box
    asked: int | None
    players: list[int]


def draw(scene: Scene) -> Screen:
    table, rules, round = scene.table, scene.table.rules, scene.table.round
    title = Message(
        "Crowd table · bets {least:,} to {most:,}", least=rules.min_bet, most=rules.max_bet
    )
    if isinstance(round, CrowdRound) and (table.in_play or scene.revealed):
        lines = partial(in_play, scene, round)
        stamp = step_stamp(round) if table.in_play else ""
        rows = play_rows(scene, round)
        rows.append(betting.during_play(scene, button(Message("My hand"), scene.id("own"))))
        return Screen(scene.embed(title, Colour.TURN, lines, stamp), rows)
    colour = Colour.FELT if table.is_open else Colour.EVEN
    embed = scene.embed(title, colour, partial(_between, scene))
    return Screen(embed, betting.rows(scene) if table.is_open else [])


def step_stamp(round: CrowdRound) -> str:
    """The number stays outside the template, as `shared.moves_shown` reads it back."""
    return f"{Message('Step')} {round.step.number}"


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
    lines = [scene.dealer_heading(round, faces)]
    if choices := Counter(play.move for play in round.last_choices):
        tally = choices.most_common()
        lines.append(", ".join(_did(move, f"**{_number(n)}**", n) for move, n in tally))
    lines += _hands(scene, round, faces) + _side_bets(round)
    if scene.revealed:
        return [*lines, f"### {Message('The dealer plays…')}"]
    if round.phase is Phase.OFFERS:
        lines.append(f"### {Message('The dealer may have blackjack')}")
    else:
        lines.append(f"### {Message('Choose now')}")
    asked, waiting = len(round.step.asked), list(round.waiting)
    if len(waiting) <= NAMED:
        names = words.listed([scene.name(player) for player in waiting])
        lines.append(Message("Waiting for {names}.", names=names))
    else:
        lines.append(
            Message(
                "{chosen:,} of {asked:,} have chosen.", chosen=asked - len(waiting), asked=asked
            )
        )
    limit = {"seconds": scene.casino.turn_seconds // 2, "time": scene.ends}
    return [*lines, Message("{seconds} s a step: this one until {time}.", **limit)]


def _number(players: int) -> str:
    return Message("{players:,}", players=players)


def _did(move: Move, who: str, count: int) -> Message:
    """The verb agrees with its subject in most languages, though not in English."""
    match move:
        case Move.HIT:
            return Message("{who} hit", "{who} hit", who=who, count=count)
        case Move.STAND:
            return Message("{who} stood", "{who} stood", who=who, count=count)
        case Move.DOUBLE:
            return Message("{who} doubled", "{who} doubled", who=who, count=count)
        case Move.SPLIT:
            return Message("{who} split", "{who} split", who=who, count=count)
        case Move.SURRENDER:
            return Message("{who} surrendered", "{who} surrendered", who=who, count=count)
        case Move.INSURE:
            return Message("{who} insured", "{who} insured", who=who, count=count)
        case Move.EVEN_MONEY:
            return Message("{who} took even money", "{who} took even money", who=who, count=count)
        case Move.DECLINE:
            return Message("{who} declined", "{who} declined", who=who, count=count)


def _hands(scene: Scene, round: CrowdRound, faces: Faces) -> list[str]:
    groups, lines = _groups(round), []
    for path, box, asked, players in groups[:GROUPS_SHOWN]:
        is_everyone = len(groups) == 1 and not path
        who = Message("Everyone") if is_everyone else _who_did(scene, path, players)
        shown = [hand_line(scene, box, hand, faces) for hand in box.hands]
        if asked is not None:
            shown[asked] = f"▶ {shown[asked]}"
        lines += [who, *shown] if box.is_split else [f"{shown[0]} · {who}"]
    if others := sum(len(group.players) for group in groups[GROUPS_SHOWN:]):
        lines.append(
            Message(
                "{count:,} more holds other cards.",
                "{count:,} more hold other cards.",
                count=others,
            )
        )
    return lines


def _who_did(scene: Scene, path: tuple[Move, ...], players: list[int]) -> str:
    count = len(players)
    if count <= NAMED:
        who = words.listed([scene.name(player) for player in players])
    elif path:
        who = _number(count)
    else:
        who = Message("{count:,} player", "{count:,} players", count=count)
    did = [_did(move, "" if at else who, count).strip() for at, move in enumerate(path)]
    return ", ".join(did) or who


def hand_line(scene: Scene, box: Box, hand: Hand, faces: Faces) -> str:
    """With no amounts, which differ within a group."""
    parts = [hands.spread(hand.cards, faces)]
    outcome = hand.outcome if not scene.revealed or hand.outcome in BEFORE_THE_DEALER else None
    if outcome is not Outcome.BLACKJACK:
        parts.append(hands.count(hand.cards, from_split=box.is_split))
    if outcome:
        parts.append(f"**{_OUTCOMES[outcome]}**")
    return " ".join(parts)


def _side_bets(round: CrowdRound) -> list[str]:
    wins = {w.name: w for box in round.step.boxes.values() for w in box.side_bets if w.prize}
    prizes = [(SIDE_BETS[name], wager.prize) for name, wager in wins.items()]
    return [
        Message(
            "✨ {bet}: **{prize}** pays {odds}:1",
            bet=bet.label,
            prize=bet.prizes[won].name,
            odds=bet.prizes[won].pays,
        )
        for bet, won in prizes
    ]


def result(scene: Scene, round: CrowdRound, faces: Faces) -> list[str]:
    return [scene.dealer_heading(round, faces), *_hands(scene, round, faces), *_side_bets(round)]


def _winners(scene: Scene, round: CrowdRound) -> list[str]:
    nets = {box.player: box.net for box in round.boxes.values()}
    is_small = len(nets) <= LISTED
    best = nlargest(LISTED if is_small else WINNERS_SHOWN, nets, key=nets.__getitem__)
    lines = [total(scene, player, nets[player]) for player in best if is_small or nets[player] > 0]
    if is_small:
        return ["", *lines]
    won = sum(net > 0 for net in nets.values())
    return ["", Message("**{won:,} of {players:,} won**", won=won, players=len(nets)), *lines]


def _between(scene: Scene, faces: Faces) -> list[str]:
    table, round = scene.table, scene.table.round
    if isinstance(round, CrowdRound) and not table.refunded:
        lines = result(scene, round, faces) + _winners(scene, round)
    else:
        lines = [Message("Everyone gets the same cards, and all choose at once.")]
    heading, *when = betting.prompt(scene)
    return [*lines, heading, *_bets(scene), *when]


def _bets(scene: Scene) -> list[str]:
    table = scene.table
    if len(table.stacks) <= LISTED:
        return [
            f"{scene.name(player)} · {betting.stack(scene, stack)}"
            + (f" · {Message('ready')}" if table.seat(player).ready else "")
            for player, stack in table.stacks.items()
        ]
    ready = sum(table.seat(player).ready for player in table.stacks)
    staked = sum(table.stakes.values())
    return [
        Message(
            "**{players:,}** players have {staked:chips} down, and {ready:,} are ready.",
            players=len(table.stacks),
            staked=staked,
            ready=ready,
        )
    ]
