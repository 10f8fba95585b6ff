"""How a later feature withholds advice from someone, or adds a page to `/strategy`."""

from bot.chat.screen import Component
from bot.client import Holecard


class StrategyPage:
    """A cog with a page of its own in `/strategy`. `views.CHART_ROUTE` leads back from it."""

    def strategy_button(self) -> Component:
        """Make the button that opens the page."""
        raise NotImplementedError


class AdviceGuard:
    """A cog that can shut hints, the chart and drills for a person."""

    async def check_may_advise(self, user: int, now: float) -> None:
        """Raise a `Refusal` if this person may not be shown the best moves just now."""


async def check_may_advise(bot: Holecard, user: int, now: float) -> None:
    """Ask every guard. Call this before showing anyone a best move."""
    for guard in bot.features(AdviceGuard):
        await guard.check_may_advise(user, now)
