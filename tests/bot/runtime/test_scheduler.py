import asyncio

from bot.runtime.scheduler import Scheduler


async def test_a_job_that_fails_or_hangs_stops_no_other(caplog):
    scheduler, runs = Scheduler(lambda: 7.0), []

    async def hang(now):
        await asyncio.sleep(3600)

    async def fail(now):
        raise ValueError

    async def note(now):
        runs.append(now)

    async def spin():
        for _ in range(3):
            await asyncio.sleep(0)

    for job in (hang, fail, note):
        scheduler.every(0, job)
    await spin()
    assert runs == []
    scheduler.start()
    await spin()
    await scheduler.stop()
    await spin()
    assert runs == [7.0] * 3
    assert caplog.text.count("fail failed") == 3
    caplog.clear()
