"""Who may challenge whom, for how much, and when a challenge pings."""

from contextlib import suppress

import discord

from bot.casino import players
from bot.casino.players import Player
from bot.chat import failures
from bot.chat.line import give_up_turn
from bot.chat.visit import Visit
from bot.chat.wording import aloud
from bot.client import Holecard
from bot.engine import Message, Refusal
from bot.text.amounts import Bounds
from cogs.duel import stakes
from cogs.wallet import buy_ins
from cogs.wallet.rules import NOT_IN_SERVER

QUIET_SECONDS = 3600
"""After a challenge that came to nothing, how long the same challenger's next ones ping nobody."""


async def check(
    bot: Holecard, visit: Visit, user: discord.User | None, typed: str | None
) -> tuple[Visit, int, int]:
    """Check a challenge. Gives its host's visit, the rival's id or else 0, and the stake.

    The host gets a wallet only if it passes, and the rival gets none.
    """
    visit.check_may_play()
    visit.scope.check_has_bot()
    stake = buy_ins.read(visit, typed, Bounds(visit.player.balance, least=0))
    if not user:
        return await bot.visit(visit.reply.interaction), 0, stake
    if user.id == visit.user:
        raise Refusal("Pick someone other than yourself.")
    if not isinstance(user, discord.Member):
        raise Refusal(NOT_IN_SERVER)
    await _check_rival(bot, visit, await bot.look_up(visit.guild, user))
    visit = await bot.visit(visit.reply.interaction)
    return visit, await players.named(bot.db, visit.guild, user.id, user.display_name), stake


async def check_rematch(bot: Holecard, visit: Visit, rival: Player, stake: int) -> None:
    visit.check_may_play()
    check_may_pay(visit, stake)
    await _check_rival(bot, visit, (await players.read(bot.db, [rival.id]))[rival.id])


def check_may_pay(visit: Visit, stake: int) -> None:
    buy_ins.check_may_pay(visit, stake, capped=True)


async def _check_rival(bot: Holecard, visit: Visit, rival: Player) -> None:
    # Breaks, bars and erasures are private, so the cause is not given.
    if not rival.user_id or visit.now < rival.break_until or await players.is_erased(bot.db, rival):
        raise Refusal("They cannot be challenged now.")


async def ping(bot: Holecard, visit: Visit, rival: Player) -> None:
    """Ping the rival, since a name in an embed notifies nobody."""
    since = visit.now - QUIET_SECONDS
    if await stakes.was_turned_down(bot.db, visit.guild, visit.player.id, rival.id, since):
        await visit.reply.say(Message("I pinged them recently, so not this time."))
    elif user := rival.user_id:
        text = Message("{player} you have been challenged to a duel.", player=f"<@{user}>")
        mentions = discord.AllowedMentions(users=[discord.Object(user)])
        give_up_turn()
        with suppress(*failures.FAILURES), aloud(visit.casino):
            await visit.reply.interaction.followup.send(str(text), allowed_mentions=mentions)
