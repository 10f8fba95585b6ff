"""Opening a contest in a `room`, and playing its rounds."""

from asyncio import sleep

from bot.db import Statement
from bot.engine import CHIP
from bot.tables import betting
from cogs.tournament import lobby, mode
from cogs.tournament.rules import Terms
from tests.support.books import CHANNEL, GUILD, NOW, enter

ID = 77
WIN = "Th 9c Td Ts"
LOSS = "Th Tc 9d Ts"


def session(room, id=ID):
    return room.pit.game(GUILD, id, CHANNEL)


async def open_with(room, *names, **terms):
    """A lobby that starts in a minute, for 100 each."""

    def open_lobby(draft, host):
        offer = Terms(host, NOW + 60, buy_in=100 * CHIP, capped=False)._replace(**terms)
        mode.open_lobby(draft, CHANNEL, offer)

    await room.do("Host", open_lobby, at=session(room))
    for name in names:
        await room.do(name, lobby.join, at=session(room))


async def begin_with(room, *names, **terms):
    await open_with(room, *names, **terms)
    await room.do("Host", lobby.start, at=session(room))


async def offer_duel(room, rival, **terms):
    """An offer such as the last release stored."""
    invited = (await enter(room.db, rival)).id
    await open_with(room, "Host", invited=invited, **terms)
    await room.do(rival, lambda draft, player: draft.amend_seat(player), at=session(room))
    await room.db.write(Statement("UPDATE contests SET is_duel = 1", {}))


async def play_round(room, cards=WIN, **bets):
    """These players bet, and the timers do the rest."""
    room.stack(cards)
    played = (await session(room).look()).state.played
    for name, chips in bets.items():
        await room.do(name, betting.add, chips * CHIP, at=session(room))
    while session(room).table.state.played == played:
        assert session(room).table.is_open
        await sleep(1)


async def until_dealt(room):
    while not session(room).table.in_play:
        assert session(room).table.is_open
        await sleep(1)


async def ending(room):
    """The contest, once the timers have played what is left of it."""
    for _ in range(1000):
        if not (table := await session(room).look()).is_open:
            return table.state
        await sleep(5)
    raise AssertionError("It never ended.")


async def wallets(room, *names):
    return [(await room.chips(name))[0] for name in names]
