"""Adapts simcord, which expects a world that moves only when it is clicked, to one with a clock."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from io import BytesIO
from typing import Any

import simcord
from PIL import Image
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker

from bot.client import Holecard

LOCALES = {"Lola": "es-ES"}
PATIENCE_SECONDS = 120
LOOK_SECONDS = 0.004

REVISIONS_KEPT = 40

Layout = dict[str, list[str | None]]
"""The ids of each message's controls, in order."""


def _set_locale(event: str, payload: Any) -> None:
    """Give an interaction its user's locale, as simcord gives them all the same."""
    if event == "INTERACTION_CREATE":
        user = payload.get("member", payload)["user"]
        payload["locale"] = LOCALES.get(user["username"], payload["locale"])


class Simulation(simcord.Env):
    """A simulated Discord in which time passes only through `advance_time`.

    As it comes, simcord also fires timers by the wall clock, and makes a click sit out any that
    are due within its timeout. That forces a timeout too short for drawing a chart.
    """

    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot, settle_timeout=PATIENCE_SECONDS, check_errors=False)
        self.backend.subscribers.insert(0, _set_locale)

    def _schedule_timer(self, record: Any, *details: Any) -> None:
        if record.when - self._virtual_time < 0.001:  # a way of yielding, not a wait
            super()._schedule_timer(record, *details)

    async def _settle_internal(self, **options: Any) -> None:
        # Only by looking again does simcord find that a task has gone back to sleep.
        options["idle"] = LOOK_SECONDS
        options["timeout"] = PATIENCE_SECONDS  # simcord gives a start only five
        await super()._settle_internal(**options)


class ReadyCards(MediaWorker):
    """Serves the bot's own card pictures as they are.

    simcord would start a process to check each, and show any beyond eight at once as broken.
    """

    def __init__(self, pictures: Iterable[bytes]) -> None:
        super().__init__()
        self._cards = set(pictures)

    async def validate(self, key: str, blob: bytes, **options: Any) -> MediaInfo:
        if blob not in self._cards:
            return await super().validate(key, blob, **options)
        width, height = Image.open(BytesIO(blob)).size
        return MediaInfo("PNG", width, height, 1, width * height * 4, blob, "image/png")


class Clicks:
    """Lets the page's clicks through while the clock and the simulated players move."""

    def __init__(self, preview: Preview, channel: int) -> None:
        self.turn = asyncio.Lock()
        """A click that lands while the clock is moving would freeze the page until a reload."""
        self._preview, self._channel = preview, channel
        self._shown: defaultdict[str, deque[tuple[int, Layout]]] = defaultdict(
            lambda: deque(maxlen=REVISIONS_KEPT)
        )
        self._act, self._publish = preview._action, preview._publish
        preview._action = self._act_in_turn  # type: ignore[method-assign]
        preview._publish = self._publish_and_remember  # type: ignore[method-assign]

    def _layout(self) -> Layout:
        messages = self._preview.env.backend.messages.get(self._channel, {})
        return {
            str(id): [
                control.get("custom_id")
                for row in message.components
                for control in row.get("components", [])
            ]
            for id, message in messages.items()
        }

    def _publish_and_remember(self, page: Any, *details: Any, **options: Any) -> None:
        self._publish(page, *details, **options)
        self._shown[page.id].append((page.revision, self._layout()))

    async def _act_in_turn(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self.turn:
            page = self._preview._get_page(context_id)
            if isinstance(body, Mapping) and self._means_the_same(page.id, body):
                body = {**body, "published_revision": page.revision}
            return await self._act(context_id, body)

    def _means_the_same(self, page: str, body: Mapping[str, Any]) -> bool:
        """Whether a click on a page that is behind still names the same control.

        simcord drops any such click; Discord, only if the id has gone.
        The page names a button by its place, so the message must still have the same layout.
        """
        if body.get("kind") not in ("click", "select"):
            return True
        message = str(body.get("target_id"))
        return any(
            layout.get(message) == self._layout().get(message)
            for revision, layout in self._shown[page]
            if revision == body.get("published_revision")
        )
