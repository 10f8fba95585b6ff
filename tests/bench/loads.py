"""Ways to set players going. Each runs until its window is over and all its answers are in."""

import asyncio
import random
import time
from collections import deque

from tests.bench.window import Window, sleep_until

HUMAN_SECONDS = (2, 6)
RETRY_SECONDS = (0.5, 1.5)
AT_ONCE = 100

chance = random.Random(1)


async def seat(actors, is_seated=lambda actor: actor.message):
    """Give everyone a wallet and a message, a few at a time."""
    waiting, window = iter(actors), Window()

    async def usher():
        for actor in waiting:
            failures = 0
            while not is_seated(actor):
                failures += not await actor.step(window)
                if failures > 5:
                    raise RuntimeError(f"a player could not sit down: {window.figures()}")

    await asyncio.gather(*[usher() for _ in range(AT_ONCE)])
    return actors


async def flat_out(actors, window):
    """A closed loop: press again as soon as the answer shows, or in a moment if turned away."""

    async def play(actor):
        await asyncio.sleep(chance.uniform(0, window.lead_in * 0.8))
        while not window.is_over or actor.is_mid_round:
            if not await actor.step(window):
                await asyncio.sleep(chance.uniform(*RETRY_SECONDS))

    await asyncio.gather(*map(play, actors))


async def human(actors, window):
    async def play(actor):
        due = time.perf_counter() + chance.uniform(0, sum(HUMAN_SECONDS) / 2)
        while due < window.end:
            await sleep_until(due)
            await actor.step(window, due)
            due = max(due + chance.uniform(*HUMAN_SECONDS), time.perf_counter())

    await asyncio.gather(*map(play, actors))


async def at_rate(actors, rate, window):
    """An open loop: presses come at random, `rate` a second, however slow the answers are.

    Each is by whoever has been idle longest. With nobody idle, someone presses a second time.
    """
    idle = deque(actors)

    async def play(due):
        if not idle:
            await chance.choice(actors).step(window, due)
            return
        actor = idle.popleft()
        await actor.step(window, due)
        idle.append(actor)

    due = time.perf_counter()
    async with asyncio.TaskGroup() as presses:
        while (due := due + chance.expovariate(rate)) < window.end:
            await sleep_until(due)
            presses.create_task(play(due))


async def beside(load, other, window):
    """Run another load too, and count it apart. Returns its window."""
    apart = Window(window.end - window.start, window.lead_in)
    await asyncio.gather(load(window), other(apart))
    return apart
