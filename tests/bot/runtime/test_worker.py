import asyncio
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest

from bot.runtime.worker import Overdue, Worker
from tests.support.windows import posix_only


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.stop()


async def test_a_worker_that_was_killed_is_replaced(worker):
    first = await worker.run(os.getpid)
    os.kill(first, 9)
    assert await worker.run(os.getpid) not in (first, os.getpid())


async def test_a_long_job_gets_a_process_of_its_own(worker):
    resident = await worker.run(os.getpid)
    assert await worker.run_aside(os.getpid) not in (resident, os.getpid())
    assert await worker.run(os.getpid) == resident


@posix_only
async def test_a_stuck_worker_is_replaced_and_says_so(worker):
    first = await worker.run(os.getpid)
    os.kill(first, signal.SIGSTOP)
    with patch.object(worker, "_seconds", 0.1), pytest.raises(Overdue, match="Try again"):
        await worker.run(os.getpid)
    assert worker.is_stuck
    assert await worker.run(os.getpid) != first
    assert not worker.is_stuck


async def test_one_unhurried_job_at_most_is_ahead_of_a_hint():
    worker, done = Worker(ThreadPoolExecutor), []
    grading = [worker.run_unhurried(done.append, "grade") for _ in range(3)]
    await asyncio.gather(*grading, worker.run(done.append, "hint"))
    worker.stop()
    assert done == ["grade", "hint", "grade", "grade"]
