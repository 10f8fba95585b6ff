"""The bot as a real process, connected to a loopback Discord."""

import asyncio
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp

HOLECARD_RUN = (sys.executable, "-m", "bot", "run")


class BotProcess:
    """Runs in `folder`, so that no real .env is read. Keywords add to the environment, or with
    None take from it. As a context manager it starts on entry and is killed on exit."""

    def __init__(self, discord, folder, command=HOLECARD_RUN, **settings):
        self.discord, self.folder, self.command = discord, Path(folder), command
        self.process = None
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("HOLECARD_")}
        defaults = {
            "DISCORD_TOKEN": discord.token,
            "HOLECARD_DATABASE": self.folder / "holecard.db",
            "PYTHONUNBUFFERED": 1,
        }
        urls = {"HOLECARD_API_URL": discord.api_url, "HOLECARD_GATEWAY_URL": discord.gateway_url}
        merged = inherited | defaults | settings | urls  # last, so no test can dial the real one
        self.env = {name: str(value) for name, value in merged.items() if value is not None}
        descriptor, log = mkstemp(".log", "bot-", self.folder)
        os.close(descriptor)
        self.log = Path(log)

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def output(self):
        """Standard output and error, over all restarts."""
        return self.log.read_text(encoding="utf-8", errors="replace")

    @property
    def shards(self):
        count = int(self.env.get("HOLECARD_SHARD_COUNT", self.discord.shards))
        ids = re.findall(r"\d+", self.env.get("HOLECARD_SHARD_IDS", ""))
        return set(map(int, ids or range(count)))

    async def spawn(self):
        """Start without waiting, as for a bot that should refuse to run."""
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.command,
                cwd=self.folder,
                env=self.env,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        return self

    async def start(self, within=30):
        """Start, and wait until each of its shards has identified and received its guilds."""
        earlier, shards = set(self.discord.sessions), self.shards

        def connected():
            return shards <= {
                s.shard for s in self.discord.sessions if s.ready and s not in earlier
            }

        await self.spawn()
        try:
            with suppress(TimeoutError):
                await self.discord.until(
                    lambda: connected() or self.process.returncode is not None, within
                )
            if not connected():
                code = self.process.returncode
                raise RuntimeError(f"the bot did not connect (exit code {code}):\n{self.output}")
        except BaseException:
            await self.kill()
            raise
        return self

    async def wait(self, within=15):
        """The exit code. A process that outstays `within` is killed, and that is a failure."""
        try:
            return await asyncio.wait_for(self.process.wait(), within)
        except TimeoutError:
            await self.kill()
            raise TimeoutError(f"the bot did not exit:\n{self.output}") from None

    async def kill(self):
        return await self._stop(self.process.kill)

    async def terminate(self):
        return await self._stop(self.process.terminate)

    async def restart(self):
        await self.kill()
        return await self.start()

    async def _stop(self, send_signal):
        with suppress(ProcessLookupError):
            send_signal()
        return await self.wait()
