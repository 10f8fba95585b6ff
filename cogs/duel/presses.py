"""The presses on a duel's message, and how each kind of duel is opened."""

import asyncio
from collections.abc import Callable
from functools import partial
from weakref import WeakValueDictionary

from bot.chat.screen import Screen
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import CHIP, Message, Move, Refusal
from bot.tables import Draft, Key, Outdated, Place, Session, taps
from cogs.blackjack.hooks import Press, PressHandler
from cogs.duel import mode, stakes_offers, store, views
from cogs.duel.mode import duel_of
from cogs.duel.rules import Duel, State
from cogs.duel.strengths import Strength

_REMATCHES: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()
"""Two who press Rematch at once take turns, so that the second accepts the first one's offer."""


async def _opened(bot: Holecard, visit: Visit, duel: Duel) -> Session:
    """Open a duel at a table of its own."""

    def offer(draft: Draft) -> None:
        mode.offer(draft, visit.channel, duel)
        draft.table.language = visit.scope.language

    session = bot.pit.game(visit.guild, visit.cause, visit.channel)
    if duel.house:
        await session.count_chips([duel.house])  # it is dealt in at once
    await visit.change(session, offer)
    return session


async def post(bot: Holecard, visit: Visit, duel: Duel) -> None:
    """Open a duel in a new message, and ping anyone who is challenged by name."""
    session = await _opened(bot, visit, duel)
    await bot.messages.of(session).post(visit.reply)
    if duel.rival and not duel.house:
        await stakes_offers.ping(bot, visit, session.players[duel.rival])


async def _accept(press: Press) -> None:
    duel = duel_of(press.session.table)
    is_theirs = press.player != duel.host and duel.rival in (0, press.player)
    if duel.state is State.OFFERED and is_theirs:
        stakes_offers.check_may_pay(await press.bot.look(press.reply.interaction), duel.stake)
    await press.bet(mode.accept)
    press.bot.outbox.wake()
    await press.show()


async def _refuse(press: Press) -> None:
    # `press.player` also knows someone who was challenged and has no wallet.
    await press.act(lambda draft, _: mode.decline(draft, press.player))
    await press.show()


async def _wager(press: Press) -> None:
    def bet(draft: Draft, player: int) -> None:
        if press.seen.version != draft.table.dealt or draft.table.in_play:
            raise Outdated(taps.MOVED_ON)
        mode.bet(draft, player, int(press.value) * CHIP)

    await _take_turn(press, bet)


async def _move(press: Press) -> None:
    def move(draft: Draft, player: int) -> None:
        taps.check_move(draft, player, press.seen)
        mode.move(draft, player, Move(press.value))

    await _take_turn(press, move)


async def _take_turn(press: Press, action: Callable[[Draft, int], None]) -> None:
    try:
        await press.act_seated(action)
    except (Refusal, Outdated):  # even so, the press shows that they are here
        if press.session.table.is_open and press.player in duel_of(press.session.table).missed:
            await press.act_seated(mode.come_back)
        raise
    await press.show()


async def _strength(press: Press) -> None:
    await press.act(partial(mode.set_strength, strength=Strength(press.value)))
    await press.show()


async def _open_challenge(press: Press) -> None:
    """Put an open challenge in the place of a duel against the house."""
    bot, old = press.bot, press.session
    visit, _, _ = await stakes_offers.check(
        bot, await bot.look(press.reply.interaction), None, None
    )
    await press.act(mode.withdraw)
    session = await _opened(bot, visit, Duel(visit.player.id))
    await old.move(Place(old.place.channel))
    await bot.messages.of(session).answer(press.reply)


async def _ask_to_resign(press: Press) -> None:
    mode.check_playing(press.session.table, press.player)
    await press.reply.send(views.resigning(press.message.scene))


async def _resign(press: Press) -> None:
    await press.act_seated(mode.resign)
    press.message.redraw()
    await press.reply.update(Screen(text=Message("You resigned.")))


async def _rematch(press: Press) -> None:
    """Offer the same duel again, or accept if the other player has just offered it."""
    bot, last, player = press.bot, duel_of(press.session.table), press.player
    if player not in last.people:
        raise Refusal(mode.NOT_YOURS)
    visit, rival = await bot.look(press.reply.interaction), last.other(player)
    again = Duel(player, rival, last.stake, last.strength, begins=last.other(last.begins))
    if last.house:
        visit.check_may_play()
        await post(bot, visit, again)
        return
    visit.scope.check_has_bot()
    await stakes_offers.check_rematch(bot, visit, press.session.players[rival], last.stake)
    async with _REMATCHES.setdefault(press.session.key, asyncio.Lock()):
        if theirs := await _offered(bot, visit, again):
            await visit.change(theirs, partial(mode.accept, player=player))
            bot.outbox.wake()
        session = theirs or await _opened(bot, visit, again)
    await bot.messages.of(session).post(press.reply)
    if not theirs:
        await stakes_offers.ping(bot, visit, session.players[rival])


async def _offered(bot: Holecard, visit: Visit, wanted: Duel) -> Session | None:
    """Find the rival's own offer of this duel, in this channel."""
    if not (id := await store.open_duel(bot.db, wanted.rival)):
        return None
    session = bot.pit.game(visit.guild, id, visit.channel)
    theirs = (await session.look()).state
    is_same = (
        isinstance(theirs, Duel)
        and theirs.state is State.OFFERED
        and (theirs.rival, theirs.stake) == (wanted.host, wanted.stake)
    )
    return session if is_same and session.place.channel == visit.channel else None


PRESSES: dict[str, PressHandler] = {
    "accept": _accept,
    "refuse": _refuse,
    "wager": _wager,
    "move": _move,
    "strength": _strength,
    "open": _open_challenge,
    "resign": _ask_to_resign,
    "give-up": _resign,
    "rematch": _rematch,
}
