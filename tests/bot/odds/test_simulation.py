import statistics

import pytest

from bot.casino.books import rules_of
from bot.cli import simulation
from bot.cli.simulation import play_rounds, simulate
from bot.engine import CHIP
from bot.odds import house_edge

RULES = rules_of("classic", {"min_bet": 5})


def test_batches_on_several_cores_give_the_mean_and_error_of_the_single_rounds(monkeypatch):
    monkeypatch.setattr(simulation, "BATCH", 20)
    losses = [-play_rounds(RULES, 7, range(n, n + 1)).net / (5 * CHIP) for n in range(50)]
    done = []
    estimate = simulate(RULES, 50, 7, done.append, workers=2)
    assert estimate == pytest.approx((statistics.mean(losses), statistics.stdev(losses) / 50**0.5))
    assert done == [20, 20, 10]


def test_another_seed_deals_other_rounds():
    assert play_rounds(RULES, 1, range(200)) != play_rounds(RULES, 2, range(200))


def test_the_coach_loses_about_the_house_edge():
    rules = rules_of("classic", {"surrender": "early", "split_aces": "free"})
    rounds, net, squares = play_rounds(rules, 1, range(6000))
    assert -net == pytest.approx(house_edge(rules) * rounds * CHIP, abs=3 * squares**0.5)
