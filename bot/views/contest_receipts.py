"""What one entrant is told in private: their hand, their secret bet and their place."""

from bot.casino.contests import LEAST_BET, Contest, State
from bot.engine import CrowdRound, Message
from bot.tables import contests
from bot.views import receipts, standings, words
from bot.views.scene import Scene
from bot.views.screen import Screen


def draw(scene: Scene, player: int) -> Screen:
    contest = scene.table.contest
    assert contest
    return Screen(text="\n".join(_lines(scene, contest, player)))


def _lines(scene: Scene, contest: Contest, player: int) -> list[str]:
    table, round = scene.table, scene.table.round
    if contest.state is State.CALLED_OFF:
        return [Message("It was called off.")]
    if not table.seat(player).is_entrant:
        return [Message("You are not playing in this one.")]
    if contest.state is State.LOBBY:
        return [Message("You have joined. It starts {at:date}.", at=contest.terms.starts_at)]
    lines: list[str] = []
    if isinstance(round, CrowdRound) and player in round.boxes:
        lines += receipts.of_round(scene, round, player)
    if not scene.revealed:
        lines += standings.own_place(contests.standings(table, scene.players), player)
    if contest.is_over and (prize := contests.prizes(table, scene.players).get(player)):
        lines.append(Message("You win {prize}.", prize=words.chips(scene.casino, prize)))
    return lines + _next_bet(scene, player)


def _next_bet(scene: Scene, player: int) -> list[str]:
    table, seat = scene.table, scene.table.seat(player)
    if not table.is_open or table.is_decided or not seat.is_contending:
        return []
    stack = table.stacks.get(player)
    if stack and (table.in_play or seat.ready):
        return [Message("Your next bet is **{bet:chips}**.", bet=stack.amount)]
    if stack:
        return [
            Message("Your bet is **{bet:chips}**. Press **Deal** when ready.", bet=stack.amount)
        ]
    if table.in_play or scene.revealed:
        return []
    return [Message("Bet on the table, or press **Deal** to play {least:chips}.", least=LEAST_BET)]
