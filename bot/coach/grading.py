"""Play a settled round again, and weigh each decision against the best one."""

import logging
from collections import defaultdict
from collections.abc import Sequence

from bot import odds
from bot.engine import Decision, Move, Play, Refusal, total
from bot.engine.cards import POINTS
from bot.rounds.record import Note, Record
from bot.store import Statement, codec, grades
from bot.store.driver import Row
from bot.store.grades import Grade
from bot.store.habits import Lapse, Misplay
from bot.store.rounds import Mistake

log = logging.getLogger(__name__)

TIE = 1e-9


def grade_all(rounds: Sequence[Row]) -> list[Statement]:
    records = [codec.decode_round(*row) for row in rounds]
    graded: list[Grade] = []
    for record in records:
        try:
            graded += grade(record)
        except (Refusal, ArithmeticError, LookupError):  # one odd round must not hold up the rest
            log.exception("Could not grade server=%d round=%d", record.guild, record.id)
    return grades.keep([record.id for record in records], graded)


def grade(record: Record) -> list[Grade]:
    by_player = {
        player: Grade(
            record.id, record.guild, record.season, record.at, player, defaultdict(int), []
        )
        for player, _ in record.bets.values()
    }
    edge = odds.house_edge(record.rules)
    for box in record.boxes.values():
        sums = by_player[box.player].sums
        sums["edge_cost"] += edge * box.bet
        for wager in box.side_bets:
            sums["edge_cost"] += odds.side_bet_edge(wager.name, record.rules.decks) * wager.stake

    replayed = record.dealt_again()
    for place, (play, funds, note) in enumerate(record.moves):
        decision = replayed.decision(play.box, funds)
        replayed.play(*play)
        if len(decision.moves) == 1 or Note.CLOSED in note:
            continue
        theirs = by_player[record.boxes[play.box].player]
        sums, mistakes = theirs.sums, theirs.mistakes
        best, shortfall = _weigh(decision, play)
        is_correct, is_unhinted = shortfall < TIE, not note  # nor is a timeout skill
        sums["decisions"] += 1
        sums["correct"] += is_correct
        sums["unhinted"] += is_unhinted
        sums["unhinted_correct"] += is_unhinted and is_correct
        if not is_correct:
            cost = round(shortfall * decision.bet, 4)
            sums["mistake_cost"] += cost
            habit = Lapse.TIMEOUT if Note.TIMED_OUT in note else _habit(decision, play, best)
            mistakes.append((Mistake(place, best, cost), habit))
    return list(by_player.values())


def _weigh(decision: Decision, play: Play) -> tuple[Move, float]:
    """The best move, and how much less than it the play was worth, per chip bet."""
    values = odds.move_values(decision)
    best, made = max(values, key=values.__getitem__), values[play.move]
    if play.move is Move.INSURE:  # it may have been for less than the most
        made = values[Move.DECLINE] + odds.insurance_value(decision) * play.insurance / decision.bet
    return best, values[best] - made


def _habit(decision: Decision, play: Play, best: Move) -> str:
    if play.move is Move.INSURE:
        return Lapse.INSURANCE
    if play.move is Move.EVEN_MONEY:
        return Lapse.EVEN_MONEY
    points, soft = total(decision.cards)
    kind = "soft" if soft else "hard"
    if Move.SPLIT in (play.move, best):
        kind, points = "pair", POINTS[decision.cards[0][0]]
    return Misplay(play.move, kind, points, POINTS[decision.up[0]], best).code
