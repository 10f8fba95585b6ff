"""A player at a channel's table, who acts only on what their own screen shows."""

import asyncio
import re

from bot.chat.taps import DOUBLE_TAP_SECONDS
from tests.loopback.reading import description, total_in_play, waited_for


async def play_a_round(user, table):
    """Bet 21 in quick taps, press Deal, and play it out. Returns how many moves they made."""

    async def sees(is_wanted):
        read = None

        def is_there():
            nonlocal read
            screen = user.sees(table)
            is_new, read = screen.data is not read, screen.data
            return is_new and is_wanted(screen) and screen

        return await user.world.until(is_there, within=60, every=0.02)

    await sees(lambda screen: "+10" in screen.buttons)
    for chip in ("+10", "+10", "+1"):
        await user.press(table, chip)
        await asyncio.sleep(0.15)
    await sees(lambda screen: len(re.findall(r"\*\* 21\b", description(screen))) >= 6)
    await user.press(table, "Deal")
    await sees(lambda screen: "+10" not in screen.buttons)

    moves, answered = 0, None
    while True:
        screen = await sees(
            lambda s, last=answered: "+10" in s.buttons or _asks(user, s) not in (None, last)
        )
        if "+10" in screen.buttons:
            return moves
        answered = _asks(user, screen)
        points = total_in_play(screen).points
        label = "Decline" if "Decline" in screen.buttons else "Hit" if points < 15 else "Stand"
        moves += label != "Decline"
        await asyncio.sleep(DOUBLE_TAP_SECONDS + 0.05)
        await user.press(table, label)


def _asks(user, screen):
    """What they are being asked, if anything. Others' answers to an offer do not change it."""
    if not waited_for(screen, [user.name]):
        return None
    return "offer" if "Decline" in screen.buttons else screen.data["embeds"][0]["url"]
