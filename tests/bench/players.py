"""People who read their message and press what it offers. Each `step` is true if it was served."""

import asyncio
import re
import time
from contextlib import suppress
from itertools import cycle

from bot.tables.taps import DOUBLE_TAP_SECONDS

SEATS = 6
BET = "2"

_TOTAL = re.compile(r"(hard|soft) (\d+)")
_UP = re.compile(r"shows (\w+)")
_TO_PLAY = re.compile(r"(Player\d+)\W* to play")
_OFFERED = re.compile(r"(Player\d+).* · ▶")
_BETTING = re.compile(r"^`\d` \W*(Player\d+)(.*)", re.MULTILINE)


def _buttons(message):
    rows = message.data["components"]
    return {
        button["label"]: button["custom_id"]
        for row in rows
        for button in row["components"]
        if "label" in button and not button.get("disabled")
    }


def _text(message):
    return message.data["embeds"][0]["description"]


def _stamp(message):
    """What changes when a press is served: a solo hand's ids, or the words on a table."""
    rows = message.data["components"]
    return rows and (rows[0]["components"][0]["custom_id"], _text(message))


def _move(text, buttons):
    """A rough basic strategy, so that rounds have a usual length and the coach finds mistakes."""
    if "Decline" in buttons:
        return "Decline"
    kind, points = _TOTAL.search(text, text.find("▶") + 1).groups()
    points, dealer_is_weak = int(points), _UP.search(text)[1] in "23456"
    if "Split" in buttons and (points == 16 or kind == "soft"):
        return "Split"
    if "Double" in buttons and points in (10, 11):
        return "Double"
    enough = 18 if kind == "soft" else 13 if dealer_is_weak else 17
    return "Hit" if points < enough and "Hit" in buttons else "Stand"


class Solo:
    is_mid_round = False
    """A solo hand can wait two minutes, so it need not be finished when a window closes."""

    def __init__(self, user, channel):
        self.user, self.channel, self.message = user, channel, None

    @property
    def has_open_hand(self):
        return bool(self.message) and "Again" not in _buttons(self.message)

    async def step(self, window, due=None):
        message = self.message
        if not (buttons := message and _buttons(message)):
            command = self.user.slash(self.channel, "blackjack", bet=BET)
            if served := await window.watch(command, due=due):
                self.message = command.message
            return served
        label = "Again" if "Again" in buttons else _move(_text(message), buttons)
        stamp = _stamp(message)
        press = self.user.press(message, custom_id=buttons[label])
        served = await window.watch(press, lambda: _stamp(message) != stamp, due)
        if served and label == "Again" and "Again" in _buttons(message):
            await asyncio.sleep(DOUBLE_TAP_SECONDS)  # or the next press would deal nothing
        return served


class Table:
    """Six players. They bet, press Deal and answer offers all at once, and then take turns."""

    def __init__(self, users, channel):
        self.users, self.channel, self.message = {u.name: u for u in users}, channel, None
        self._last = None, 0

    @property
    def is_mid_round(self):
        """A table left like this would time out during someone else's window."""
        buttons = self.message and _buttons(self.message)
        return bool(buttons) and ("+1" not in buttons or "Deal" in buttons)

    async def step(self, window, due=None):
        message = self.message
        if not (buttons := message and _buttons(message)):
            command = next(iter(self.users.values())).slash(self.channel, "table")
            if served := await window.watch(command, due=due):
                self.message = command.message
            return served
        if not (asked := self._asked()):
            with suppress(TimeoutError):
                await self.channel.until(message, self._asked)  # the dealer is playing
                return True
            self.message = None
            return False
        repeated, at = self._last
        if asked == repeated:  # any sooner, it would be taken for a double tap
            await asyncio.sleep(at + DOUBLE_TAP_SECONDS - time.perf_counter())
        stamp, self._last = _stamp(message), (asked, time.perf_counter() + 0.01)

        def press(name, label):
            def is_shown():
                is_alone = len(asked) == 1
                return _stamp(message) != stamp and (is_alone or self._asked().get(name) != label)

            pressed = self.users[name].press(message, custom_id=buttons[label])
            return window.watch(pressed, is_shown, due)

        presses = [press(name, label) for name, label in asked.items()]
        return await presses[0] if len(presses) == 1 else all(await asyncio.gather(*presses))

    def _asked(self):
        """Who has something to press, and what."""
        text, buttons = _text(self.message), _buttons(self.message)
        if "+1" in buttons:
            down = dict(_BETTING.findall(text)) if "Deal" in buttons else {}
            bets = {name: "+1" for name in self.users if name not in down}
            return bets or {name: "Deal" for name, rest in down.items() if "ready" not in rest}
        names = _OFFERED.findall(text) if "Decline" in buttons else _TO_PLAY.findall(text)
        return {name: _move(text, buttons) for name in names}


class FloorTable(Table):
    """The floor's message never changes, so its six players just press in turn."""

    is_mid_round = False

    def __init__(self, users, channel):
        super().__init__(users, channel)
        self._turns = cycle(self.users)

    def _asked(self):
        return {next(self._turns): "Stand"}
