"""Whether ten duels are enough for the rating to put the house's three strengths in order."""

import statistics
from itertools import combinations, count, pairwise

from cogs.duel.review.choices import Choice, Story
from cogs.duel.review.rating import PROVISIONAL_DUELS, Rating
from cogs.duel.review.verdicts import judge
from cogs.duel.strengths import POLICIES, Strength
from tests.bench import report
from tests.bench.duel import play_duel

TRIALS = 80


def rated(seeds):
    """Rate three newcomers, one of each strength, who play each other. All count as people."""
    ratings = dict.fromkeys(Strength, Rating())
    for pair in [*combinations(Strength, 2)] * (PROVISIONAL_DUELS // 2):
        score, choices = play_duel(*(POLICIES[strength] for strength in pair), next(seeds))
        story = Story({0: score, 1: 1 - score}, [Choice(*choice) for choice in choices])
        for player, (_, effort) in judge(story).items():
            ratings[pair[player]] = ratings[pair[player]].after(effort)
    return [rating.points for rating in ratings.values()]


async def run(options):
    seeds = count()
    found = [rated(seeds) for _ in range(TRIALS)]
    in_order = sum(all(low < high for low, high in pairwise(trial)) for trial in found)
    rows = [
        {
            "Strength": strength.name.lower(),
            "Lowest": min(points),
            "Median": round(statistics.median(points)),
            "Highest": max(points),
        }
        for strength, points in zip(Strength, zip(*found, strict=True), strict=True)
    ]
    note = f"In the right order in {in_order} of {TRIALS} trials. The aim is 19 in 20."
    report.table("Ratings after ten duels", rows, note)
