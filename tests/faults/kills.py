"""Kill the real process at random moments under load, and audit what it leaves on disk."""

import asyncio
import sys
from collections import Counter
from contextlib import suppress
from random import Random

from bot.chat.taps import DOUBLE_TAP_SECONDS
from bot.db import open_database
from tests.faults import stored as on_disk
from tests.faults.rig import upload_cards
from tests.faults.stamps import stamp_of, stamp_on
from tests.loopback import BotProcess, Loopback, Unanswered

AT_A_TABLE = 3
KINDS = "solo", "seats", "crowd", "private", "seats", "crowd"
LOAD_SECONDS = 0.05, 0.6
_MOVES = ("Hit", "Stand", "Double", "Split", "Insure", "Decline", "Even money", "Hint")


class Player:
    """Plays as fast as the bot answers, on whatever buttons their message has now."""

    def __init__(self, user, channel, random, kind):
        self.user, self.channel, self.random, self.kind = user, channel, random, kind
        self.solo = kind in ("solo", "private")
        self.answered = 0

    @property
    def message(self):
        table = self.user.id if self.solo else self.channel.id
        for message in reversed(self.channel.by_id.values()):
            if (shown := stamp_on(message.data)) and shown[0] == table:
                return message
        return None

    async def play(self):
        while True:
            with suppress(Unanswered, TimeoutError):
                await self._next()
                self.answered += 1
            await asyncio.sleep(self.random.choice([0.01, DOUBLE_TAP_SECONDS + 0.05]))

    def _next(self):
        message = self.message
        buttons = message.buttons if message else []
        wanted = [label for label in buttons if label in (*_MOVES, "Deal", "Again", "+1")]
        if not (self.solo or message):
            return self.user.slash(self.channel, "table", kind=self.kind)
        if not self.solo and self.random.random() < 0.05:
            return self.user.slash(self.channel, "verify")
        if wanted and self.random.random() < 0.9:
            return self.user.press(message, self.random.choice(wanted))
        return self._bet()

    def _bet(self):
        beside = self.random.choice([{}, {"pairs": "1"}])
        if self.solo:
            is_private = self.kind == "private"
            return self.user.slash(self.channel, "blackjack", bet="2", private=is_private, **beside)
        return self.user.slash(self.channel, "bet", amount="2", **beside)

    async def stand(self):
        """One press towards the end of the round. A button that is out of date redraws."""
        message = self.message
        if message and (ending := {"Stand", "Decline"} & {*message.buttons}):
            await self.user.press(message, ending.pop())
        elif self.solo:
            await self._bet()
        else:
            await self.user.slash(self.channel, "table")


async def kill_repeatedly(folder, database, kills, players, seed, advance=lambda: None):
    """Returns what was counted, and what was found wrong."""
    random, counts, faults = Random(seed), Counter(), []
    async with Loopback(record=False) as discord:
        guild, crowd = discord.guild(), []
        upload_cards(discord)
        for number in range(players):
            if number % AT_A_TABLE == 0:
                channel, kind = guild.channel(), KINDS[number // AT_A_TABLE % len(KINDS)]
            crowd.append(Player(discord.user(f"Player {number}"), channel, random, kind))
        bot = BotProcess(discord, folder, HOLECARD_DATABASE=database, HOLECARD_SHARD_COUNT=1)
        async with bot:
            for kill in range(1, kills + 1):
                await _kill_under_load(bot, crowd, random)
                stored = await _tables(database)
                counts.update({"kills": 1, "open rounds met": len(_in_play(stored))})
                crowds = [table for table in stored.values() if table.mode.is_crowd]
                counts["of them a crowd's"] += sum(bool(table.in_play) for table in crowds)
                faults += [f"kill {kill}: {fault}" for fault in _undone(crowd, stored)]
                # Nobody is playing, so the audit and the next start can share the time.
                verdict, _ = await asyncio.gather(_audit(bot), bot.start())
                faults += [f"kill {kill}: {line}" for line in verdict]
                advance()
            counts["rounds finished after the last"] = len(_in_play(stored))
            faults += await _finish(crowd, database, _in_play(stored))
            if code := await bot.terminate():
                faults.append(f"SIGTERM gave exit code {code}")
            faults += await _audit(bot)
        faults += [line for line in bot.output.splitlines() if " ERROR " in line]
    counts["interactions"] = sum(player.answered for player in crowd)
    [(counts["rounds"],)] = await _query(database, "SELECT COUNT(*) FROM rounds")
    return counts, faults


async def _kill_under_load(bot, crowd, random):
    def answered():
        return sum(player.answered for player in crowd)

    enough = answered() + len(crowd)
    playing = [asyncio.create_task(player.play()) for player in crowd]
    try:
        await bot.discord.until(lambda: answered() >= enough, within=30)
        await asyncio.sleep(random.uniform(*LOAD_SECONDS))
        await bot.kill()
    finally:
        for task in playing:
            task.cancel()
        await asyncio.wait(playing)
    for task in playing:
        if not task.cancelled():
            task.result()


async def _audit(bot):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "audit"),
        cwd=bot.folder,
        env=bot.env,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    output, _ = await process.communicate()
    return output.decode().splitlines() or ["the audit died"] if process.returncode else []


def _undone(crowd, stored):
    """Whatever version of a table has been shown, the one on disk is no older."""
    for player in crowd:
        if message := player.message:
            if player.kind == "private" and not message.ephemeral:
                yield f"{player.user.name}'s private hand is in public"
            table, shown = stamp_on(message.data)
            if table not in stored or stamp_of(stored[table]) < shown:
                yield f"table {table} showed version {shown}, which is not on disk"


async def _finish(crowd, database, rounds):
    """By pressing buttons alone: the timers would take far longer."""
    for _ in range(30):
        now = _in_play(await _tables(database))
        if not (left := {table for table in rounds if now.get(table) == rounds[table]}):
            break
        await asyncio.sleep(DOUBLE_TAP_SECONDS + 0.05)
        for player in crowd:
            if (player.user.id if player.solo else player.channel.id) in left:
                await player.stand()
    paid = {id for (id,) in await _query(database, "SELECT id FROM rounds")}
    return [f"round {id} could not be finished" for id in rounds.values() if id not in paid]


def _in_play(tables):
    return {id: table.last_bet for id, table in tables.items() if table.in_play}


async def _tables(database):
    texts = on_disk.texts_of(await _query(database, on_disk.ROWS))
    return {key.id: on_disk.table_of(text) for key, text in texts.items()}


async def _query(database, sql):
    async with await open_database(database, create=False) as db:
        return await db.read(sql)
