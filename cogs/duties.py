"""What owners and staff both do, each from a command of their own."""

import discord

from bot.casino.acts import Act, Did
from bot.casino.amounts import Bounds
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import Message, Refusal
from bot.store import owners, players
from bot.store.owners import Deed
from bot.store.players import Player
from bot.views import owners as view
from bot.views.screen import Screen

ANY_AMOUNT = Bounds(least=1, step=1, off_step=Message("Amounts go no finer than 0.01."))


def begin(bot: Holecard, visit: Visit) -> Deed:
    """The deed to sign the log with. Its line is copied to the log channel afterwards."""
    bot.log_copier.follow(visit.guild)
    actor = visit.player
    return Deed(visit.guild, actor.id, visit.cause, int(visit.now), visit.user, actor.name)


async def close(
    bot: Holecard, visit: Visit, deed: Deed, where: int, user: discord.User | None
) -> None:
    pit = bot.pit
    session = pit.solo(visit.guild, user.id, where) if user else pit.shared(visit.guild, where)
    if not await pit.close(session):
        if user:
            raise Refusal("They have no solo hand open.")
        raise Refusal("No table is open in <#{channel}>.", channel=where)
    player = user and await players.find(bot.db, visit.guild, user.id)
    what = Act.of(Did.CLOSE_SOLO_HAND) if player else Act.of(Did.CLOSE_TABLE, channel=where)
    await bot.db.write(*deed.signed(what, player.id if player else None))
    await visit.reply.say(
        Message("Closed. Open bets were returned, and dealt hands were stood and paid.")
    )


async def log_page(bot: Holecard, guild: int, at: int) -> Screen:
    size = view.DEEDS_A_PAGE
    return view.log(await owners.log(bot.db, guild, size + 1, at * size), at)


async def recipient(bot: Holecard, visit: Visit, user: discord.User) -> Player:
    if await players.is_erased(bot.db, await bot.look_up(visit.guild, user)):
        raise Refusal(
            "They have no wallet here, and only they can open one. "
            "Try again once they have played or used `/daily`."
        )
    return await bot.player(visit.guild, user)
