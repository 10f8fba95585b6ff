"""Someone who tries every control that they come across, and cannot read the labels."""

import re
from asyncio import sleep
from collections import Counter

from tests.loopback.limits import BUTTON, SELECT, TEXT_INPUT, walk

USER_MENU, ROLE_MENU = 5, 6
TYPED = ("?", "20")
"""One that any form refuses, and one that most take."""


class Crawler:
    def __init__(self, channel, role):
        self.channel, self.role = channel, role
        self.tried = Counter()
        self.commands = set()

    async def settle(self):
        await sleep(1)

    async def slash(self, user, command, channel=None, /, **options):
        self.commands.add(command)
        answer = await user.slash(channel or self.channel, command, **options)
        await self.settle()
        return answer

    async def explore(self, user, command, /, **options):
        """Run a command, and follow all that leads from its answer."""
        await self.follow(await self.slash(user, command, **options))

    async def follow(self, answer):
        if answer.modal:
            for text in TYPED:
                fields = [p for p in walk(answer.modal["components"]) if "custom_id" in p]
                values = [text if p["type"] == TEXT_INPUT else self._pick(p) for p in fields]
                filled = await answer.user.submit(answer, *values)
                await self.settle()
                await self.follow(filled)
        for message in filter(None, (answer.message, *answer.followups)):
            if not any(c["custom_id"].startswith("table:") for c in message.controls):
                await self.crawl(answer.user, message)

    async def crawl(self, user, message):
        """Each press starts from the screen as it is now, as if there were copies of it."""
        screen = message.data
        for control, choice in self.ways(message):
            if not self.tried[_kind(control, choice)] and not message.deleted:
                message.data = screen
                await self.follow(await self._use(user, message, control, choice))

    async def play(self, users, message, presses):
        """They take turns to press whatever has been tried least."""
        for turn in range(presses):
            if not (ways := self.ways(message)) or message.deleted:
                return
            control, choice = min(ways, key=lambda way: self.tried[_kind(*way)])
            answer = await self._use(users[turn % len(users)], message, control, choice)
            if answer.message is not message:
                await self.follow(answer)

    async def press(self, user, message, pattern):
        """The button whose id matches."""
        [control, *_] = [c for c in message.controls if re.search(pattern, c["custom_id"])]
        return await self._use(user, message, control, None)

    def ways(self, message):
        return [
            (control, option["value"])
            for control in message.controls
            if not control.get("disabled")
            for option in control.get("options", [{"value": None}])
        ]

    async def _use(self, user, message, control, choice):
        self.tried[_kind(control, choice)] += 1
        if control["type"] == BUTTON:
            answer = await user.press(message, custom_id=control["custom_id"])
        else:
            things = {SELECT: choice, USER_MENU: user, ROLE_MENU: self.role}
            thing = things.get(control["type"], self.channel)
            answer = await user.select(message, thing, custom_id=control["custom_id"])
        await self.settle()
        return answer

    def _pick(self, menu):
        if menu["type"] == SELECT:
            return [menu["options"][0]["value"]]
        return []


def _kind(control, choice):
    """Controls that differ only in their numbers lead to the same screens."""
    way = f"{control['custom_id']} {choice}"
    if way.startswith("lesson:"):
        return way
    if way.startswith("board:"):  # else every board would be seen for every period
        return choice or control["label"]
    return re.sub(r"[0-9a-f]{6,}|-?\d+", "#", way)
