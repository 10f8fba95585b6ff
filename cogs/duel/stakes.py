"""A duel's offer and stakes. They are stored as a contest's entries, under the same limits."""

from collections.abc import Mapping

from bot.db import Database, Statement
from bot.tables import Draft
from cogs.wallet import contests
from cogs.wallet.contests import Offer, Standing, Why, unable

__all__ = [
    "START",
    "WAIT_SECONDS",
    "Why",
    "accept",
    "begin",
    "call_off",
    "offer",
    "pay",
    "unable",
    "voiding",
    "was_turned_down",
]

WAIT_SECONDS = 5 * 60
START = "duel-start"
"""The kind of intent that pings a duel's players. It is stored, so it never changes."""


def offer(draft: Draft, channel: int, host: int, invited: int, stake: int) -> None:
    """Store a challenge, and take its host's stake. `invited` is 0 if no person is named."""
    terms = Offer(host, int(draft.now) + WAIT_SECONDS, is_duel=True, invited=invited)
    draft.besides.append(contests.opening(draft.key, channel, terms, draft.now))
    draft.besides += contests.joining(draft, host, stake, capped=True)


def accept(draft: Draft, player: int, stake: int) -> None:
    """Take the second player's stake, and queue a ping for both."""
    draft.besides += contests.joining(draft, player, stake, capped=True)
    draft.besides += contests.queuing(draft.key.id, START, draft.now)


def begin(draft: Draft) -> None:
    draft.besides += contests.beginning(draft.key.id, draft.now)


def call_off(draft: Draft, why: str) -> None:
    draft.besides += contests.calling_off(draft.key.id, Why(why), draft.now)


def pay(draft: Draft, stacks: Mapping[int, int], winner: int | None, stake: int) -> None:
    """Store the result. The winner takes both stakes, and in a draw each takes their own."""
    ranked = sorted(
        Standing(1 if winner in (None, player) else 2, player, stack, is_out=False)
        for player, stack in stacks.items()
    )
    prizes = dict.fromkeys(stacks, stake) if winner is None else {winner: 2 * stake}
    draft.besides += contests.finishing(draft.key.id, ranked, prizes, draft.now)


def voiding(purse: int, now: float) -> list[Statement]:
    return contests.calling_off(purse, Why.CANCELLED, now)


async def was_turned_down(db: Database, guild: int, host: int, invited: int, since: float) -> bool:
    """Whether a duel between the same host and rival has come to nothing since a time."""
    sql = """
        SELECT 1 FROM contests WHERE guild = :guild AND ended_at > :since
            AND host = :host AND invited = :invited AND state = 'called-off' LIMIT 1
    """
    rows = await db.read(sql, guild=guild, host=host, invited=invited, since=int(since))
    return bool(rows)
