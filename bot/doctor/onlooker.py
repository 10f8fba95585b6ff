"""A bot that only looks."""

from typing import cast

from bot.client import COGS, Holecard
from bot.store import Database


class Onlooker(Holecard):
    """Has the real bot's commands to compare, but syncs, resumes and uploads nothing."""

    def __init__(self) -> None:
        super().__init__(cast(Database, None))  # it never connects, so no command ever runs

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.load_extension(f"cogs.{cog}")
