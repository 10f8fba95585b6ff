import asyncio
import threading
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from bot.casino.books import rules_of
from bot.engine import Refusal
from bot.runtime.background import Background
from cogs.counting import analyses, jobs, store
from cogs.counting.analyses import Analyses
from tests.cogs.counting.support import FIGURES

RULES = [rules_of("classic", {"decks": decks}) for decks in range(1, 9)]


@pytest.fixture
async def bot(db, worker, monkeypatch):
    """A bot whose analyses take two quick steps, which wait while `go` is clear."""
    bot = SimpleNamespace(db=db, worker=worker, background=Background(), now=lambda: 0)
    bot.steps, bot.go = [], threading.Event()
    bot.go.set()

    def work_out(rules, count):
        bot.go.wait()
        bot.steps.append(count)

    monkeypatch.setattr(jobs, "steps", lambda: (0, 1))
    monkeypatch.setattr(jobs, "work_out", work_out)
    monkeypatch.setattr(jobs, "sum_up", lambda rules, parts: FIGURES)
    yield bot
    bot.go.set()
    await bot.background.stop()


async def unseen(screen):
    pass


async def waiting(service, rules, user):
    """Ask, and return the asking task once it has shown its progress."""
    shown = asyncio.Queue()
    task = asyncio.create_task(service.get(rules, user, shown.put))
    assert "▱" in (await shown.get()).text
    return task


async def test_askers_share_the_work_and_no_hint_waits_for_it(bot):
    service = Analyses(bot)
    bot.go.clear()
    leaver, *stayers = [await waiting(service, RULES[0], user) for user in range(3)]
    assert await bot.worker.run(str, "hint") == "hint"
    leaver.cancel()
    bot.go.set()
    assert await asyncio.gather(*stayers) == [FIGURES, FIGURES]
    assert bot.steps == [0, 1]


async def test_an_analysis_outlasts_a_restart_and_serves_any_limits(bot):
    await Analyses(bot).get(RULES[0], 1, unseen)
    assert await Analyses(bot).get(RULES[0].with_options({"max_bet": 777}), 1, None) == FIGURES
    assert bot.steps == [0, 1]


async def test_one_person_gets_only_so_many_new_rules_an_hour(bot):
    service = Analyses(bot)
    for rules in RULES[: analyses.EACH_HOUR]:
        await service.get(rules, 1, unseen)
    with pytest.raises(Refusal, match="many new rules"):
        await service.get(RULES[-1], 1, unseen)
    assert await service.get(RULES[0], 1, unseen)
    assert await service.get(RULES[-2], 2, unseen)
    bot.now = lambda: analyses.HOUR
    assert await service.get(RULES[-1], 1, unseen)


async def test_the_queue_is_short(bot):
    service = Analyses(bot)
    bot.go.clear()
    queue = [await waiting(service, RULES[n], n) for n in range(analyses.LONGEST_QUEUE)]
    with pytest.raises(Refusal, match="other rules"):
        await service.get(RULES[-1], 9, unseen)
    bot.go.set()
    await asyncio.gather(*queue)
    assert await service.get(RULES[-1], 9, unseen)


async def test_work_that_failed_can_be_asked_for_again(bot, caplog):
    service = Analyses(bot)
    with patch.object(jobs, "steps", lambda: 1 / 0), pytest.raises(ZeroDivisionError):
        await service.get(RULES[0], 1, unseen)
    caplog.clear()
    assert await service.get(RULES[0], 1, unseen) == FIGURES


@pytest.mark.usefixtures("either_database")
async def test_the_oldest_analysis_makes_room(db, monkeypatch):
    monkeypatch.setattr(store, "KEPT", 2)
    for now, rules in enumerate(RULES[:3]):
        await store.keep(db, rules, FIGURES, now)
    kept = [await store.find(db, rules) for rules in RULES[:3]]
    assert kept == [None, FIGURES, FIGURES]
