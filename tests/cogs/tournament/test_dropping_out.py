"""Breaks and erasures that a contest's own process was never told of."""

from asyncio import sleep

import pytest

from bot.engine import Refusal
from cogs.privacy import store as privacy
from cogs.tournament import lobby, state
from cogs.tournament.rules import State
from cogs.wallet.contests import Why
from tests.cogs.tournament.contest import (
    begin_with,
    ending,
    offer_duel,
    open_with,
    play_round,
    session,
    wallets,
)
from tests.support.books import NOW, again, enter, keys


@pytest.fixture(params=["break", "erasure"])
def vanish(request, room):
    """Takes a player away behind the pit's back, and returns them as they were."""

    async def vanish(name):
        player = await enter(room.db, name)
        if request.param == "break":
            await privacy.take_break(room.db, player.user_id, NOW + 9999)
        else:
            await privacy.erase(room.db, player.user_id, next(keys), NOW)
        return player

    return vanish


async def has_lost_nothing(room, before):
    after = await again(room.db, before)
    return (after.balance, after.staked) == (before.worth if after.user_id else 0, 0)


@pytest.mark.parametrize("start", ["timer", "press", "press on old news"])
async def test_nobody_pays_for_a_tournament_that_they_could_not_play(room, vanish, start):
    await open_with(room, "Ann", "Ben", "Cy", rounds=1)
    ann = await vanish("Ann")
    if start == "press":
        await session(room).count_chips()
    await (sleep(61) if start == "timer" else room.do("Host", lobby.start, at=session(room)))
    await play_round(room, Ben=20, Cy=10)
    await ending(room)
    assert await has_lost_nothing(room, ann)
    assert await wallets(room, "Ben", "Cy") == [1100, 900]


async def test_start_does_not_count_them(room, vanish):
    await open_with(room, "Ann", "Ben")
    await vanish("Ann")
    await session(room).count_chips()
    with pytest.raises(Refusal, match="takes two"):
        await room.do("Host", lobby.start, at=session(room))


@pytest.mark.parametrize("is_known", [False, True])
async def test_accepting_their_duel_wins_nothing(room, vanish, is_known):
    await offer_duel(room, "Ann")
    host = await vanish("Host")
    if is_known:
        await session(room).count_chips()
    await room.do("Ann", lobby.accept, at=session(room))
    assert (await ending(room)).why is Why.TOO_FEW
    assert await has_lost_nothing(room, host)
    assert await wallets(room, "Ann") == [1000]


@pytest.mark.parametrize("name", ["Host", "Ann"])
async def test_the_sweep_calls_off_an_offer_that_names_them(room, vanish, name):
    await offer_duel(room, "Ann")
    player = await vanish(name)
    await room.pit.follow_players(room.pit.now())
    assert session(room).table.state.state is State.CALLED_OFF
    assert await has_lost_nothing(room, player)


async def test_the_sweep_takes_them_out_of_a_lobby_and_redraws_it_once(room, vanish):
    await open_with(room, "Ann", "Ben")
    ann = await vanish("Ann")
    room.watcher.heard.clear()
    for _ in range(2):
        await room.pit.follow_players(room.pit.now())
    assert state.entrants(session(room).table) == [(await enter(room.db, "Ben")).id]
    assert room.watcher.heard == ["changed"]
    assert await has_lost_nothing(room, ann)


async def test_the_sweep_takes_an_erased_name_off_a_table(room):
    await room.deal("Th Tc 9c Td Ts 9d")
    for name in ("Ann", "Ben"):
        await room.move(name, "stand")
    ann = await enter(room.db, "Ann")
    await privacy.erase(room.db, ann.user_id, next(keys), NOW)
    room.watcher.heard.clear()
    await room.pit.follow_players(room.pit.now())
    assert (room.shared.players[ann.id].name, room.watcher.heard) == ("", ["changed"])


async def test_an_erasure_after_the_end_moves_nobody_in_the_standings(room):
    await begin_with(room, "Ann", "Ben", rounds=1)
    await play_round(room, Ann=20, Ben=10)
    await ending(room)
    ann = await enter(room.db, "Ann")
    await privacy.erase(room.db, ann.user_id, next(keys), NOW)
    await room.pit.forget(ann)
    assert list(state.prizes(session(room).table, session(room).players)) == [ann.id]
