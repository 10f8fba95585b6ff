"""Play a settled round again, and weigh each decision against the chart's move."""

import logging
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from bot import odds
from bot.db import Row, Statement
from bot.engine import Card, Decision, Move, Play, Rules, total
from bot.engine.cards import POINTS
from bot.odds.edge import essentials
from bot.rounds import codec
from bot.rounds.record import Note, Record
from bot.rounds.store import Mistake
from cogs.coach import store as grades
from cogs.coach.advice import TIE, for_any_bet
from cogs.coach.habits import Lapse, Misplay
from cogs.coach.seen import cards_seen, is_counted
from cogs.coach.store import Grade
from cogs.progress.rules import badge_for

log = logging.getLogger(__name__)

GAMES_A_BATCH = 2
"""The odds of new rules take a second or so, for which a hint would have to wait."""
COUNTED_A_BATCH = 40
"""Nor should it wait for many mistakes on lasting shoes, each of which needs odds of its own."""

_move_values = lru_cache(maxsize=2048)(odds.move_values)


def grade_all(
    rounds: Sequence[Row], zones: Mapping[int, str] | None = None
) -> tuple[list[Statement], int]:
    """Grade a batch. Return what to store, and how many rounds were put off to the next."""
    graded: list[Grade] = []
    done: list[int] = []
    games: set[Rules] = set()
    counted = 0
    for row in rounds:
        if counted >= COUNTED_A_BATCH:
            break
        id, guild, *_ = row
        try:
            record = codec.decode_round(*row)
            game = essentials(record.rules)
            if game not in games and len(games) == GAMES_A_BATCH:
                continue
            games.add(game)
            found = grade(record)
            graded += found
            if is_counted(record.deal):
                counted += sum(len(each.mistakes) for each in found)
        except Exception:  # one odd round must not hold up the rest
            log.exception("Could not grade server=%d round=%d", guild, id)
        done.append(id)
    return grades.keep(done, graded, zones), len(rounds) - len(done)


def grade(record: Record) -> list[Grade]:
    facts = record.id, record.guild, record.season, record.at
    by_player = {p: Grade(*facts, p, defaultdict(int), []) for p, _ in record.bets.values()}
    edge = odds.house_edge(record.rules)
    for box in record.boxes.values():
        sums = by_player[box.player].sums
        sums["edge_cost"] += edge * box.bet
        for wager in box.side_bets:
            sums["edge_cost"] += odds.side_bet_edge(wager.name, record.rules.decks) * wager.stake

    replayed = record.dealt_again()
    chart_move = cache(odds.chart_move)  # a crowd faces each decision many times over
    moves_made: Counter[int] = Counter()
    for place, (play, funds, note) in enumerate(record.moves):
        decision = replayed.decision(play.box, funds)
        chart = chart_move(decision)
        seen = cards_seen(record.deal, replayed, decision) if play.move is not chart else ()
        replayed.play(*play)
        if record.is_crowd:  # each player's history holds only their own moves
            place = moves_made[play.box]
            moves_made[play.box] += 1
        if len(decision.moves) == 1 or Note.CLOSED in note:
            continue
        theirs = by_player[record.boxes[play.box].player]
        sums, mistakes = theirs.sums, theirs.mistakes
        shortfall, fine_point = _weigh(decision, play, chart)
        if seen and shortfall >= TIE:
            shortfall, fine_point = _weigh(decision, play, chart, seen)
        sums["edge_cost"] += fine_point * decision.bet  # it is neither a mistake nor luck
        is_correct, is_unhinted = shortfall < TIE, not note  # nor is a timeout skill
        sums["decisions"] += 1
        sums["correct"] += is_correct
        sums["unhinted"] += is_unhinted
        sums["unhinted_correct"] += is_unhinted and is_correct
        if is_unhinted and is_correct and (badge := badge_for(decision, play.move)):
            sums[badge] += 1
        if not is_correct:
            cost = round(shortfall * decision.bet, 4)
            sums["mistake_cost"] += cost
            habit = Lapse.TIMEOUT if Note.TIMED_OUT in note else _habit(decision, play, chart)
            mistakes.append((Mistake(place, chart, cost), habit))
    return list(by_player.values())


def _weigh(
    decision: Decision, play: Play, chart: Move, seen: tuple[Card, ...] = ()
) -> tuple[float, float]:
    """Find how far a play falls short of the chart, and the chart of perfect play, per chip."""
    if_affordable = _move_values(for_any_bet(decision), seen)
    values = {move: if_affordable[move] for move in decision.moves}

    def insured_for(premium: int) -> float:
        return values[Move.DECLINE] + odds.insurance_value(decision, seen) * premium / decision.bet

    if Move.INSURE in values:
        values[Move.INSURE] = insured_for(decision.most_insurance)
    made = insured_for(play.insurance) if play.move is Move.INSURE else values[play.move]
    par = max(values[chart], made)
    return par - made, max(values.values()) - par


def _habit(decision: Decision, play: Play, chart: Move) -> str:
    if play.move is Move.INSURE:
        return Lapse.INSURANCE
    if play.move is Move.EVEN_MONEY:
        return Lapse.EVEN_MONEY
    points, soft = total(decision.cards)
    kind = "soft" if soft else "hard"
    if Move.SPLIT in (play.move, chart):
        kind, points = "pair", POINTS[decision.cards[0][0]]
    return Misplay(play.move, kind, points, POINTS[decision.up[0]], chart).code
