"""What a server's owners do to one wallet."""

from bot.casino import ledger, players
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


async def take(db: Database, actor: Actor, player: Player, amount: int) -> Player:
    transfer = Transfer(actor.key, Reason.TAKE, player.id, HOUSE, amount)
    logged = actor.signed(Action.of(ActionCode.TAKE, amount=amount), player.id)
    return await players.write(db, player.id, transfer.at(actor.at), *logged)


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
