"""One seeded run: a crowd plays through bad weather and restarts, and a witness keeps score."""

import asyncio
import logging
from collections import Counter
from contextlib import contextmanager, suppress
from random import Random
from typing import NamedTuple

from cogs.duel.mode import is_duel
from tests.faults import unasked
from tests.faults.crowd import Crowd
from tests.faults.promises import Promise
from tests.faults.rig import rigged
from tests.faults.stamps import stamp_of, stamp_on
from tests.faults.weather import Weather
from tests.faults.witness import Witness
from tests.loopback import Unanswered
from tests.loopback.clock import FakeClockLoop

AUDIT_EVERY = 100
FAULT_RATES = 0.01, 0.03, 0.12
PACES = 0.5, 1.5, 1.5, 6
"""Things done a second in each server. Seeds go through every pairing of rate and pace."""


class Report(NamedTuple):
    broken: dict[Promise, list[str]]
    counts: Counter[str]
    reasons: Counter[str]
    """The ledger's transfers."""


def simulate(database, seed, steps, servers=3, *, until=None, often=()):
    """A run ends early if the promise `until` is broken. `often` names deeds to do far more."""
    with asyncio.Runner(loop_factory=FakeClockLoop) as runner:
        return runner.run(_simulate(database, seed, steps, servers, until, often))


async def _simulate(database, seed, steps, servers, until, often):
    async with rigged(database, seed) as rig:
        world, random, counts = rig.world, Random(seed), Counter()
        witness = rig.witness = Witness(rig)
        crowd = Crowd(world, witness, random, servers, often)
        weather = Weather(world, random, FAULT_RATES[seed % len(FAULT_RATES)])
        pace = PACES[seed % len(PACES)] * servers
        with _logging_to(witness):
            await rig.start()
            await crowd.set_up()
            for step in range(1, steps + 1):
                world.faults, rig.fates.otherwise = weather, weather.fate
                crowd.act()
                await asyncio.sleep(random.expovariate(pace))
                luck = random.random()
                if luck < 0.02:
                    weather.turn(random.choice(crowd.guilds))
                elif luck < 0.025:
                    await asyncio.sleep(random.choice([10, 35, 130, 400]))
                elif luck < 0.032:
                    witness.check_responses(rig.started_at, rig.bot.router.outcomes["dropped"])
                    await _restart(rig, weather, random, counts)
                elif luck < 0.04:
                    await _lose_the_gateway(rig, crowd, random.uniform(1, 10))
                if step % AUDIT_EVERY == 0:
                    witness.check_books()
                if until in witness.broken:
                    await crowd.stop()
                    return Report(dict(witness.broken), counts, Counter())
            await crowd.finish()
            weather.clear()
            await _recover(rig, crowd, witness)
        counts.update(interactions=len(world.interactions), requests=len(world.requests))
        counts.update(witness.met, rounds=len(witness.dealt), faults=weather.injected)
        counts.update(posts=len(unasked.nonces(world)))
        for table in witness.contests.tables.values():
            kind = _kind_of(table)
            counts[f"{kind} {table.state.state}"] += 1
        reasons = rig.store.rows("SELECT reason, COUNT(*) FROM transfers GROUP BY reason")
        return Report(dict(witness.broken), counts, Counter(dict(reasons)))


def _kind_of(table):
    if not is_duel(table):
        return "tournaments"
    return "house duels" if table.state.house else "duels"


async def _lose_the_gateway(rig, crowd, seconds):
    began, outage = rig.world.now(), asyncio.create_task(rig.wire.cut_off(seconds))
    while not outage.done():
        await asyncio.sleep(0)
        crowd.act()
        await asyncio.wait([outage], timeout=1)
    missed = [sent for sent in rig.world.interactions.values() if sent.sent_at >= began]
    rig.witness.held_up |= dict.fromkeys(missed, rig.world.now())


async def _restart(rig, weather, random, counts):
    is_crash = random.random() < 0.8
    counts["crashes" if is_crash else "clean stops"] += 1
    await (rig.crash() if is_crash else rig.stop())
    await asyncio.sleep(random.uniform(0, 5))
    rate, weather.rate = weather.rate, 0  # a bot that cannot start exits, and is started again
    await rig.start()
    weather.rate = rate


async def _recover(rig, crowd, witness):
    """Each table is asked for while its round is still open, and then all are left to time out."""
    await asyncio.sleep(5)
    await asyncio.gather(*(_ask_for(key, rig, witness) for key in sorted(witness.tables)))
    await asyncio.sleep(3600)
    witness.check_books()
    witness.check_responses(rig.started_at, rig.bot.router.outcomes["dropped"])
    witness.check_payouts()
    witness.contests.check_ends()
    witness.check_interactions(crowd.looker)
    witness.check_messages()
    unasked.check_posts(rig, witness.expect)
    unasked.check_roles(rig, crowd.prize_roles, witness.expect)
    # An hour after its start, a bot looks once for old pictures to delete.
    *_, last = (
        r for r in rig.world.requests if not r.path.endswith("/emojis") or r.method != "GET"
    )
    witness.expect(last.at < rig.world.now() - 1800, Promise.RECOVERS, f"still trying {last.path}")
    kept = [
        *rig.bot.pit.sessions,
        *rig.bot.messages._by_table,
        *rig.bot.channels.background._running,
    ]
    witness.expect(not kept, Promise.RECOVERS, f"still in memory: {kept}")


async def _ask(key, solo, user, world):
    if not solo:
        return await user.slash(world.channels[str(key.id)], "table")
    channel = world.guilds[key.guild].channels[0] if key.guild else user.dm
    return await user.slash(channel, "blackjack", bet="1")


async def _ask_for(key, rig, witness):
    world, table = rig.world, witness.tables[key]
    if not table.stakes or (not table.solo and str(key.id) not in world.channels):
        return
    user = world.users[key.id] if table.solo else world.user("Passer-by")
    try:
        for _ in range(6):  # the last of the weather can hold their earlier presses for 25 s
            with suppress(TimeoutError):  # or hold up the table's message
                answer = await _ask(key, table.solo, user, world)
                if "busy" not in answer.message.data["content"]:
                    break
            await asyncio.sleep(5)
    except Unanswered as silence:
        witness.expect(False, Promise.RECOVERS, f"{key}: {silence}")
    await asyncio.sleep(60)
    channels = world.guilds[key.guild].channels if key.guild else [user.dm]
    versions = [v for c in channels for message in c.messages for v in message.history]
    shown = [found[1] for v in versions if (found := stamp_on(v.data)) and found[0] == key.id]
    is_current = max(shown, default=(0, 0)) >= ((table.since, 0) if table.solo else stamp_of(table))
    witness.expect(is_current, Promise.RECOVERS, f"{key} is not shown as it stands")


@contextmanager
def _logging_to(witness):
    """The witness reads all that a host could have the bot log, and nobody else need."""
    root, ours = logging.getLogger(), [logging.getLogger(name) for name in ("bot", "cogs")]
    handlers, levels = root.handlers, [logger.level for logger in ours]
    root.handlers = [witness]
    for logger in ours:
        logger.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        root.handlers = handlers
        for logger, level in zip(ours, levels, strict=True):
            logger.setLevel(level)
