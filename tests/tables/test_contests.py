"""A contest that nobody attends to, or that loses a player or its process."""

from asyncio import sleep

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.casino import contests
from bot.casino.contests import State, Terms
from bot.engine import CHIP, WALLET_LIMIT, Refusal
from bot.store import owners, privacy
from bot.tables import betting, lobby, renewal
from tests.store.books import CHANNEL, GUILD, NOW, deed, enter

ID = 77
WIN = "Th 9c Td Ts"


def session(room):
    return room.pit.contest(GUILD, ID, CHANNEL)


async def open_with(room, *names, **terms):
    def open_lobby(draft, host):
        offer = Terms(host, NOW + 60, buy_in=100 * CHIP, capped=False)._replace(**terms)
        lobby.open_lobby(draft, CHANNEL, offer)

    await room.do("Host", open_lobby, at=session(room))
    for name in names:
        await room.do(name, lobby.join, at=session(room))


async def wallets(room, *names):
    return [(await room.chips(name))[0] for name in names]


async def test_a_start_in_an_outage_is_played_and_silent_rounds_have_ids_of_their_own(room):
    await open_with(room, "Ann", "Ben", rounds=3, prize=CHIP)
    await room.pit.stop()
    await sleep(600)
    for _ in range(12):
        await room.restart()
        await sleep(45)
    assert (await session(room).look()).contest.state is State.FINISHED
    assert await room.db.read("SELECT COUNT(*) FROM rounds") == [(3,)]
    assert await wallets(room, "Ann", "Ben") == [1000.5, 1000.5]
    assert await room.db.read("SELECT SUM(won) FROM entries") == [(0,)]


@pytest.mark.parametrize("in_play", [False, True])
async def test_a_restore_calls_off_a_contest_only_in_the_middle_of_a_round(room, in_play):
    await open_with(room, "Ann", "Ben", rounds=3)
    room.stack(WIN)
    await sleep(61)
    await sleep(20 if in_play else 0)
    await room.pit.stop()
    assert await renewal.renew(room.db, room.pit.now()) == in_play
    await room.restart()
    await sleep(600)
    assert await room.db.read("SELECT state FROM contests") == [
        ("called-off" if in_play else "finished",)
    ]
    assert sum(await wallets(room, "Ann", "Ben")) == 2000


async def test_the_absent_hold_up_one_step_in_all(room):
    await open_with(room, "Ann", "Ben")
    for _ in range(10):
        room.stack(WIN)
    await sleep(60 + 10 * 20 + 15 + 10)
    assert session(room).table.contest.state is State.FINISHED


@pytest.mark.parametrize("is_erased", [False, True])
async def test_a_break_or_an_erasure_puts_the_leader_out_and_the_pool_is_still_paid(
    room, is_erased
):
    await open_with(room, "Ann", "Ben", "Cy", rounds=2)
    await sleep(61)
    room.stack(WIN)
    await room.do("Ann", betting.add, 500 * CHIP, at=session(room))
    await sleep(40)
    ann = await enter(room.db, "Ann")
    if is_erased:
        await privacy.erase(room.db, ann.user_id, 5, NOW)
    else:
        await privacy.take_break(room.db, ann.user_id, NOW + 9999)
    await sleep(60)
    assert await wallets(room, "Ben", "Cy") == [1050, 1050]


async def test_an_erasure_does_not_cost_the_runner_up_their_prize(room):
    await open_with(room, "Ann", "Ben", "Cy", "Di", rounds=2)
    await sleep(61)
    room.stack(WIN)
    for name, bet in ("Ann", 500), ("Ben", 200):
        await room.do(name, betting.add, bet * CHIP, at=session(room))
    await sleep(40)
    await privacy.erase(room.db, (await enter(room.db, "Di")).user_id, 5, NOW)
    await sleep(60)
    assert await wallets(room, "Ann", "Ben", "Cy") == [1180, 1020, 900]


async def test_a_break_in_the_lobby_returns_the_buy_in(room):
    await open_with(room, "Ann", "Ben")
    await room.pit.withdraw((await enter(room.db, "Ann")).user_id)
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
    with pytest.raises(Refusal, match="past the cap of 500"):
        await room.do("Di", lobby.join, at=session(room))
    await room.do("Ann", lobby.leave, at=session(room))
    await room.do("Di", lobby.join, at=session(room))
    assert await wallets(room, "Ann", "Di") == [1000, 750]


async def test_a_full_wallet_jams_no_prize(room):
    await open_with(room, "Ann", "Ben", rounds=1, prize=1000 * CHIP)
    await owners.set_balance(room.db, deed(), await enter(room.db, "Ann"), WALLET_LIMIT - CHIP)
    await sleep(200)
    assert await wallets(room, "Ann", "Ben") == [WALLET_LIMIT / CHIP, 1500]


@given(
    st.integers(0, 10**12), st.lists(st.integers(0, 3), min_size=1, max_size=12), st.integers(0, 5)
)
def test_the_pool_is_paid_exactly_and_never_more_to_a_smaller_stack(pool, stacks, erased):
    ranked = contests.standings(dict(enumerate(stacks)), {})
    won = contests.prizes(pool, ranked, erased)
    paid = [won.get(standing.player, 0) for standing in ranked]
    assert sum(paid) == pool
    assert paid == sorted(paid, reverse=True)
