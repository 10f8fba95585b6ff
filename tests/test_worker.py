import os

import pytest

from bot.runtime.worker import Worker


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
