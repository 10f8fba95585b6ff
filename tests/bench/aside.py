"""A season, a download and a backup of one very large server, while another server plays."""

import asyncio
import os
import sqlite3
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from bot.db import open_database
from bot.db.backups import copying
from bot.engine import CHIP
from cogs.privacy import download
from tests.bench import filling, loads, report, venue
from tests.bench.players import Solo
from tests.bench.report import ratio
from tests.bench.venue import GUILD, WatchedChannel, identity
from tests.bench.window import Window

NEIGHBOURS = 200
"""Enough that none is due to press again while a second tap would be ignored."""
RATE = 100
"""The other server's presses a second."""
PATIENCE = 600


async def run(options):
    results = {"season": [], "download": [], "backup": []}
    for share in (10, 1):
        players, rounds = options.members // share, options.downloaded // share
        with tempfile.TemporaryDirectory(prefix="holecard-bench-") as folder:
            path = Path(folder) / "aside.db"
            await _fill(path, players, rounds)
            season, pressed, backup = await _beside_play(path, players, options)
            whole = await _whole_download(path)
            megabytes = path.stat().st_size >> 20
        results["season"].append((f"A season of {players:,} players", season))
        results["download"].append((f"A download of {rounds:,} rounds", pressed | whole))
        del backup["cpu"]  # it is made in this process
        results["backup"].append((f"A backup of {megabytes:,} MB", backup))
    report.table(
        "Aside: another server's play during long work",
        [
            _row(label, figures, sizes[0][1])
            for sizes in results.values()
            for label, figures in sizes
        ],
        f"SQLite. The other server presses {RATE} times a second, and its usual p99 is from just "
        "before and after. CPU is the bot's and its worker's, less what that play usually takes. "
        "A download stops at the attachment limit, so it is also timed whole, with no bot running.",
    )


async def _fill(path, players, rounds):
    """One member has played every round. The rest have a wallet each, and are on the boards."""
    await (await open_database(str(path))).close()
    filling.store_history(path, 1, rounds)
    ids = range(2, players + 1)
    with closing(sqlite3.connect(path)) as db, db:
        db.executemany(
            "INSERT INTO players (id, guild, user_id, name) VALUES (?, ?, ?, ?)",
            ((id, GUILD, *identity(id - 1)) for id in ids),
        )
        db.executemany(
            "INSERT INTO transfers (key, reason, payer, payee, amount, at)"
            " VALUES (1, 'import', 0, ?, ?, 0)",
            ((id, loads.chance.randrange(1, 5000) * CHIP) for id in ids),
        )
    os.sync()  # or the bot's commits would queue behind these writes


async def _beside_play(path, players, options):
    async with venue.holecard(path) as place:
        for number in range(players):  # or the boards would drop them as having left
            place.member(number)
        owner = place.guild.join(place.discord.user("Owner"), manage_guild=True)
        here, other = WatchedChannel(place.guild), place.discord.guild()
        there = WatchedChannel(other)
        users = [other.join(place.discord.user(f"Neighbour{n}")) for n in range(NEIGHBOURS)]
        await asyncio.sleep(1)  # for the bot to hear of that server
        actors = await place.warm_up([Solo(user, there) for user in users], options.warm_up)
        play = partial(loads.at_rate, actors, RATE)

        async def end_season():
            asked = (await owner.slash(here, "casino season")).message
            await owner.press(asked, asked.buttons[0]).acknowledged()
            await place.discord.until(lambda: "has begun" in asked.text, within=PATIENCE)
            return "ended"

        async def press_download():
            player = place.member(0)
            asked = (await player.slash(here, "privacy")).message
            press = player.press(asked, "Download")
            [answer] = await place.discord.until(lambda: press.followups, within=PATIENCE)
            return "too large" if "too large" in answer.text else "sent"

        async def back_up():
            await copying.back_up(place.db, path.with_name("backup.db"))
            return "checked"

        works = (end_season, press_download, back_up)
        return [await _during(place, play, work, options) for work in works]


async def _during(place, play, work, options):
    calm = [await place.measure(play, options.seconds)]

    async def timed():
        try:
            return await work()
        finally:
            window.end = time.perf_counter()

    with venue.undisturbed():
        before, window = _cpu(place), Window()
        outcome, _ = await asyncio.gather(timed(), play(window))
    cpu, seconds, during = _cpu(place) - before, window.end - window.start, window.figures()
    await place.settle()
    calm.append(await place.measure(play, options.seconds))
    usual = report.summary(calm)
    return during | {
        "outcome": outcome,
        "usual": usual["p99"],
        "seconds": seconds,
        "cpu": cpu - seconds * (usual["bot_cpu"] + usual["children_cpu"]) / 100,
        "rss": place.memory()["bot_rss"],
    }


def _cpu(place):
    seconds = place.cpu()
    return seconds["bot"] + seconds["children"]


async def _whole_download(path):
    async with await open_database(str(path)) as db:
        began = time.process_time()
        await download.write(db, identity(0)[0], SimpleNamespace(write=len))
        return {"whole": time.process_time() - began}


def _row(label, figures, tenth):
    def against_a_tenth(name):
        if name not in figures:
            return "–"
        return f"{figures[name]:.1f} ({ratio(figures[name], tenth[name])} ×)"

    return {
        "Work": label,
        "Outcome": figures["outcome"],
        "Seconds": against_a_tenth("seconds"),
        "CPU s": against_a_tenth("cpu"),
        "CPU s, whole": against_a_tenth("whole"),
        "Bot's MB after": figures["rss"],
        "Usual p99 ms": figures["usual"],
        "p99 ms": figures["p99"],
        "× usual": ratio(figures["p99"], figures["usual"]),
        "Sent": figures["sent"],
        "Not served": figures["sent"] - figures["served"],
    }
