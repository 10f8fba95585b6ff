"""Stopping the duels' clocks while Discord cannot pass on a press (rule 37)."""

from bot.chat.feature import Feature
from bot.tables import Session
from cogs.duel.mode import DUEL


class Outages(Feature):
    """Holds a shard's duels while it is disconnected, and then gives each turn its time afresh."""

    @Feature.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        for session in self._duels(shard):
            session.stop_clock()

    @Feature.listener("on_shard_connect")
    @Feature.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        for session in self._duels(shard):
            session.restart_clock()

    def _duels(self, shard: int) -> list[Session]:
        shards = self.bot.shard_count or 1
        return [
            duel for duel in self.bot.pit.games(DUEL) if (duel.key.guild >> 22) % shards == shard
        ]
