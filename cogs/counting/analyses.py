"""Gives the counting analysis for a set of rules, and has it worked out if it is new."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.chat.screen import Screen
from bot.client import Holecard
from bot.engine import Refusal, Rules
from bot.engine.counting import key
from cogs.counting import jobs, store, views
from cogs.counting.figures import Figures

LONGEST_QUEUE = 4
EACH_HOUR = 6
"""How many new sets of rules one person may have worked out."""
HOUR = 3600
PROGRESS_SECONDS = 2


@dataclass
class _Progress:
    share: float = 0


class Analyses:
    def __init__(self, bot: Holecard) -> None:
        self._bot = bot
        self._under_way: dict[Rules, tuple[asyncio.Task[Figures], _Progress]] = {}
        self._started: list[tuple[int, float]] = []
        """Who started each of the last hour's, and when."""
        self._turn = asyncio.Lock()  # so that an import of balances waits for one at most

    async def get(
        self, rules: Rules, user: int, show: Callable[[Screen], Awaitable[object]]
    ) -> Figures:
        """Find the figures, or `show` progress until they are ready. Askers share the work."""
        rules = key(rules)
        if figures := await store.find(self._bot.db, rules):
            return figures
        if rules not in self._under_way:
            self._start(rules, user)
        work, progress = self._under_way[rules]
        shown = None
        while not work.done():
            if shown != progress.share:
                shown = progress.share
                await show(views.progress(shown))
            await asyncio.wait([work], timeout=PROGRESS_SECONDS)
        return work.result()

    def _start(self, rules: Rules, user: int) -> None:
        now = self._bot.now()
        self._started = [(who, at) for who, at in self._started if at > now - HOUR]
        own = [at for who, at in self._started if who == user]
        if len(own) >= EACH_HOUR:
            raise Refusal(
                "You have tried many new rules. Try these {when:from_now}.", when=own[0] + HOUR
            )
        progress = _Progress()
        has_room = len(self._under_way) < LONGEST_QUEUE
        work = self._bot.background.start(self._work_out(rules, progress)) if has_room else None
        if work is None:
            raise Refusal("I am working out other rules. Try again in a minute.")
        self._started.append((user, now))
        self._under_way[rules] = work, progress
        work.add_done_callback(lambda _: self._under_way.pop(rules))

    async def _work_out(self, rules: Rules, progress: _Progress) -> Figures:
        async with self._turn, self._bot.worker.aside() as worker:
            steps, parts = await worker.run(jobs.steps), []
            for step in steps:
                parts.append(await worker.run(jobs.work_out, rules, step))
                progress.share = len(parts) / len(steps)
            figures = await worker.run(jobs.sum_up, rules, parts)
        await store.keep(self._bot.db, rules, figures, self._bot.now())
        return figures
