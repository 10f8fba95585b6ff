"""What hosting a tournament takes, whether by command or by a repeat."""

from contextlib import suppress

import discord

from bot.casino import Casino
from bot.casino.acts import Act, Did
from bot.casino.contests import Terms
from bot.chat import failures
from bot.chat.staff import Rank
from bot.store import Statement, staff
from bot.store.owners import Deed
from bot.store.players import Player


def barring(terms: Terms, rank: Rank) -> Terms:
    """Staff cannot win what they put up. An owner could simply grant it."""
    is_barred = rank is Rank.STAFF and (terms.prize or terms.role)
    return terms._replace(barred=terms.host if is_barred else 0)


def accounts(
    casino: Casino, host: Player, rank: Rank, deed: Deed, channel: int, terms: Terms
) -> list[Statement]:
    """What is stored with a lobby: its line in the log, and its prize against a staff cap."""
    statements = []
    if terms.prize and rank is Rank.STAFF:
        statements += staff.spending(casino, host, deed.key, terms.prize, deed.at)
    if terms.prize or terms.role:
        what = Act.of(Did.HOST_TOURNAMENT, channel=channel, prize=terms.prize, role=terms.role)
        statements += deed.signed(what)
    return statements


async def is_gone(server: discord.Guild, channel: int) -> bool:
    if server.unavailable or server.get_channel_or_thread(channel):
        return False
    with suppress(*failures.FAILURES):  # in doubt, it goes on
        try:
            await server.fetch_channel(channel)
        except discord.NotFound:
            return True
    return False
