from fractions import Fraction

import pytest

from bot.engine import CHIP, WALLET_LIMIT, Refusal
from bot.tables import betting, dealing, slips
from tests.support.books import enter
from tests.support.venue import SOLO


async def reserved(room):
    return (await enter(room.db, "Ann")).reserved / CHIP


async def test_a_side_bet_and_its_reserve_follow_each_change(room):  # rule 23
    await room.bet("Ann", 5)
    await room.do("Ann", betting.add, 15 * CHIP, None, {"pairs": "10"})
    assert (await room.chips("Ann"), await reserved(room)) == ((970, 30), 23 * 10)
    await room.do("Ann", betting.set_side_bets, {"21+3": "2"})
    assert (await room.chips("Ann"), await reserved(room)) == ((968, 32), 23 * 10 + 98 * 2)
    await room.do("Ann", betting.undo)
    assert (await room.chips("Ann"), await reserved(room)) == ((988, 12), 23 * 5 + 98 * 2)
    await room.do("Ann", betting.set_side_bets, {"pairs": " None "})
    assert (await room.chips("Ann"), await reserved(room)) == ((993, 7), 98 * 2)
    await room.do("Ann", betting.clear)
    assert (await room.chips("Ann"), await reserved(room)) == ((1000, 0), 0)


@pytest.mark.parametrize(
    ("is_offered", "stake", "cause"), [(True, 11, "above your bet"), (False, 1, "no side bets")]
)
async def test_a_side_bet_must_be_offered_and_within_the_bet(room, is_offered, stake, cause):
    await room.set(options={"side_bets": is_offered})
    await room.bet("Ann", 10)
    with pytest.raises(Refusal, match=cause):
        await room.do("Ann", betting.set_side_bets, {"pairs": stake * CHIP})


async def test_a_side_bet_takes_only_the_chips_that_are_left(room):
    with pytest.raises(Refusal, match="come to 1,001"):
        await room.do("Ann", betting.add, 600 * CHIP, None, {"pairs": 401 * CHIP})
    await room.do("Ann", betting.add, 600 * CHIP, None, {"pairs": 400 * CHIP})
    await room.do("Ann", betting.set_side_bets, {"pairs": "0", "21+3": "400"})
    assert room.table.stacks[1].side_bets == {"21+3": 400 * CHIP}


async def test_the_top_prize_fits_in_a_wallet_at_its_limit(room):
    ann = await enter(room.db, "Ann", start=WALLET_LIMIT - 102 * CHIP)
    hand = await room.solo("Ann")
    room.stack("7h 7h 7h Td")
    await room.do("Ann", betting.play_solo, [CHIP], {"21+3": CHIP}, at=hand)
    with pytest.raises(Refusal, match="only bet 0"):
        await room.move("Ann", "double", at=hand)
    await room.move("Ann", "stand", at=hand)
    paid = await enter(room.db, "Ann")
    assert (paid.balance - ann.balance, paid.reserved) == (99 * CHIP, 0)


@pytest.mark.parametrize(
    ("times", "is_offered", "staked"),
    [(1, True, 11), (2, True, 22), (Fraction(1, 2), True, 6), (1, False, 10)],
)
async def test_a_repeat_scales_the_side_bets_while_they_are_offered(
    room, times, is_offered, staked
):
    room.stack(SOLO)
    await room.do("Ann", betting.add, 10 * CHIP, None, {"pairs": CHIP})
    await room.shared.change(dealing.deal)
    await room.move("Ann", "stand")
    [seat] = room.table.seats.values()
    assert slips.total(slips.repeated(seat, room.table.rules)) == 11 * CHIP
    await room.set(options={"side_bets": is_offered})
    await room.do("Ann", betting.repeat, Fraction(times))
    assert await room.chips("Ann") == (989 - staked, staked)
    assert not room.table.in_play
