"""Holecard's benchmarks, as Markdown. Each figure has a baseline from the same run. Needs Linux."""

import argparse
import asyncio
import os
import platform
import sqlite3
import time
from pathlib import Path

import discord

from tests.bench import (
    aside,
    counting,
    crowd,
    duel,
    games,
    memory,
    migrate,
    month,
    odds,
    paced,
    peak,
    rating,
    scale,
)
from tests.support import postgres

PARTS = {
    "peak": peak.run,
    "paced": paced.run,
    "crowd": crowd.run,
    "games": games.run,
    "memory": memory.run,
    "scale": scale.run,
    "aside": aside.run,
    "migrate": migrate.run,
    "odds": odds.run,
    "counting": counting.run,
    "duel": duel.run,
    "rating": rating.run,
    "month": month.run,
}
ON_REQUEST = {"steady": peak.steady}


def parse():
    parser = argparse.ArgumentParser(
        "python -m tests.bench",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    steady = "steady, which prints the bot's pid and keeps it busy for a profiler"
    add("parts", nargs="*", default=[*PARTS], help=f"any of these, or {steady}")
    add("--seconds", type=float, default=4, help="the length of one measurement")
    add("--repeats", type=int, default=3, help="measurements to take the median of")
    add("--warm-up", type=float, default=3, help="seconds of play before any is measured")
    add("--players", type=int, nargs="+", default=[200, 2000], help="players at once")
    add("--games", nargs="+", choices=[*peak.LEAD_IN], default=[*peak.LEAD_IN], help="peak: loads")
    add("--beside", type=Path, help="peak: the folder of another version, to measure as well")
    has_postgres, either_way = bool(postgres.programs()), argparse.BooleanOptionalAction
    add(
        "--postgres",
        action=either_way,
        default=has_postgres,
        help="peak, crowd, migrate: on PostgreSQL too",
    )
    add("--flood", type=int, default=200, help="paced: one user's presses a second")
    add("--overload", type=float, default=2, help="paced: the overload, in multiples of the peak")
    add("--crowd-rounds", type=int, default=3, help="crowd, games: rounds at the full table")
    add("--hands", type=int, default=5000, help="memory: hands open at once")
    add("--rounds", type=int, default=200_000, help="memory: rounds to play")
    add("--members", type=int, default=100_000, help="scale, aside, migrate: players stored")
    add("--stored", type=int, default=2_000_000, help="scale, migrate: rounds stored")
    add("--downloaded", type=int, default=500_000, help="aside: rounds in the download")
    add("--duels", type=int, default=10_000, help="duel: duels for each pairing")
    add("--months", type=int, default=200, help="month: seeded runs")
    add("--cache", action="store_true", help=f"scale: keep the filled databases in {scale.CACHE}")
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys() - ON_REQUEST.keys():
        parser.error(f"no such part: {', '.join(unknown)}. Choose from {[*PARTS, *ON_REQUEST]}")
    if options.postgres and not has_postgres:
        parser.error(postgres.MISSING)
    return options


def main():
    import resource  # here, so that Windows can still collect this package

    options, began = parse(), time.perf_counter()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))  # a socket for each answer in flight
    print(
        f"{os.cpu_count()} cores, Python {platform.python_version()}, "
        f"discord.py {discord.__version__}, SQLite {sqlite3.sqlite_version}",
        flush=True,
    )
    for part in options.parts:
        asyncio.run((PARTS | ON_REQUEST)[part](options))
    print(f"\nThat took {(time.perf_counter() - began) / 60:.1f} minutes.")


if __name__ == "__main__":
    main()
