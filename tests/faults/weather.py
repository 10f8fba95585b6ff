"""What goes wrong around the bot: at any call to the store or to Discord, and in the channels."""

from contextlib import suppress

from tests.faults.store import Fate
from tests.loopback.errors import Fault, Faults

STORM_SECONDS = 20


class Weather(Faults):
    """Calls fail now and then, and most of them during a storm."""

    def __init__(self, world, random, rate):
        super().__init__()
        self.world, self.random, self.rate = world, random, rate
        self.injected = 0
        self._storms = {"store": 0, "discord": 0}

    def _strikes(self, where):
        in_storm = self.world.now() < self._storms[where]
        strikes = self.rate and self.random.random() < (0.7 if in_storm else self.rate)
        self.injected += bool(strikes)
        return strikes

    def fate(self):
        random = self.random
        before, after = random.uniform(0, 0.02), random.uniform(0, 0.02)
        if not self._strikes("store"):
            return Fate(before, after)
        slow = random.uniform(0.5, 5)
        return random.choice(
            [
                Fate(before, after, fails=True),
                Fate(before, after, fails=True, lands=True),
                Fate(before, slow, fails=True, lands=True),
                Fate(slow, after),
                Fate(before, slow),
            ]
        )

    def next_delay(self, method, path):
        seconds = self.random.uniform(0.01, 0.2)
        if self._strikes("discord"):
            seconds = self.random.choice([1, 2, 4, 8, 12, 25])
        return Fault(method, path, 1, after=self.random.random() < 0.5, delay=seconds)

    def next_failure(self, method, path):
        if not self._strikes("discord"):
            return None
        status = self.random.choice([None, None, 429, 500, 502, 503])
        body = {"code": 0, "message": "Injected failure"}
        if status == 429:
            body["retry_after"] = self.random.choice([0.2, 2, 15])
            body["global"] = self.random.random() < 0.2
            body["code"] = 30046 if method == "PATCH" and self.random.random() < 0.3 else 0
        after = status != 429 and self.random.random() < 0.5
        return Fault(method, path, 1, after, status and (status, body))

    def turn(self, guild):
        """One mishap in a server, or the end of one."""
        channel, *threads = guild.channels
        thread, random = threads[0], self.random
        mishaps = ["deny", "archive", "thread", "tokens", "storm", "global limit"]
        match random.choice(["message"] * 3 + mishaps):
            case "message":
                with suppress(IndexError):
                    shown = random.choice(guild.channels).messages[-20:]
                    random.choice([m for m in shown if m.controls and not m.ephemeral]).delete()
            case "deny" if channel.denied:
                channel.deny()
            case "deny":
                channel.deny(random.choice(["view_channel", "send_messages", "embed_links"]))
            case "archive":
                thread.archive(
                    not thread.archived, locked=not thread.archived and random.random() < 0.3
                )
            case "thread":
                thread.delete()
                channel.thread()
            case "tokens":
                self.world.expire_tokens()
            case "global limit":
                self.world.limit_globally(random.choice([2, 15, 45]))
            case "storm":
                self._storms[random.choice([*self._storms])] = self.world.now() + STORM_SECONDS

    def clear(self):
        self.rate = 0
        for guild in self.world.guilds.values():
            guild.channels[0].deny()
            guild.channels[1].archive(False)
