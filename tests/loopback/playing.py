"""A player at a channel's table, who acts only on what their own screen shows."""

import asyncio
import re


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
    await sees(lambda screen: screen.text.count("**21**") == 6)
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
        points = int(re.search(r"(?:hard|soft) (\d+)|$", answered)[1] or 21)
        label = "Decline" if "Decline" in screen.buttons else "Hit" if points < 15 else "Stand"
        moves += label != "Decline"
        await user.press(table, label)


def _asks(user, screen):
    """The line that waits for them."""
    line = re.search(rf"{user.name}\*\* \d+ · (▶.*)", screen.text)
    return line and line[1]
