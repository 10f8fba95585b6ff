"""People who read their message and press what it offers. Each `step` is true if it was served."""

import asyncio
import re
import time
from contextlib import suppress
from itertools import cycle

from bot.chat.taps import DOUBLE_TAP_SECONDS
from tests.bench.window import sleep_until
from tests.loopback.reading import description, total_in_play, up_card, waited_for

SEATS = 6
BET = "2"
PAUSE_SECONDS = DOUBLE_TAP_SECONDS + 0.02
"""Any sooner after their last tap or a change of buttons, a press would be ignored."""


def _buttons(message):
    rows = message.data["components"]
    return {
        button["label"]: button["custom_id"]
        for row in rows
        for button in row["components"]
        if "label" in button and not button.get("disabled")
    }


def _stamp(message):
    """What changes when a press is served: a solo hand's ids, or a table's mark and words."""
    rows = message.data["components"]
    return rows and (rows[0]["components"][0]["custom_id"], message.data["embeds"])


def _move(message, buttons):
    """A rough basic strategy, so that rounds have a usual length and the coach finds mistakes."""
    if "Decline" in buttons:
        return "Decline"
    (points, is_soft), dealer_is_weak = total_in_play(message), up_card(message)[0] in "23456"
    if "Split" in buttons and (points == 16 or is_soft):
        return "Split"
    if "Double" in buttons and points in (10, 11):
        return "Double"
    enough = 18 if is_soft else 13 if dealer_is_weak else 17
    return "Hit" if points < enough and "Hit" in buttons else "Stand"


class Solo:
    is_mid_round = False
    """A solo hand can wait two minutes, so it need not be finished when a window closes."""

    def __init__(self, user, channel):
        self.user, self.channel, self.message = user, channel, None
        self._tapped_at = 0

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
        label = "Again" if "Again" in buttons else _move(message, buttons)
        return await self._press(buttons[label], window, due)

    async def _press(self, custom_id, window, due):
        await sleep_until(self._tapped_at + PAUSE_SECONDS)
        message, stamp, self._tapped_at = self.message, _stamp(self.message), time.perf_counter()
        press = self.user.press(message, custom_id=custom_id)
        return await window.watch(press, lambda: _stamp(message) != stamp, due)


class Typist(Solo):
    """Types `/blackjack` for each hand, and stands. Each hand is a new message, so none waits."""

    async def step(self, window, due=None):
        buttons = _buttons(self.message) if self.message else {}
        if not (label := next((b for b in ("Decline", "Stand") if b in buttons), None)):
            self.message, self._tapped_at = None, 0
            return await super().step(window, due)
        served = await self._press(buttons[label], window, due)
        if label == "Stand":
            self.message = None
        return served


class Table:
    """Six players. They bet, press Deal and answer offers all at once, and then take turns."""

    pause = PAUSE_SECONDS

    def __init__(self, users, channel):
        self.users, self.channel, self.message = {u.name: u for u in users}, channel, None
        self._pressed = {}
        """The id that each label had when it was last pressed. Ids change with the round."""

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
        if "+1" not in buttons:
            await asyncio.sleep(self.pause)
            due = due and due + self.pause
        stamp = _stamp(message)
        self._pressed |= {label: buttons[label] for label in asked.values()}

        def press(name, label):
            def is_shown():
                if label == "+1":
                    return _stamp(message) != stamp and name in description(message)
                is_alone = len(asked) == 1
                return _stamp(message) != stamp and (is_alone or self._asked().get(name) != label)

            pressed = self.users[name].press(message, custom_id=buttons[label])
            return window.watch(pressed, is_shown, due)

        presses = [press(name, label) for name, label in asked.items()]
        return await presses[0] if len(presses) == 1 else all(await asyncio.gather(*presses))

    def _asked(self):
        """Who has something to press, and what."""
        message, buttons = self.message, _buttons(self.message)
        if "+1" not in buttons:
            return {name: _move(message, buttons) for name in waited_for(message, self.users)}
        left = [b for b in ("+1", "Deal") if b in buttons and self._pressed.get(b) != buttons[b]]
        return dict.fromkeys(self.users, left[0]) if left else {}


class FloorTable(Table):
    """The floor's message never changes, so its six players just press in turn."""

    is_mid_round = False
    pause = 0
    """It ignores no tap, and waiting would keep it from its peak."""

    def __init__(self, users, channel):
        super().__init__(users, channel)
        self._turns = cycle(self.users)

    def _asked(self):
        return {next(self._turns): "Stand"}


class Duel:
    """Two players, who bet 2 in turn, play their hands, and then begin another duel."""

    is_mid_round = False

    def __init__(self, users, channel):
        self.users, self.channel, self.message = users, channel, None

    async def step(self, window, due=None):
        host, rival = self.users
        if not self.message or "Rematch" in _buttons(self.message):
            command = host.slash(self.channel, "duel", user=rival)
            if served := await window.watch(command, due=due):
                self.message = command.message
            return served
        message = self.message
        await self.channel.until(message, lambda: _buttons(message).keys() - {"Resign"})
        await asyncio.sleep(PAUSE_SECONDS)
        buttons, stamp = _buttons(message), _stamp(message)
        if "Rematch" in buttons:
            return await self.step(window)
        label = next((b for b in ("Accept", BET, "1") if b in buttons), None)
        heading = re.findall(r"\w+", description(message).splitlines()[0])
        user = host if host.name in heading and label != "Accept" else rival
        press = user.press(message, custom_id=buttons[label or _move(message, buttons)])
        return await window.watch(press, lambda: _stamp(message) != stamp)
