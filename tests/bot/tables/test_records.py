"""What a settled round leaves in the books."""

import asyncio

import pytest

from bot.casino import ledger, players
from bot.engine import CHIP
from bot.rounds import store as rounds
from bot.rounds.record import Note
from bot.tables import betting, dealing
from tests.support.books import CHANNEL, GUILD, enter
from tests.support.venue import SHARED, SOLO


async def record_of(room, session):
    return await rounds.find(room.db, GUILD, session.table.last_bet)


async def test_each_move_is_noted_as_hinted_timed_out_or_closed(room):
    await room.deal("2h 5h 6d 3c 6c Ts 2d 2s Kd")
    await room.do("Ann", dealing.take_hint)
    for _ in range(2):
        await room.move("Ann", "hit")
    await asyncio.sleep(31)
    await room.pit.close(room.shared)
    record = await record_of(room, room.shared)
    notes = [Note.HINTED, Note(0), Note.TIMED_OUT, Note.TIMED_OUT, Note.CLOSED]
    assert [made.note for made in record.moves] == notes
    assert record.channel == CHANNEL


async def test_someone_who_cannot_afford_insurance_is_not_asked(room):  # rule 6
    hand = await room.deal_solo("Th Ad 9c 7s", 1000)
    await room.move("Ann", "stand", at=hand)
    record = await record_of(room, hand)
    assert [made.play.move for made in record.moves] == ["decline", "stand"]
    assert record.channel is None


async def test_someone_who_comes_back_is_waited_for_again(room):
    await room.deal("Th 5h Ad Tc 6c 7s")
    await asyncio.sleep(20)
    await room.move("Ann", "decline")
    await asyncio.sleep(11)
    await room.do("Ben", dealing.come_back)
    await room.move("Ann", "stand")
    assert room.table.round.turn == (2, 0)


async def test_a_win_and_a_loss_in_one_round_are_each_in_the_ledger(room):
    hand = await room.deal_solo("8h Td 8c 9s Ts 3d 9c")
    for move in ("split", "stand", "double"):
        await room.move("Ann", move, at=hand)
    entries = await ledger.entries(room.db, (await enter(room.db, "Ann")).id, 5)
    assert [(entry.reason, entry.change / CHIP) for entry in entries] == [
        ("win", 200),
        ("return", 200),
        ("double", -100),
        ("split", -100),
        ("bet", -100),
    ]


@pytest.mark.parametrize("is_announced", [True, False])
async def test_a_shoe_is_salted_by_the_last_bet_and_the_seeds(room, is_announced):
    if is_announced:
        await room.shared.change(betting.announce)
    room.stack(SOLO)
    await room.bet("Ann", 10)
    await players.set_seed(room.db, (await enter(room.db, "Ann")).id, "lucky")
    promised = room.table.next_secret
    await room.shared.change(dealing.deal)
    deal = room.table.deal
    assert deal.shoe.salt == f"{room.table.last_bet},lucky"
    assert deal.shoe.secret == promised != room.table.next_secret
    assert (deal.start, deal.announced) == (0, is_announced)


async def test_a_lasting_shoe_is_retired_at_three_quarters(room):  # rule 21
    await room.set(lasting_shoe=True, options={"decks": 1})
    room.stack("9h " * 30 + "9h 9h 2h 9h 2h " + "9h " * 4)
    for _ in range(5):
        await asyncio.sleep(8)
        await room.deal("")
        for name in ("Ann", "Ben"):
            await room.move(name, "stand")
    assert room.table.cards_left == 22
    assert await room.pit.is_secret(record := await record_of(room, room.shared))
    for moves in (["hit", "stand"], ["stand"]):
        await room.bet("Ann", 10)
        await room.shared.change(dealing.deal)
        for move in moves:
            await room.move("Ann", move)
    assert (room.table.round.position, room.table.cards_left) == (39, None)
    assert not await room.pit.is_secret(record)


async def test_new_rules_retire_a_lasting_shoe(room):  # rule 21
    await room.set(lasting_shoe=True)
    await room.deal(SHARED)
    for name in ("Ann", "Ben"):
        await room.move(name, "stand")
    await room.set(lasting_shoe=True, options={"decks": 2})
    await room.pit.follow_rules(GUILD)
    assert (room.table.rules.decks, room.shared.hashes.live) == (2, None)
