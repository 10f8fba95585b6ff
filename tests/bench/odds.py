"""How long the odds take, against a brute force in the same run."""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from bot.casino.books import rules_of
from bot.odds import chart, house_edge, move_values
from tests.bench import report
from tests.bot.odds.brute_force import BruteForce
from tests.bot.odds.cases import decision

RUNS = 5
WARM_CALLS = 10_000
# The dealer has the most ways to draw when hitting soft 17, and free aces make the most hands.
HARDEST = {"decks": 8, "dealer_hits_soft_17": True, "split_aces": "free"}


def brute_force():
    BruteForce(8, True, 1).hit((2, 10))


def hint(cards, up):
    return partial(move_values, decision(cards, up, **HARDEST))


def seconds(work, calls):
    if calls > 1:
        work()
    start = time.process_time()
    for _ in range(calls):
        work()
    return (time.process_time() - start) / calls


def measure(work, calls=1):
    """The median processor time, each run in a new process that has only done its imports."""
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        return statistics.median(pool.map(seconds, [work] * RUNS, [calls] * RUNS))


async def run(options):
    rules = rules_of("classic", HARDEST)
    baseline = measure(brute_force)
    times = {"brute force, hit T 2 against A": baseline}
    for name, work, calls in [
        ("cold hint, T 6 against T", hint("T6", "T"), 1),
        ("cold hint, 2 2 against A", hint("22", "A"), 1),
        ("cold hint, A A against A", hint("AA", "A"), 1),
        ("cold hint, A A against 2", hint("AA", "2"), 1),
        ("cold house edge", partial(house_edge, rules), 1),
        ("cold chart", partial(chart, rules), 1),
        ("warm hint, 2 2 against A", hint("22", "A"), WARM_CALLS),
    ]:
        times[name] = measure(work, calls)
    rows = [
        {"Work": name, "CPU ms": f"{taken * 1000:.3f}", "× brute force": f"{taken / baseline:.5f}"}
        for name, taken in times.items()
    ]
    report.table("Odds", rows)
