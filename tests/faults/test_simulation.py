import pytest

from tests.faults.plants import PLANTS
from tests.faults.simulation import simulate


def test_every_promise_holds_through_faults_and_restarts(either_database):
    broken, counts, reasons = simulate(either_database, seed=4, steps=600)
    assert broken == {}
    assert counts["rounds"] > 25
    assert counts["faults"] > 25
    assert all(counts[met] for met in ("crashes", "crowd rounds", "private rounds", "held bets"))
    assert counts["tournaments finished"]
    assert {"win", "loss", "double", "buy-in", "prize"} <= reasons.keys()


def test_a_seed_gives_the_same_run_every_time(tmp_path):
    first, second = (simulate(str(tmp_path / name), seed=2, steps=100) for name in "ab")
    assert first == second


@pytest.mark.parametrize(("plant", "promise", "first"), PLANTS.values(), ids=PLANTS)
def test_a_planted_bug_is_found(tmp_path, monkeypatch, plant, promise, first):
    """Runs are tried in turn, so that no change to the bot's timing can hide a bug by luck."""
    plant(monkeypatch.setattr)
    seeds = range(first, first + 30)
    runs = (simulate(str(tmp_path / f"{seed}.db"), seed, 100, servers=1) for seed in seeds)
    assert any(promise in run.broken for run in runs)
