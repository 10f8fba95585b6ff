from functools import partial

import pytest

from tests.faults.plants import PLANTS
from tests.faults.simulation import simulate

USUAL_PLANTS = ("paying twice", "showing before storing", "showing the hole card")


def test_every_promise_holds_through_faults_and_restarts(database):
    broken, counts, reasons = simulate(database, seed=4, steps=600)
    assert broken == {}
    assert counts["rounds"] > 25
    assert counts["faults"] > 25
    assert counts["posts"] > 10
    assert all(counts[met] for met in ("crashes", "crowd rounds", "private rounds", "held bets"))
    assert counts["duels finished"] + counts["house duels finished"] > 1
    assert {"win", "loss", "buy-in", "prize"} <= reasons.keys()


def test_every_promise_holds_on_postgresql_too(postgres_database):
    broken, counts, _ = simulate(postgres_database, seed=4, steps=150)
    assert broken == {}
    assert counts["rounds"] > 5


def test_a_seed_gives_the_same_run_every_time(tmp_path):
    first, second = (simulate(str(tmp_path / name), seed=2, steps=100) for name in "ab")
    assert first == second


@pytest.mark.parametrize(
    ("plant", "promise", "often"),
    [
        pytest.param(*plant, id=name, marks=() if name in USUAL_PLANTS else pytest.mark.soak)
        for name, plant in PLANTS.items()
    ],
)
def test_a_planted_bug_is_found(tmp_path, monkeypatch, plant, promise, often):
    """Runs are tried in turn, so that no change to the bot's timing can hide a bug by luck."""
    plant(monkeypatch.setattr)
    run = partial(simulate, steps=150, servers=1, until=promise, often=often)
    runs = (run(str(tmp_path / f"{seed}.db"), seed) for seed in range(1, 31))
    assert any(promise in run.broken for run in runs)
