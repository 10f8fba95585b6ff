"""A contest that nobody attends to, or that loses a player or its process."""

from asyncio import sleep

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.app.database import make_fit
from bot.casino import owners
from bot.db.backups.register import Entry
from bot.engine import CHIP, WALLET_LIMIT, Refusal
from cogs.privacy import store as privacy
from cogs.tournament import lobby
from cogs.tournament import rules as contests
from cogs.tournament.rules import State
from cogs.wallet.contests import Why
from tests.cogs.tournament.contest import WIN, ending, open_with, play_round, session, wallets
from tests.support.books import GUILD, NOW, enter, new_actor


async def test_a_start_in_an_outage_is_played_and_silent_rounds_have_ids_of_their_own(room):
    await open_with(room, "Ann", "Ben", rounds=3, prize=CHIP)
    await room.pit.stop()
    await sleep(600)
    for _ in range(12):
        await room.restart()
        await sleep(45)
    assert (await session(room).look()).state.is_over
    assert await room.db.read("SELECT COUNT(*) FROM rounds") == [(3,)]


async def test_a_contest_plays_the_servers_game_with_no_hole_card(room):
    await room.set(book="london")
    await open_with(room, "Ann", "Ben", rounds=1)
    await sleep(61)
    await play_round(room, "Ah Tc Kd 4s", Ann=20, Ben=10)
    assert session(room).table.round.dealer == ("Tc", "4s")
    await ending(room)
    assert await wallets(room, "Ann", "Ben") == [1100, 900]


async def test_if_all_are_tied_they_share_the_pool_and_nobody_has_won(room):
    await open_with(room, "Ann", "Ben", rounds=1, prize=CHIP)
    await sleep(61)
    await play_round(room, Ann=10, Ben=10)
    assert (await ending(room)).state is State.FINISHED
    assert await wallets(room, "Ann", "Ben") == [1000.5, 1000.5]
    assert await room.db.read("SELECT SUM(won) FROM entries") == [(0,)]


@pytest.mark.parametrize("in_play", [False, True])
async def test_a_restore_calls_off_a_contest_only_in_the_middle_of_a_round(room, in_play):
    await open_with(room, "Ann", "Ben", rounds=3)
    room.stack(WIN)
    await sleep(61)
    await sleep(20 if in_play else 0)
    await room.pit.stop()
    assert await make_fit(room.db, room.pit.now(), Entry()) == in_play
    await room.restart()
    await sleep(600)
    assert await room.db.read("SELECT why FROM contests") == [
        (Why.CANCELLED if in_play else Why.NOBODY_PLAYED,)
    ]
    assert sum(await wallets(room, "Ann", "Ben")) == 2000


async def test_the_absent_hold_up_one_step_in_all(room):
    await open_with(room, "Ann", "Ben")
    for _ in range(10):
        room.stack(WIN)
    await sleep(60 + 10 * 24 + 15 + 10)
    assert session(room).table.state.is_over


@pytest.mark.parametrize("is_erased", [False, True])
async def test_a_break_or_an_erasure_puts_the_leader_out_and_the_pool_is_still_paid(
    room, is_erased
):
    await open_with(room, "Ann", "Ben", "Cy", rounds=2)
    await sleep(61)
    await play_round(room, Ann=500, Ben=10, Cy=10)
    ann = await enter(room.db, "Ann")
    if is_erased:
        await privacy.erase(room.db, ann.user_id, 5, NOW)
    else:
        await privacy.take_break(room.db, ann.user_id, NOW + 9999)
    await play_round(room, Ben=10, Cy=10)
    await ending(room)
    assert await wallets(room, "Ben", "Cy") == [1050, 1050]


async def test_an_erasure_does_not_cost_the_runner_up_their_prize(room):
    await open_with(room, "Ann", "Ben", "Cy", "Di", rounds=2)
    await sleep(61)
    await play_round(room, Ann=500, Ben=200, Cy=10, Di=10)
    await privacy.erase(room.db, (await enter(room.db, "Di")).user_id, 5, NOW)
    await play_round(room, Ann=10, Ben=10, Cy=10)
    await ending(room)
    assert await wallets(room, "Ann", "Ben", "Cy") == [1180, 1020, 900]


async def test_a_break_in_the_lobby_returns_the_buy_in(room):
    await open_with(room, "Ann", "Ben")
    ann = await enter(room.db, "Ann")
    await privacy.take_break(room.db, ann.user_id, NOW + 9999)
    await room.pit.withdraw(ann.user_id)
    assert await wallets(room, "Ann", "Ben") == [1000, 900]


@pytest.mark.parametrize("seconds", [0, 61, 85])
@pytest.mark.parametrize("is_jammed", [False, True])
async def test_closing_it_at_any_stage_returns_each_buy_in_once(room, seconds, is_jammed):
    await open_with(room, "Ann", "Ben")
    room.stack(WIN)
    await sleep(seconds)
    await (session(room).void() if is_jammed else room.pit.close(session(room)))
    await room.pit.close_all(GUILD)
    assert await wallets(room, "Ann", "Ben") == [1000, 1000]
    with pytest.raises(Refusal, match="over"):
        await room.do("Cy", lobby.join, at=session(room))


async def test_a_members_pool_stops_at_the_gift_cap(room):
    await open_with(room, "Ann", "Ben", "Cy", buy_in=250 * CHIP, capped=True)
    with pytest.raises(Refusal, match="past the gift cap of 500"):
        await room.do("Di", lobby.join, at=session(room))
    await room.do("Ann", lobby.leave, at=session(room))
    await room.do("Di", lobby.join, at=session(room))
    assert await wallets(room, "Ann", "Di") == [1000, 750]


async def test_a_full_wallet_jams_no_prize(room):
    await open_with(room, "Ann", "Ben", rounds=1, prize=1000 * CHIP)
    await owners.grant(
        room.db, new_actor(), await enter(room.db, "Ann"), WALLET_LIMIT - 1200 * CHIP
    )
    await sleep(61)
    await play_round(room, Ann=10, Ben=10)
    await ending(room)
    assert await wallets(room, "Ann", "Ben") == [WALLET_LIMIT / CHIP, 1500]


@given(
    st.integers(0, 10**12), st.lists(st.integers(0, 3), min_size=1, max_size=12), st.integers(0, 5)
)
def test_the_pool_is_paid_exactly_and_never_more_to_a_smaller_stack(pool, stacks, away):
    absent = dict.fromkeys(range(-away, 0), 9)
    ranked = contests.standings(absent | dict(enumerate(stacks)), {}, absent)
    won = contests.prizes(pool, ranked)
    assert not won.keys() & absent
    paid = [won.get(standing.player, 0) for standing in ranked]
    assert sum(paid) == pool
    assert paid == sorted(paid, reverse=True)


@pytest.mark.parametrize(
    ("entrants", "paid"),
    [
        (2, [1000]),
        (3, [1000]),
        (4, [700, 300]),
        (5, [700, 300]),
        (6, [500, 300, 200]),
        (7, [500, 300, 200]),
    ],
)
def test_more_places_are_paid_from_four_players_and_from_six(entrants, paid):
    ranked = contests.standings({player: -player for player in range(entrants)}, {})
    assert contests.prizes(1000, ranked) == dict(enumerate(paid))


async def test_six_players_share_their_buy_ins_fifty_thirty_twenty(room):
    bets = {"Ann": 60, "Ben": 50, "Cy": 40, "Di": 30, "Ed": 20, "Flo": 10}
    await open_with(room, *bets, rounds=1)
    await sleep(61)
    await play_round(room, **bets)
    await ending(room)
    assert await wallets(room, *bets) == [1200, 1080, 1020, 900, 900, 900]
