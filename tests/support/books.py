"""Entries to put in the books, with no table to play them at."""

from itertools import count

from bot.casino import log, players
from bot.casino.books import rules_of
from bot.casino.ledger import HOUSE, Reason, Transfer, on_table
from bot.engine import CHIP, Box, Hand, Move, Outcome, Play, Shoe
from bot.rounds import store as rounds
from bot.rounds.record import Deal, Made, Note, Record
from bot.tables import store as tables
from bot.tables.store import Key, Place

# As wide as Discord's ids, and after 2038, so that nothing gets by with 32 bits.
GUILD, USER, CHANNEL = 7 * 10**17, 81 * 10**16, 9 * 10**17
NOW = 2_209_032_000
"""Noon on Sunday 1 January 2040."""
START = 1000 * CHIP

keys = count(2**62)


async def enter(db, name="Ann", guild=GUILD, start=START):
    """The same name is always the same user."""
    user = USER + int.from_bytes(name.encode())
    return await players.enter(db, guild, user, name, start, NOW)


async def again(db, player):
    """The player as the books now have them."""
    return (await players.read(db, [player.id]))[player.id]


def new_actor(player=log.HOST, guild=GUILD):
    return log.Actor(guild, player, next(keys), NOW)


def grant(player, amount, key=None):
    return Transfer(key or next(keys), Reason.GRANT, HOUSE, player.id, amount).at(NOW)


def solo_table(player, stakes):
    key, state = Key(player.guild, player.user_id), f"{player.name}'s hand"
    return tables.save(key, Place(CHANNEL), bool(stakes), stakes, state)


async def stake(db, player, amount):
    bet = Transfer(next(keys), Reason.BET, player.id, on_table(player.id), amount)
    return await players.write(db, player.id, solo_table(player, {player.id: amount}), bet.at(NOW))


async def settle(db, player, bet, net, *, at=NOW, season=1, cards="Th 9c"):
    """End a round whose bet is on the table."""
    outcome = Outcome.WIN if net > 0 else Outcome.LOSE if net < 0 else Outcome.PUSH
    record = Record(
        *(next(keys), player.guild, season, at, None),
        rules_of("classic", {}),
        Deal(Shoe(bytes(32), "salt", 6), 0, True),
        {1: Box(player.id, bet, (Hand(tuple(cards.split()), bet, outcome, net),), 0, 0)},
        ("Td", "8s"),
        (Made(Play(1, Move.STAND, 0), bet, Note.HINTED),),
    )
    payments = (
        Transfer(record.id, Reason.LOSS, on_table(player.id), HOUSE, -net),
        Transfer(record.id, Reason.RETURN, on_table(player.id), player.id, bet + min(net, 0)),
        Transfer(record.id, Reason.WIN, HOUSE, player.id, net),
    )
    paid = [transfer.at(at) for transfer in payments if transfer.amount > 0]
    await db.write(solo_table(player, {}), *paid, *rounds.settle(record))
    return record


async def play(db, player, net, **details):
    bet = abs(net) or CHIP
    await stake(db, player, bet)
    return await settle(db, player, bet, net, **details)


async def contents(db):
    """Every row that a copy has to carry."""
    names = set(await db.driver.table_names()) - {"meta"}
    return {name: set(map(tuple, await db.report(f"SELECT * FROM {name}"))) for name in names}
