"""One very large server: its boards, and play, start-up and imports against an empty database."""

import csv
import hashlib
import os
import shutil
import sqlite3
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from functools import partial
from pathlib import Path

import data
from bot import balances
from tests.bench import boards, filling, loads, report, venue
from tests.bench.report import ratio
from tests.bench.venue import GUILD, MB, WatchedChannel, identity
from tests.loopback import BotProcess, Loopback

CACHE = Path(tempfile.gettempdir()) / "holecard-bench-cache"


async def run(options):
    with tempfile.TemporaryDirectory(prefix="holecard-bench-") as scratch:
        folder, databases, pages = Path(scratch), {"empty": (None, 0)}, []
        for share in (10, 1):
            players, rounds = options.members // share, options.stored // share
            path, label = folder / f"{share}.db", f"{players:,} players, {rounds:,} rounds"
            await (_copy_from_cache if options.cache else filling.fill)(path, players, rounds)
            os.sync()  # or the bot's commits would queue behind these writes
            databases[label] = path, players
            slowest = await boards.slowest_pages(path, options.repeats)
            pages += [{"Database": label} | row for row in slowest]
        report.table("Scale: each board's slowest page", pages)
        await _play(databases, options)
        await _import(folder, options.members)


async def _copy_from_cache(path, players, rounds):
    """A file serves for one day and one schema: today's board would be empty tomorrow."""
    sources = [*sorted(Path(data.__file__).parent.glob("migrations/*")), Path(filling.__file__)]
    schema = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:8]
    cached = CACHE / f"{players}-{rounds}-{time.strftime('%F', time.gmtime())}-{schema}.db"
    if cached.exists():
        shutil.copyfile(cached, path)
        return
    await filling.fill(path, players, rounds)
    CACHE.mkdir(exist_ok=True)
    for stale in CACHE.glob(f"{players}-{rounds}-*"):
        stale.unlink()
    shutil.copyfile(path, cached.with_suffix(".part")).rename(cached)


async def _play(databases, options):
    async with AsyncExitStack() as stack:
        crowds, repeats = {}, defaultdict(list)
        for label, (path, members) in databases.items():
            place = await stack.enter_async_context(venue.holecard(path))
            for number in range(members):  # or the boards would drop them as having left
                place.member(number)
            actors = await place.warm_up(place.solos(min(options.players)), options.warm_up)
            crowds[label] = place, actors
        empty, rate = crowds["empty"][0], None
        size, rounds = await _bytes_used(empty.db), await empty.count("rounds")

        for _ in range(options.repeats):
            for label, (place, actors) in crowds.items():
                flat_out = await place.measure(partial(loads.flat_out, actors), options.seconds)
                rate = rate or flat_out["rate"] / 2
                repeats[label].append(flat_out | await _paced(place, actors, rate, options.seconds))
        size, rounds = await _bytes_used(empty.db) - size, await empty.count("rounds") - rounds

        starts = defaultdict(list)
        for _ in range(options.repeats):
            for label, (place, _) in crowds.items():
                starts[label].append(await _start_up(place))
        results = {
            label: report.summary(repeats[label])
            | report.summary(starts[label])
            | {"size": await _bytes_used(place.db) / MB}
            for label, (place, _) in crowds.items()
        }
    report.table(
        "Scale: play and start-up",
        [{"Database": label} | _row(f, results["empty"]) for label, f in results.items()],
        f"CPU is measured flat out, and latency at {rate:,.0f} presses a second. Real play stored "
        f"{size / rounds:,.0f} bytes a round, indexes included, over {rounds:,} solo rounds.",
    )


async def _paced(place, actors, rate, seconds):
    """Latency alone, and then beside someone who reads boards without a pause."""
    play, reads = partial(loads.at_rate, actors, rate), []
    reader = boards.Reader(place.newcomer(), WatchedChannel(place.guild), loads.chance)

    async def play_and_read(window):
        reads.append(await loads.beside(play, partial(loads.flat_out, [reader]), window))

    calm, read = await place.measure(play, seconds), await place.measure(play_and_read, seconds)
    return {
        "p50": calm["p50"],
        "p99": calm["p99"],
        "p99_with_boards": read["p99"],
        "boards": reads[0].figures()["rate"],
        "missed": sum(run["sent"] - run["served"] for run in (calm, read)),
    }


async def _start_up(place):
    """From a clean stop until the bot has its servers from the gateway."""
    await place.bot.terminate()
    began = time.perf_counter()
    await place.bot.start()
    taken = time.perf_counter() - began
    await place.settle()
    return {"start": 1000 * taken}


async def _bytes_used(db):
    pragmas = "pragma_page_count, pragma_freelist_count, pragma_page_size"
    [(used,)] = await db.read(f"SELECT (page_count - freelist_count) * page_size FROM {pragmas}")
    return used


def _row(figures, empty):
    def against_empty(name):
        return f"{report.cell(figures[name])} ({ratio(figures[name], empty[name])} ×)"

    with_boards = figures["p99_with_boards"]
    return {
        "MB": figures["size"],
        "CPU µs": against_empty("bot_us"),
        "p50 ms": against_empty("p50"),
        "p99 ms": against_empty("p99"),
        "Start-up ms": against_empty("start"),
        "p99 ms, boards being read": with_boards,
        "× without": ratio(with_boards, figures["p99"]),
        "Boards/s": figures["boards"],
        "Not served": figures["missed"],
    }


async def _import(folder, rows):
    file, people = folder / "balances.csv", map(identity, range(rows))
    text = balances.write((id, loads.chance.randrange(1, 10**6) * 50, name) for id, name in people)
    file.write_text(text, encoding="utf-8")
    times = {"csv and sqlite3 alone, into one table": _plain_import(file)}
    command = (sys.executable, "-m", "bot", "import", str(file), "--guild", str(GUILD))
    async with Loopback() as discord:
        importer = BotProcess(discord, folder, command)
        for label in ("`holecard import`, with its start-up", "the same file again"):
            began = time.perf_counter()
            if await (await importer.spawn()).wait(within=600):
                raise RuntimeError(f"the import failed:\n{importer.output}")
            times[label] = 1000 * (time.perf_counter() - began)
    plain = next(iter(times.values()))
    report.table(
        f"Scale: importing {rows:,} rows",
        [{"Import": label, "ms": ms, "× plain": ratio(ms, plain)} for label, ms in times.items()],
    )


def _plain_import(file):
    began = time.perf_counter()
    with closing(sqlite3.connect(file.with_suffix(".db"))) as db, db, file.open() as lines:
        db.execute("CREATE TABLE balances (user_id PRIMARY KEY, balance, name)")
        db.executemany("INSERT INTO balances VALUES (?, ?, ?)", csv.reader(lines))
    return 1000 * (time.perf_counter() - began)
