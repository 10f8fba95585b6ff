"""A buy-in is still its player's, until the contest pays or returns it."""

from asyncio import gather, sleep
from unittest.mock import AsyncMock

import pytest

from bot.casino import deposits, imports, owners, players
from bot.casino.ledger import Reason
from bot.engine import CHIP, Refusal
from bot.tables import betting
from cogs.tournament import lobby, state
from cogs.tournament.rules import State
from cogs.wallet import store as stored_wallets
from cogs.wallet.contests import Why
from tests.cogs.tournament.contest import (
    WIN,
    begin_with,
    ending,
    offer_duel,
    open_with,
    play_round,
    session,
    until_dealt,
    wallets,
)
from tests.support.books import GUILD, NOW, enter, keys, new_actor


async def import_balance(room, name, chips):
    user = (await enter(room.db, name)).user_id
    async with room.pit.cleared(GUILD, {user}):
        await imports.import_balances(
            room.db, new_actor(), [(user, chips * CHIP, name)], AsyncMock()
        )


async def test_it_is_exported_and_earns_no_top_up(room):
    await room.set(daily_chips=0)
    await open_with(room, "Ann", buy_in=1000 * CHIP)
    ann, casino = await enter(room.db, "Ann"), await room.pit.casinos.get(GUILD)
    assert await room.chips("Ann") == (0, 1000)
    assert (ann.user_id, 1000 * CHIP, "Ann") in await players.balances(room.db, GUILD)
    with pytest.raises(Refusal, match="If you go broke"):
        await stored_wallets.claim(room.db, casino, ann, next(keys), NOW)


async def test_no_balance_is_set_under_it(room):
    await open_with(room, "Ann")
    with pytest.raises(Refusal, match="chips on a table"):
        await owners.set_balance(room.db, new_actor(), await enter(room.db, "Ann"), 0)


async def test_it_comes_back_each_time_that_its_player_leaves(room):
    await open_with(room)
    for action in (lobby.join, lobby.leave) * 2:
        await room.do("Ann", action, at=session(room))
    assert await room.chips("Ann") == (1000, 0)


@pytest.mark.parametrize("stage", ["lobby", "betting", "play"])
async def test_an_import_takes_out_its_own_player_and_the_others_play_on(room, stage):
    await open_with(room, "Ann", "Ben", "Cy", rounds=4)
    if stage != "lobby":
        await sleep(61)
        await play_round(room, Ann=500, Ben=20, Cy=10)
    if stage == "play":
        room.stack(WIN)
        for name in ("Ann", "Ben", "Cy"):
            await room.do(name, betting.add, 10 * CHIP, at=session(room))
        await until_dealt(room)
    await import_balance(room, "Ann", 40)
    await room.restart()
    if stage == "lobby":
        await sleep(61)
    while not state.is_decided(session(room).table):
        await play_round(room, Ben=20, Cy=10)
    assert (await ending(room)).state is State.FINISHED
    assert await wallets(room, "Ann", "Ben", "Cy") == [40, 1100, 900]


@pytest.mark.parametrize("is_accepted", [False, True])
async def test_an_import_calls_off_its_players_duel(room, is_accepted):
    await offer_duel(room, "Ann")
    if is_accepted:
        await room.do("Ann", lobby.accept, at=session(room))
    await import_balance(room, "Host", 40)
    assert session(room).table.state.why is Why.TOO_FEW
    assert await wallets(room, "Host", "Ann") == [40, 1000]


async def test_an_import_after_the_last_round_lets_the_prizes_be_paid_first(room):
    await begin_with(room, "Ann", "Ben", rounds=1)
    await play_round(room, Ann=10, Ben=20)
    await import_balance(room, "Ann", 40)
    assert (await ending(room)).state is State.FINISHED
    assert await wallets(room, "Ann", "Ben") == [40, 1100]


async def test_someone_with_a_hand_open_is_not_taken_out_for_nothing(room):
    await open_with(room, "Ann")
    await room.deal_solo(WIN)
    assert not await room.pit.return_deposits(GUILD, {(await enter(room.db, "Ann")).user_id})
    assert await room.chips("Ann") == (800, 200)


async def test_someone_whose_purchase_is_pending_is_not_taken_out_for_nothing(room):
    await open_with(room, "Ann")
    ann, key = await enter(room.db, "Ann"), next(keys)
    await room.db.write(*deposits.paying_in(Reason.PURCHASE, ann.id, key, 50 * CHIP, key, NOW))
    assert not await room.pit.return_deposits(GUILD, {ann.user_id})
    assert await room.chips("Ann") == (850, 150)


async def test_of_two_cancels_at_once_the_second_finds_nothing_to_do(room):
    await open_with(room, "Ann", "Ben")
    closes = [room.pit.close(session(room), Why.CHANNEL_GONE) for _ in range(2)]
    assert await gather(*closes) == [True, False]
    await room.restart()
    assert (await ending(room)).why is Why.CHANNEL_GONE
    assert await wallets(room, "Ann", "Ben") == [1000, 1000]
