"""Players who press as fast as they are answered: Holecard against the floor."""

import math
from collections import defaultdict
from contextlib import AsyncExitStack
from functools import partial

from tests.bench import loads, report, venue
from tests.bench.players import SEATS
from tests.bench.report import ratio
from tests.support import postgres

LEAD_IN = {"typed": 1, "solo": 1, "tables": 3}
"""Seconds, for up to 1,000 players. Tables need about a round to fall out of step."""
SATURATED = 80
"""The share of a core, in %, below which the bot had time to spare."""
AS_INSTALLED = {"fsync": "on", "shared_buffers": "128MB"}
PACED = "Floor, at Holecard's rate"

NOTE = f"""\
Medians of the repeats; busy, missed and refused are totals, and are not counted as served. The
floor's late answers are. CPU is per interaction served, and loads are in % of one core. The
children's CPU covers all the grading, however late. Ungraded rounds are what the worker still
owed when the window closed. * The bot used under {SATURATED}% of a core and turned
nobody away, so its CPU was not the limit. At a table one player acts at a time and all wait
while the dealer's cards turn, so a few tables cannot saturate it: there, CPU is compared with
the floor held to the same rate."""


async def run(options):
    speeds, costs = [], []
    for game in options.games:
        for players in options.players:
            load = f"{players // SEATS if game == 'tables' else players:,} {game}"
            results = await _contest(game, players, options)
            for name, figures in results.items():
                label = {"Load": load, "Bot": name}
                speeds.append(label | _speed(figures, results["Floor"], name != PACED))
                costs.append(label | _cost(figures, results.get(PACED, results["Floor"])))
    report.table("Peak: speed", speeds)
    report.table("Peak: cost", costs, NOTE)


async def _contest(game, players, options):
    async with AsyncExitStack() as stack:
        venues = {"Floor": venue.floor(), "Holecard": venue.holecard()}
        if options.beside:
            venues[options.beside.name] = venue.holecard(source=options.beside)
        if options.postgres:
            server = stack.enter_context(postgres.Server(**AS_INSTALLED))
            venues["Holecard, PostgreSQL"] = venue.holecard(server.url())
        crowds = {}
        for name, starting in venues.items():
            place = await stack.enter_async_context(starting)
            if name == "Floor":  # it never defers, so in a long queue it would seem to serve nobody
                place.discord.deadline = venue.PATIENCE
            actors = _actors(place, game, players)
            crowds[name] = place, await place.warm_up(actors, options.warm_up)

        repeats, longer = defaultdict(list), max(1, players / 1000)
        for _ in range(options.repeats):
            for name, (place, actors) in crowds.items():
                lead_in = LEAD_IN[game if place.db else "solo"] * longer
                load = partial(loads.flat_out, actors)
                repeats[name].append(await place.measure(load, options.seconds, lead_in))
            if game == "tables" and _had_time_to_spare(repeats["Holecard"][0]):
                # A process that keeps falling idle spends more on each interaction.
                place, actors = crowds["Floor"]
                load = partial(loads.at_rate, actors, max(1, repeats["Holecard"][-1]["rate"]))
                repeats[PACED].append(await place.measure(load, options.seconds))
    return {name: report.summary(figures) for name, figures in repeats.items()}


def _actors(place, game, players):
    return {"typed": place.typists, "solo": place.solos, "tables": place.tables}[game](players)


def _had_time_to_spare(figures):
    return figures["bot_cpu"] < SATURATED and not figures["busy"] + figures["missed"]


def _speed(figures, floor, is_flat_out):
    mark = "*" * (is_flat_out and _had_time_to_spare(figures))
    return {
        "Served/s": figures["rate"],
        "× floor": ratio(figures["rate"], floor["rate"]) + mark,
        "p50 ms": figures["p50"],
        "p99 ms": figures["p99"],
        "Busy": figures["busy"],
        "Missed": figures["missed"],
        "Refused": figures["refused"],
        "Bot load": figures["bot_cpu"],
        "Driver load": figures["driver_cpu"],
    }


def _cost(figures, floor):
    return {
        "Bot CPU µs": figures["bot_us"],
        "× floor": ratio(figures["bot_us"], floor["bot_us"]),
        "Children CPU µs": figures["children_us"],
        "Both × floor": ratio(figures["bot_us"] + figures["children_us"], floor["bot_us"]),
        "PostgreSQL CPU µs": figures["server_us"],
        "Bot RSS MB": figures["bot_rss"],
        "Children RSS MB": figures["children_rss"],
        "Ungraded": figures["ungraded"],
    }


async def steady(options):
    """Only Holecard, under the first of the loads, for a profiler to attach to."""
    async with venue.holecard() as place:
        game, players = options.games[0], options.players[0]
        actors = _actors(place, game, players)
        await place.warm_up(actors, options.warm_up)
        print(f"pid {place.bot.process.pid}", flush=True)
        figures = await place.measure(partial(loads.flat_out, actors), options.seconds)
    nothing = defaultdict(lambda: math.nan)
    row = _speed(figures, nothing, False) | _cost(figures, nothing)
    del row["× floor"], row["Both × floor"], row["PostgreSQL CPU µs"]
    report.table(f"{players:,} players ({game})", [row])
