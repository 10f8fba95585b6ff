"""Playing against a real process, whose shoes cannot be stacked, and typing commands beside it."""

import asyncio
import os
import sys

import aiohttp

from bot.chat.table import emojis
from bot.chat.taps import DOUBLE_TAP_SECONDS

ENDING_MOVES = ("Decline", "Stand")


async def open_hand(user, channel):
    """A solo hand with 10 chips on it that waits for a move."""
    for _ in range(20):
        hand = (await user.slash(channel, "blackjack", bet="10")).message
        if moves(hand):
            return hand
    raise AssertionError(f"no hand needed a move: {hand!r}")


def moves(message):
    return [move for move in ENDING_MOVES if move in message.buttons]


async def finish(user, hand):
    """Decline and stand, on the buttons that the hand has now."""
    for _ in ENDING_MOVES:
        await asyncio.sleep(DOUBLE_TAP_SECONDS + 0.05 if moves(hand) else 0)
        if moves(hand):
            answer = await user.press(hand, moves(hand)[0])
            assert answer.message is hand, answer.message
    await user.world.until(lambda: "Again" in hand.buttons)


async def holecard(database, *arguments):
    """What a command that succeeds prints."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", *map(str, arguments)),
        env=os.environ | {"HOLECARD_DATABASE": str(database), "PYTHONUTF8": "1"},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    printed, complaints = await process.communicate()
    assert process.returncode == 0, printed + complaints
    return printed.decode()


async def refusal(bot):
    """The one line with which a bot refuses to run."""
    await bot.spawn()
    assert await bot.wait() == 1, bot.output
    [line] = bot.output.splitlines()
    return line


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


def has_cards(discord):
    return len(discord.emojis) == len(emojis.NAMES)
