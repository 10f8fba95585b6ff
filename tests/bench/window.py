"""A stretch of time, and what became of the interactions sent in it."""

import asyncio
import math
import time

from tests.loopback import Unanswered
from tests.loopback.interactions import DEFER, THINK


class Window:
    """Opens after a lead-in. Latencies run until the player sees the outcome, not to a deferral."""

    def __init__(self, seconds=math.inf, lead_in=0):
        self.lead_in, self.start = lead_in, time.perf_counter() + lead_in
        self.end = self.start + seconds
        self.latencies = {"served": [], "busy": [], "refused": [], "missed": []}
        self.served = 0
        """Those answered before it closed, whenever they were sent."""
        self.ever_served = 0

    @property
    def is_over(self):
        return time.perf_counter() >= self.end

    async def watch(self, interaction, is_shown=None, due=None):
        """Whether it was served. `due` is when it should have been sent, if the driver lags."""
        sent = due or time.perf_counter()
        try:
            outcome = await _outcome(interaction, is_shown)
        except (Unanswered, TimeoutError):
            outcome = "missed"
        now = time.perf_counter()
        if self.start <= sent < self.end:
            self.latencies[outcome].append(now - sent)
        self.served += outcome == "served" and self.start <= now < self.end
        self.ever_served += outcome == "served"
        return outcome == "served"

    def figures(self):
        served = self.latencies["served"]
        return {outcome: len(times) for outcome, times in self.latencies.items()} | {
            "sent": sum(map(len, self.latencies.values())),
            "rate": self.served / (self.end - self.start),
            "p50": percentile(served, 50),
            "p99": percentile(served, 99),
            "busy_p50": percentile(self.latencies["busy"], 50),
            "busy_p99": percentile(self.latencies["busy"], 99),
        }


async def _outcome(interaction, is_shown):
    await interaction.acknowledged()
    message = interaction.message
    if interaction.callback == THINK:
        await interaction.channel.until(message, lambda: message.deleted or not message.loading)
    elif interaction.callback == DEFER:
        await interaction.channel.until(message, is_shown)
    if message.ephemeral or message.deleted:
        return "busy" if "busy" in message.data["content"] else "refused"
    return "served"


def percentile(seconds, rank):
    """In milliseconds."""
    return 1000 * sorted(seconds)[math.ceil(len(seconds) * rank / 100) - 1] if seconds else math.nan


async def sleep_until(moment):
    if (wait := moment - time.perf_counter()) > 0:
        await asyncio.sleep(wait)
