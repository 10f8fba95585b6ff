"""One tournament from its lobby to its prizes, beside a crowd table of the same size."""

from tests.bench import crowd, report, venue

PLAYERS = 500


class Field(crowd.Room):
    """All pay to join, and then play each round as a crowd does."""

    CHIP = "+50"
    RECEIPTS = ("**🏆",)

    async def open(self):
        self._host = self.channel.guild.join(self.world.user("Host"), manage_guild=True)
        await self._host.slash(self.channel, "casino timers", betting=60)

    async def play(self, rounds):
        await self._host.slash(self.channel, "tournament start", rounds=rounds, buy_in="10")
        await self._until(lambda table: table)
        await self._all_press(dict.fromkeys(self.users, "Join"))
        await self._host.press(self.channel.table, "Start")
        await self._until(lambda table: self.CHIP in table.buttons)
        await super().play(rounds)
        await self._until(lambda table: not table.controls)


async def run(options):
    async with venue.holecard(None) as place:
        await crowd.measure(place, crowd.Room(place, crowd.FEW), rounds=1)  # to warm up
        table = await crowd.measure(place, crowd.Room(place, PLAYERS), options.crowd_rounds)
        contest = await crowd.measure(place, Field(place, PLAYERS), options.crowd_rounds)
    rows = [
        {"Game": name, **row, "× crowd table": report.ratio(row["CPU µs"], table["CPU µs"])}
        for name, row in (("Crowd table", table), ("Tournament", contest))
    ]
    report.table("A tournament", rows, crowd.NOTE)
