"""The memory of the bot and its children: with many hands open, and over many rounds."""

import asyncio

from tests.bench import loads, report, venue
from tests.bench.report import ratio
from tests.bench.window import Window

SAMPLES = 10


async def run(options):
    await _open_hands(options)
    await _many_rounds(options)


async def _open_hands(options):
    rows = []
    for name, starting in (("Floor", venue.floor), ("Holecard", venue.holecard)):
        async with starting() as place:
            actors = place.solos(options.hands)
            await place.warm_up(actors[: min(options.players)], options.warm_up)
            await loads.seat(actors, lambda actor: actor.has_open_hand)
            await place.settle()
            hands = await place.count("tables WHERE busy = 1") if place.db else len(actors)
            rows.append(({"Bot": name, "Open hands": hands}, place.memory()))
    report.table("Memory with hands open", _against_the_first(rows, "× floor"))


async def _many_rounds(options):
    rows = []
    async with venue.holecard() as place:
        actors = await place.warm_up(place.solos(min(options.players)), options.warm_up)
        window, first = Window(), await place.count("rounds")
        playing = asyncio.create_task(loads.flat_out(actors, window))
        try:
            for sample in range(1, SAMPLES + 1):
                played = await _reach(place, first + options.rounds * sample // SAMPLES) - first
                label = {"Rounds": played, "Ungraded": await place.count("ungraded")}
                rows.append((label, place.memory()))
        finally:
            window.end = 0
            await playing
    report.table("Memory over many rounds", _against_the_first(rows, "× first"))


async def _reach(place, rounds):
    before = None
    while (played := await place.count("rounds")) < rounds:
        if played == before:
            await asyncio.sleep(venue.PATIENCE)
            if await place.count("rounds") == played:
                raise RuntimeError(f"play has stopped after {played:,} rounds")
        before = played
        await asyncio.sleep(1)
    return played


def _against_the_first(rows, heading):
    return [
        label
        | {
            "Bot RSS MB": memory["bot_rss"],
            "Children RSS MB": memory["children_rss"],
            "Total RSS MB": memory["rss"],
            "Total PSS MB": memory["pss"],
            f"RSS {heading}": ratio(memory["rss"], rows[0][1]["rss"]),
        }
        for label, memory in rows
    ]
