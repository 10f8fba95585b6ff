"""What one player at a shared table is told in private: their bet, choice, hand and chips."""

from bot.chat.screen import Screen, joined
from bot.chat.table.scene import Scene, label
from bot.engine import CrowdRound, Message, Text
from bot.rounds.record import Note
from bot.text import words
from cogs.blackjack.views import betting, crowd, seats

_NO_BET = Message("You have no bet here.")


def of_bet(chips: str, box: int, *, is_held: bool) -> Message:
    return _bet(Message("{chips} on box {box}", chips=chips, box=box), is_held=is_held)


def _bet(bet: Text, *, is_held: bool, is_ready: bool = False) -> Message:
    if is_held or is_ready:
        return Message("Your bet for the next round: {bet}", bet=bet)
    return Message("Your bet: {bet}. Press **Deal** when ready.", bet=bet)


def more(scene: Scene, player: int, note: Text | None = None) -> Screen:
    """Draw the private panel behind More: the player's bets, and the buttons seldom wanted."""
    table = scene.table
    lines: list[Text] = [note] if note else []
    for box in table.boxes_of(player):
        bet = betting.stack(table.stacks[box])
        where = bet if table.mode.is_crowd else Message("{chips} on box {box}", chips=bet, box=box)
        lines.append(_bet(where, is_held=bool(table.in_play), is_ready=table.seat(player).ready))
    if (
        (picked := table.seat(player).box)
        and picked not in table.stacks
        and not table.mode.is_crowd
    ):
        lines.append(Message("Your {currency} will go on box {box}.", box=picked))
    rows = betting.more_rows(scene)
    return Screen(text=joined(lines) or (None if table.in_play else _NO_BET), rows=rows)


def draw(scene: Scene, player: int) -> Screen:
    table, round = scene.table, scene.table.round
    lines: list[Text] = []
    if isinstance(round, CrowdRound) and player in round.boxes and not table.refunded:
        lines += of_round(scene, round, player)
    if stack := table.stacks.get(player):
        is_ready = table.seat(player).ready
        lines.append(_bet(betting.stack(stack), is_held=bool(table.in_play), is_ready=is_ready))
    elif table.seat(player).held_by:
        lines.append(f"⚠️ {betting.NOT_PLACED}")
    return Screen(text=joined(lines) or _NO_BET)


def of_round(scene: Scene, round: CrowdRound, player: int) -> list[Text]:
    box = round.step.boxes[player]
    hand = crowd.hand_line(scene, box, round.step.asked.get(player), scene.faces)
    stake = Message("bet {stake:chips}", stake=box.bet)
    lines: list[Text] = [joined([hand, stake, *seats.asides(scene, round, box)], " · ")]
    if scene.table.in_play or scene.revealed:
        return [*lines, *_choice(scene, round, player)]
    net = Message("That round: **{net:signed}**.", net=box.net)
    if scene.table.mode.has_own_purse:  # its receipt goes on to give the stack
        return [*lines, net]
    balance = words.chips(scene.casino, scene.players[player].worth)  # with their next bet
    return [*lines, *scene.reset_note, f"{net} {Message('You have {balance}.', balance=balance)}"]


def _choice(scene: Scene, round: CrowdRound, player: int) -> list[Text]:
    lines: list[Text] = []
    if made := scene.last_move:
        move = label(made.play.move)
        lines.append(
            Message("Time ran out, so the table chose **{move}**.", move=move)
            if Note.TIMED_OUT in made.note
            else Message("You chose **{move}**.", move=move)
        )
    if player in round.waiting:
        lines.append(Message("Choose your move on the table."))
    return lines
