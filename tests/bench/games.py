"""What a press costs at a crowd table, in a tournament and in a duel, beside a solo press."""

import statistics
from functools import partial

from tests.bench import crowd, loads, report, venue
from tests.bench.crowd import PRESSES_A_SECOND

PLAYERS = 500
WINDOWS_OF_DUELS = 4
"""Their one window is this many times as long, so that whole duels fall in it."""
NOTE = f"""\
Each game has {PLAYERS} players, who press {PRESSES_A_SECOND} times a second between them. CPU is
all that the bot's process spent, for each press served. The solo figure is the mean of a window
just before the game and one just after."""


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


async def _in_a_room(kind, place, options):
    await crowd.measure(place, crowd.Room(place, crowd.FEW), rounds=1)  # to warm up
    figures = await crowd.measure(place, kind(place, PLAYERS), options.crowd_rounds)
    return figures | {"Lost": figures["Busy"] + figures["Refused"] + figures["Missed"]}


async def _in_duels(place, options):
    duels = await loads.seat(place.duels(PLAYERS))
    return await _paced(place, duels, WINDOWS_OF_DUELS * options.seconds, lead_in=15)


async def _paced(place, actors, seconds, lead_in=1):
    load = partial(loads.at_rate, actors, PRESSES_A_SECOND)
    figures = await place.measure(load, seconds, lead_in)
    lost = figures["sent"] - figures["served"]
    return {"Lost": lost, "p99 ms": figures["p99"], "CPU µs": figures["bot_us"]}


GAMES = {
    "Crowd table": partial(_in_a_room, crowd.Room),
    "Tournament": partial(_in_a_room, Field),
    "Duels": _in_duels,
}


async def run(options):
    rows = []
    async with venue.holecard() as alone:
        solos = await alone.warm_up(alone.solos(min(options.players)), options.warm_up)
        solo = [await _paced(alone, solos, options.seconds)]
        for name, play in GAMES.items():
            async with venue.holecard() as place:
                figures = await play(place, options)
            solo.append(await _paced(alone, solos, options.seconds))
            baseline = statistics.mean(window["CPU µs"] for window in solo[-2:])
            rows.append(
                {"Game": name}
                | {heading: figures[heading] for heading in ("Lost", "p99 ms", "CPU µs")}
                | {"Solo CPU µs": baseline, "× solo": report.ratio(figures["CPU µs"], baseline)}
            )
    report.table("A press in each game", rows, NOTE)
