"""A large SQLite database in a minute or two: one server's last sixty days of solo play.

A few thousand rounds are really played and graded, and the history repeats them.
"""

import random
import sqlite3
import time
from contextlib import closing, contextmanager
from itertools import accumulate, groupby
from typing import NamedTuple

import orjson

from bot.casino import Casino, tallies
from bot.casino.audit import audit
from bot.casino.days import DAY
from bot.casino.players import Player
from bot.casino.tallies import Span
from bot.db import open_database
from bot.engine import CHIP
from bot.odds import best_move
from bot.rounds.codec import encode_round
from bot.rounds.store import tally
from bot.tables import Draft, Key, Table, betting, codec, dealing
from bot.tables.modes import SOLO
from cogs.coach import grading
from tests.bench.venue import GUILD, identity
from tests.loopback.world import EPOCH_MS

DAYS = 60
SAMPLES = 2000
ANYONE = 987_654_321_987
"""Stands for the player in a sample's text."""
_COUNTED = ("hands", "wins", "pushes", "blackjacks", "wagered")
_GRADED = ("decisions", "correct", "unhinted", "unhinted_correct", "edge_cost", "mistake_cost")


class Sample(NamedTuple):
    record: str
    table: str
    transfers: list
    mistakes: str
    net: int
    sums: tuple


async def fill(path, players, rounds):
    await (await open_database(str(path))).close()
    store_history(path, players, rounds)
    async with await open_database(str(path)) as db:
        if faults := (await audit(db)).faults:
            raise RuntimeError(f"the filled database fails its audit: {faults[:3]}")


def store_history(path, players, rounds):
    """Fill an empty file. Only the columns of format 1 are named, so it may be of any format."""
    chance = random.Random(1)
    samples = [_sample(chance) for _ in range(min(SAMPLES, rounds))]
    with closing(sqlite3.connect(path, isolation_level=None)) as db, _in_bulk(db):
        histories = _store_rounds(db, chance, samples, players, rounds)
        for player, number in enumerate(chance.sample(range(players), players), 1):
            _store_player(db, player, *identity(number), histories[player])


def _sample(chance):
    casino, cause = Casino(), _snowflake(time.time())
    table = Table(SOLO, casino.rules, int(time.time()), next_secret=chance.randbytes(32))
    player = Player(ANYONE, GUILD, 1, "", 1000 * CHIP, 0, 1, "", 0, 0, 0, 0, 0)
    draft = Draft(Key(GUILD, 1), table, casino, {ANYONE: player}, cause, time.time(), True)
    betting.play_solo(draft, ANYONE, [chance.choice((1, 5, 10, 10, 25, 50, 100)) * CHIP])
    while table.in_play:
        decision = table.round.decision(1, draft.players[ANYONE].funds)
        move = chance.choice(decision.moves) if chance.random() < 0.15 else best_move(decision)
        dealing.play(draft, ANYONE, move)
    record = draft.settled
    [grade], counted = grading.grade(record), tally(record, ANYONE).params
    return Sample(
        encode_round(record),
        codec.encode(table),
        [(t.reason.value, t.payer // ANYONE, t.payee // ANYONE, t.amount) for t in draft.transfers],
        orjson.dumps([tuple(mistake) for mistake, _ in grade.mistakes]).decode(),
        record.net_of(ANYONE),
        (*[counted[name] for name in _COUNTED], *[grade.sums[name] for name in _GRADED]),
    )


def _snowflake(seconds):
    return int(seconds * 1000 - EPOCH_MS) << 22


@contextmanager
def _in_bulk(db):
    """Indexes are built last. With the triggers off, wallets are summed here and audited after."""
    db.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -500000; BEGIN")
    extras = "SELECT type, name, sql FROM sqlite_master WHERE type <> 'table' AND sql IS NOT NULL"
    dropped = db.execute(extras).fetchall()
    for kind, name, _ in dropped:
        db.execute(f"DROP {kind} {name}")
    yield
    for *_, sql in dropped:
        db.execute(sql)
    db.execute("COMMIT")


_TRANSFER = (
    "INSERT INTO transfers (key, reason, payer, payee, amount, at) VALUES (?, ?, ?, ?, ?, ?)"
)


def _store_rounds(db, chance, samples, players, rounds):
    """Everyone plays at least once, and a few play a great deal."""
    who = [*range(1, players + 1)]
    who += [1 + int(players * chance.random() ** 2) for _ in range(rounds - players)]
    chance.shuffle(who)
    histories, began = {player: [] for player in who}, time.time() - DAYS * DAY
    for number, player in enumerate(who):
        moment, sample = began + DAYS * DAY * number / len(who), chance.choice(samples)
        id, at = _snowflake(moment), int(moment)
        histories[player].append((id, at, sample))
        db.execute(
            "INSERT INTO rounds (id, guild, season, at, record) VALUES (?, ?, 1, ?, ?)",
            (id, GUILD, at, sample.record.replace(str(ANYONE), str(player))),
        )
        db.executemany(
            _TRANSFER,
            [
                (id + place, reason, payer * player, payee * player, amount, at)
                for place, (reason, payer, payee, amount) in enumerate(sample.transfers)
            ],
        )
    return histories


def _store_player(db, player, user, name, history):
    profits = list(accumulate(sample.net for *_, sample in history))
    start = 1000 * CHIP - min(0, *profits)  # enough never to go broke
    db.execute(_TRANSFER, (player, "start", 0, player, start, history[0][1]))
    db.execute(
        "INSERT INTO players (id, guild, user_id, name, balance) VALUES (?, ?, ?, ?, ?)",
        (player, GUILD, user, name, start + profits[-1]),
    )
    db.execute(
        "INSERT INTO tables (guild, id, channel, busy, stakes, state) VALUES (?, ?, 1, 0, '[]', ?)",
        (GUILD, user, history[-1][2].table.replace(str(ANYONE), str(player))),
    )
    db.executemany(
        "INSERT INTO seats (player, round, season, at, net, worth, mistakes)"
        " VALUES (?, ?, 1, ?, ?, ?, ?)",
        [
            (player, id, at, sample.net, start + profit, sample.mistakes)
            for (id, at, sample), profit in zip(history, profits, strict=True)
        ],
    )
    for span in Span:
        since = tallies.since(span, time.time())
        if played := [sample for _, at, sample in history if at >= since * DAY]:
            row = {"span": span.value, "since": since, "guild": GUILD, "season": 1}
            row |= {"player": player, **_tally(played)}
            sql = f"INSERT INTO tallies ({', '.join(row)}) VALUES (:{', :'.join(row)})"
            db.execute(sql, row)


def _tally(played):
    nets = [sample.net for sample in played]
    runs = [won * len([*run]) for won, run in groupby(net > 0 for net in nets if net)] or [0]
    sums = map(sum, zip(*[sample.sums for sample in played], strict=True))
    return dict(zip(_COUNTED + _GRADED, sums, strict=True)) | {
        "profit": sum(nets),
        "biggest_win": max(0, *nets),
        "rounds": len(nets),
        "longest_streak": max(runs),
        "streak": runs[-1],
    }
