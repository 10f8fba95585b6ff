"""What a server's owners and staff do to one player."""

from bot.casino import breaks, ledger, players
from bot.casino.breaks import Bar
from bot.casino.ledger import HOUSE, Reason, Transfer
from bot.casino.log import Action, ActionCode, Actor
from bot.casino.players import Player
from bot.db import Database, Statement
from bot.engine import Message


async def grant(
    db: Database, actor: Actor, player: Player, amount: int, reason: str = "", *cap: Statement
) -> Player:
    """Give a player chips. Staff give a reason, and may have a cap to count them against."""
    transfer = Transfer(actor.key, Reason.GRANT, HOUSE, player.id, amount)
    what = Action.of(ActionCode.GRANT, amount=amount)
    if reason:
        what = Action.of(ActionCode.STAFF_GRANT, amount=amount, reason=reason)
    logged = actor.signed(what, player.id)
    return await players.write(db, player.id, *cap, transfer.at(actor.at), *logged)


async def take(
    db: Database, actor: Actor, player: Player, amount: int, reason: str = "", *cap: Statement
) -> Player:
    """Take a player's chips, with a reason and a cap as for `grant`."""
    transfer = Transfer(actor.key, Reason.TAKE, player.id, HOUSE, amount)
    why = {"reason": reason} if reason else {}
    logged = actor.signed(Action.of(ActionCode.TAKE, amount=amount, **why), player.id)
    return await players.write(db, player.id, *cap, transfer.at(actor.at), *logged)


async def set_balance(db: Database, actor: Actor, player: Player, amount: int) -> Player:
    params = actor._asdict() | {"id": player.id, "amount": amount}
    staked = Message(
        "They have {currency} on a table. Wait for the round to end, or use `/casino close`."
    )
    return await players.write(
        db,
        player.id,
        Statement(f"{ledger.setting_balances(Reason.SET, ':amount')} AND id = :id", params),
        Statement("SELECT 1 FROM players WHERE id = :id AND staked = 0", params, or_refuse=staked),
        *actor.signed(Action.of(ActionCode.SET_BALANCE, amount=amount), player.id),
    )


async def bar(db: Database, actor: Actor, bar: Bar) -> None:
    subject = await _subject(db, actor, bar)
    ends = None if bar.until == breaks.NO_END else bar.until
    logged = actor.signed(Action.of(ActionCode.BAR, ends=ends, reason=bar.reason), subject)
    await db.write(breaks.barring(actor.guild, bar), *logged)


async def unbar(db: Database, actor: Actor, bar: Bar) -> None:
    logged = actor.signed(Action.of(ActionCode.UNBAR), await _subject(db, actor, bar))
    await db.write(breaks.unbarring(actor.guild, bar.user), *logged)


async def _subject(db: Database, actor: Actor, bar: Bar) -> int | None:
    """Find whom the log is to name. Someone who has erased their data is not stored again."""
    return await players.named(db, actor.guild, bar.user, bar.name) if bar.name else None
