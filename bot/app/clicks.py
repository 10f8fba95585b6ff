"""simcord's page expects a world that moves only when it is clicked. The demo's moves by itself."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Mapping
from typing import Any

from simcord.preview import Preview

REVISIONS_KEPT = 40

Layout = dict[str, list[str | None]]
"""The ids of each message's controls, in order."""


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
        """simcord drops any click on a page that is behind; Discord, only if the id has gone.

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
