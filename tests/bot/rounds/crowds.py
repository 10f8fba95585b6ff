"""Seeded crowd rounds, played at random."""

from random import Random

from bot.casino.books import rules_of
from bot.engine import CHIP, Bet, CrowdRound, Shoe
from bot.rounds.record import Deal, Made, Note, Record

RULES = rules_of("classic")


def shoe_dealing(ranks, salt):
    """A real shoe whose first cards have these ranks."""
    for attempt in range(10**6):
        shoe = Shoe(attempt.to_bytes(32), salt, RULES.decks)
        if all(shoe[place][0] == rank for place, rank in enumerate(ranks)):
            return shoe
    raise AssertionError(ranks)


def crowd_record(players, shoe, *, id=1, guild=1, channel=2, at=0, choose=None):
    random = Random(id)
    bets = {player: Bet(player, random.randint(5, 100) * CHIP) for player in players}
    side_bets = {player: {"pairs": CHIP} for player in players[::3]}
    round, moves = CrowdRound(RULES, bets, shoe, side_bets=side_bets), []
    while round.waiting:
        for box in random.sample(list(round.waiting), len(round.waiting)):
            funds = random.choice([CHIP, bets[box].amount, bets[box].amount])
            decision = round.decision(box, funds)
            move, note = choose(decision) if choose else (random.choice(decision.moves), Note(0))
            round.play(box, move, funds=funds)
            moves.append(Made(round.plays[-1], funds, note))
    played = (round.boxes, round.dealer, tuple(moves))
    return Record(id, guild, 1, at, channel, RULES, Deal(shoe, 0, True), *played, is_crowd=True)
