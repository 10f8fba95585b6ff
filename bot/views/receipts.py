"""What one player at a crowd table is told in private: their choice, their hand and their chips."""

from bot.engine import CrowdRound, Message
from bot.rounds.record import Note
from bot.views import betting, crowd, hands, words
from bot.views.scene import Scene, label
from bot.views.screen import Screen


def draw(scene: Scene, player: int) -> Screen:
    table, round = scene.table, scene.table.round
    lines = []
    if isinstance(round, CrowdRound) and player in round.boxes and not table.refunded:
        lines += of_round(scene, round, player)
    if stack := table.stacks.get(player):
        bet = betting.stack(scene, stack)
        if table.in_play:
            lines.append(Message("Your bet for the next round: {bet}", bet=bet))
        elif table.seat(player).ready:
            lines.append(Message("Your bet: {bet} · ready", bet=bet))
        else:
            lines.append(Message("Your bet: {bet}. Press **Deal** when you are ready.", bet=bet))
    elif table.seat(player).held_by:
        lines.append(Message("⚠️ Your held bet could not be placed. Bet again."))
    return Screen(text="\n".join(lines) or Message("You have no bet on this table."))


def of_round(scene: Scene, round: CrowdRound, player: int) -> list[str]:
    box = round.step.boxes[player]
    shown = [crowd.hand_line(scene, box, hand, scene.faces) for hand in box.hands]
    if (asked := round.step.asked.get(player)) is not None and box.is_split:
        shown[asked] = f"▶ {shown[asked]}"
    is_hidden = scene.revealed == 1 and box.insurance_net > 0
    asides = hands.asides(box._replace(insurance_net=0) if is_hidden else box)
    lines = [Message("Your hand, with {stake:chips} staked:", stake=box.stake), *shown, *asides]
    if scene.table.in_play or scene.revealed:
        return [*lines, *_choice(scene, round, player)]
    if scene.table.contest:  # its receipt goes on to give the stack
        return [*lines, Message("That round: **{net:signed}**.", net=box.net)]
    balance = words.chips(scene.casino, scene.players[player].balance)
    return [
        *lines,
        Message("That round: **{net:signed}**. You have {balance}.", net=box.net, balance=balance),
    ]


def _choice(scene: Scene, round: CrowdRound, player: int) -> list[str]:
    recent = reversed(scene.table.moves[round.step_before.plays :])
    made = next((made for made in recent if made.play.box == player), None)
    lines: list[str] = []
    if made and Note.TIMED_OUT in made.note:
        lines.append(
            Message(
                "Time ran out, so the table chose **{move}** for you.", move=label(made.play.move)
            )
        )
    elif made:
        lines.append(Message("You chose **{move}**.", move=label(made.play.move)))
    if player in round.waiting:
        lines.append(
            Message("Press your move for step {step} on the table.", step=round.step.number)
        )
    return lines
