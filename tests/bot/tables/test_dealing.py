import asyncio

import pytest

from bot.casino import players
from bot.casino.ledger import HOUSE, Reason, Transfer
from bot.db import Statement, Unavailable
from bot.engine import CHIP, Refusal
from bot.tables import Stage, betting, dealing
from tests.faults.store import Fate
from tests.support.books import NOW, enter
from tests.support.venue import SHARED, SOLO


@pytest.mark.parametrize(
    ("hits_soft_17", "cards", "wallet"),
    [
        (True, "Th Td 8c 7s 4d", 1100),
        (True, "Th 6d 8c As 4d", 900),
        (False, "Th 6d 8c As 4d", 1100),
        (True, "Th 6d 8c 6s Ad 4c 4h", 1100),
    ],
    ids=["hard 17", "soft 17 is hit", "soft 17 stands", "hard 17 with an ace"],
)
async def test_the_dealer_hits_only_a_soft_17_and_only_if_told(room, hits_soft_17, cards, wallet):
    await room.set(options={"dealer_hits_soft_17": hits_soft_17})
    await room.move("Ann", "stand", at=await room.deal_solo(cards))
    assert await room.chips("Ann") == (wallet, 0)


async def test_boxes_play_in_turn_and_are_paid_together(room):
    await room.deal("Th 5h 6d Tc 6c Ts 9d Kd")
    for name, cause in {"Ben": "not your turn", "Cy": "not in this round"}.items():
        with pytest.raises(Refusal, match=cause):
            await room.move(name, "stand")
    await room.move("Ann", "stand")
    assert await room.chips("Ann") == (900, 100)
    await room.move("Ben", "double")
    assert [await room.chips(name) for name in ("Ann", "Ben")] == [(1100, 0), (1200, 0)]
    assert room.watcher.heard.count("settled") == 1


async def test_a_double_needs_the_chips_for_it(room):
    hand = await room.deal_solo(SOLO, 501)
    with pytest.raises(Refusal):
        await room.move("Ann", "double", at=hand)
    assert await room.chips("Ann") == (499, 501)


async def test_insurance_is_paid_beside_the_lost_bet(room):
    await room.move("Ann", "insure", at=await room.deal_solo("Th Ad 9c Ks"))
    assert await room.chips("Ann") == (1000, 0)


async def test_each_turn_has_its_own_time_and_then_stands(room):
    await room.deal(SHARED)
    await asyncio.sleep(29)
    assert room.table.round.turn[0] == 1
    await asyncio.sleep(30)
    assert room.table.round.turn[0] == 2
    await asyncio.sleep(2)
    assert [await room.chips(name) for name in ("Ann", "Ben")] == [(1100, 0), (1100, 0)]


async def test_a_solo_offer_that_times_out_leaves_the_hand_to_be_played(room):
    hand = await room.deal_solo("Th Ad 9c 7s")
    await asyncio.sleep(121)
    assert (hand.table.stage, await room.chips("Ann")) == (Stage.PLAY, (900, 100))


async def test_hints_can_be_turned_off(room):
    await room.set(hints=False)
    with pytest.raises(Refusal, match="hints off"):
        await room.do("Ann", dealing.take_hint, at=await room.deal_solo(SOLO))


@pytest.mark.parametrize("lasting", [True, False])
async def test_only_a_lasting_shoe_deals_on_and_keeps_its_secret(room, lasting):
    await room.set(lasting_shoe=lasting)
    await room.deal(f"{SHARED} {SHARED}")
    first = room.shared.hashes.live
    for name in ("Ann", "Ben"):
        await room.move(name, "stand")
    assert room.shared.hashes.live == (first if lasting else None)
    await asyncio.sleep(8)
    await room.deal(SHARED)
    assert (room.shared.hashes.live == first, room.table.deal.start) == (
        lasting,
        7 if lasting else 0,
    )


async def test_a_blackjack_is_paid_at_the_deal(room):
    await room.deal_solo("Ah 9d Kc 7s")
    assert await room.chips("Ann") == (1150, 0)


async def test_a_bet_is_returned_undealt_to_someone_who_has_begun_a_break(room):
    await room.bet("Ann", 100)
    user = (await enter(room.db, "Ann")).user_id
    sql = "INSERT INTO breaks (user_id, until) VALUES (:user, :until)"
    await room.db.write(Statement(sql, {"user": user, "until": NOW + 3600}))
    await asyncio.sleep(21)
    assert (room.table.round, await room.chips("Ann")) == (None, (1000, 0))


async def test_a_second_box_is_not_offered_insurance_that_the_first_used_the_chips_for(room):
    await room.set(options={"boxes_per_player": 2})
    room.stack("Th Tc Ad 9c 9h 7s")
    hand = await room.solo("Ann")
    await room.do("Ann", betting.play_solo, ["450", "450"], at=hand)
    await room.move("Ann", "insure", at=hand)
    assert (hand.table.round.turn, await room.chips("Ann")) == ((1, 0), (0, 1000))


async def test_a_move_that_cannot_be_stored_is_not_made(room):
    await room.deal(SHARED)
    room.fates.commits.append(Fate(fails=True))
    with pytest.raises(Unavailable):
        await room.move("Ann", "stand")
    assert room.table.round.turn == (1, 0)


async def test_the_deal_sees_a_seed_that_another_player_set_after_betting(room):
    for name in ("Ann", "Ben"):
        await room.bet(name, 100)
    await room.do("Ann", betting.ready)
    await players.set_seed(room.db, (await enter(room.db, "Ann")).id, "clover")
    await room.do("Ben", betting.ready)
    assert room.table.deal.shoe.salt.endswith(",clover")


async def test_whoever_is_to_play_is_shown_with_chips_that_came_meanwhile(room):
    await room.deal(SHARED)
    ben = await enter(room.db, "Ben")
    await room.db.write(Transfer(1, Reason.DAILY, HOUSE, ben.id, 500 * CHIP).at(NOW))
    await room.move("Ann", "stand")
    assert room.shared.players[ben.id].balance == 1400 * CHIP
