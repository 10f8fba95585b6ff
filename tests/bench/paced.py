"""Players who press on their own schedule, however slow the answers are."""

from collections import defaultdict
from functools import partial

from tests.bench import loads, report, venue
from tests.bench.report import ratio
from tests.loopback.interactions import DEADLINE

NOTE = """\
Both bots get the same load, set by Holecard's peak. Latency runs from when a press was due until
its outcome shows, for those served. A flooder's own presses are not counted. Missed means no
answer within 3 s."""


async def run(options):
    async with venue.floor() as floor, venue.holecard() as holecard:
        venues = {"Floor": floor, "Holecard": holecard}
        few, many = min(options.players), max(options.players)
        crowds = {p: await p.warm_up(p.solos(few), options.warm_up) for p in venues.values()}
        flat_out = partial(loads.flat_out, crowds[holecard])
        peaks = [await holecard.measure(flat_out, options.seconds) for _ in range(options.repeats)]
        peak = report.summary(peaks)["rate"]
        results = defaultdict(lambda: defaultdict(list))

        async def measure(label, load, players, seconds, lead_in=1):
            for name, place in venues.items():
                crowd = crowds[place]
                crowd += await loads.seat(place.solos(max(0, players - len(crowd))))
                await place.settle()
                playing = partial(load, crowd[:players])
                results[label][name].append(await place.measure(playing, seconds, lead_in))

        def half(actors, window):
            return loads.at_rate(actors[1:], peak / 2, window)

        def flooded(actors, window):
            flood = partial(loads.at_rate, actors[:1], options.flood)
            return loads.beside(partial(half, actors), flood, window)

        def overload(actors, window):
            return loads.at_rate(actors, peak * options.overload, window)

        calm, flood = "Half the peak", f"The same, and one user at {options.flood}/s"
        for _ in range(options.repeats):
            await measure(calm, half, few, options.seconds)
            await measure(flood, flooded, few, options.seconds)
        await measure(f"{many:,} at a human pace", loads.human, many, 4 * options.seconds)
        enough = int(peak * options.overload * DEADLINE * 1.1)  # so that nobody presses twice
        await measure(f"{options.overload:g} × the peak", overload, enough, 2 * options.seconds)

    results = {
        label: {name: report.summary(repeats) for name, repeats in bots.items()}
        for label, bots in results.items()
    }
    rows = [
        {"Load": label, "Bot": name} | _row(figures, bots["Floor"])
        for label, bots in results.items()
        for name, figures in bots.items()
    ]
    slowed = ratio(results[flood]["Holecard"]["p99"], results[calm]["Holecard"]["p99"])
    note = f"{NOTE} With the flood, the others' p99 is {slowed} × what it is without."
    report.table(f"Paced, from a peak of {peak:,.0f} a second", rows, note)


def _row(figures, floor):
    return {
        "Served/s": figures["rate"],
        "p50 ms": figures["p50"],
        "p99 ms": figures["p99"],
        "× floor": ratio(figures["p99"], floor["p99"]),
        "Sent": figures["sent"],
        "Missed": figures["missed"],
        "Refused": figures["refused"],
        "Busy %": 100 * figures["busy"] / max(1, figures["sent"]),
        "Busy p50 ms": figures["busy_p50"],
        "Busy p99 ms": figures["busy_p99"],
        "Driver load": figures["driver_cpu"],
    }
