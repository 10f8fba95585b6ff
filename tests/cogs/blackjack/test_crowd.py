"""The crowd table (rules 27 to 30), as its players see it."""

from asyncio import gather, sleep

import pytest

from bot.db import Database
from tests.faults.stamps import ids_on

pytestmark = pytest.mark.fake_clock


TWELVE = "Th 9c 2d 9s 7h Kc"  # 12 against 18, with a 7 to come


class Room:
    def __init__(self, venue):
        self.casino, self.channel = venue, venue.channel

    async def open(self, size, cards=TWELVE):
        self.casino.stack(cards)
        self.players = [self.casino.world.user(f"P{number}") for number in range(size)]
        self.table = (await self.players[0].slash(self.channel, "table", kind="crowd")).message

    async def all(self, label, players=None):
        await gather(*(player.press(self.table, label) for player in players or self.players))
        await sleep(1.5)

    async def deal(self, size, cards=TWELVE):
        await self.open(size, cards)
        await self.all("+10")
        await self.all("Deal")
        await sleep(1.5)
        return self.players

    async def again(self, player):
        more = (await player.press(self.table, "More…")).message
        await player.press(more, "Again")
        await sleep(1.5)
        return more

    def receipt(self, player):
        private = [message for message in self.channel.messages if message.ephemeral]
        [own] = [m for m in private if m.data["interaction_metadata"]["user"] == player.json]
        return own.text


@pytest.fixture
def room(venue):
    return Room(venue)


async def test_the_room_divides_and_everyone_can_tell_their_own_part(venue, room):
    players = await room.deal(23)
    ids = ids_on(room.table.data)
    await room.all("Hit", players[:14])
    assert "14 of 23 have chosen" in room.table.text
    assert "<:7h:" not in room.table.text + room.receipt(players[0])
    assert "You chose **Hit**" in room.receipt(players[0])
    await room.all("Stand", players[14:])
    assert "`1` 14 players" in room.table.text
    assert "12 · Stand" in room.table.text
    assert ids_on(room.table.data) == ids
    assert " 19 · bet" in room.receipt(players[0])
    await room.all("Stand", players[:14])
    await sleep(4)
    assert "**14 of 23 won**" in room.table.text
    assert "That round: **+10**. You have **1,010**" in room.receipt(players[0])
    assert "That round: **−10**" in room.receipt(players[-1])
    edits = [
        r.at for r in venue.world.requests if "components" in str(r.body) and "Crowd" in str(r.body)
    ]
    assert max(sum(start <= at < start + 5 for at in edits[1:]) for start in edits) <= 5


async def test_a_choice_is_final_and_a_double_tap_counts_once(room):
    ann, ben = await room.deal(2, "5h 9c 2d 9s 2h 2c")
    await ann.press(room.table, "Hit")
    await sleep(1)
    assert "already chosen" in (await ann.press(room.table, "Stand")).message.text
    await ben.press(room.table, "Hit")
    await sleep(0.4)
    await ben.press(room.table, "Hit")
    await sleep(2)
    assert "Waiting for **P0** and **P1**" in room.table.text


async def test_one_who_has_gone_holds_up_one_step_and_draws_on_a_low_hand(venue, room):
    here, gone = await room.deal(2, "2h 9c 3d 9s 4h 5c 5d")
    await room.all("Hit", [here])
    await sleep(13)
    assert "<:4h" in room.table.text
    for label in ("Hit", "Hit", "Stand"):
        await room.all(label, [here])
    assert venue.chips(here) == (1010, 0)
    await sleep(3)
    assert " 14 " in room.receipt(gone)


async def test_a_restart_keeps_the_bets_and_the_choices_of_an_open_step(venue, room):
    await room.open(3)
    ann, ben, cy = room.players
    await room.all("+10")
    await ann.slash(room.channel, "bet", amount="5", pairs="2")
    await venue.rig.crash()
    await venue.rig.start()
    await room.all("Deal")
    await sleep(2)
    await room.all("Double", [ann, ben])
    await venue.rig.crash()
    assert venue.rig.store.audit() == []
    await venue.rig.start()
    await sleep(2)
    await room.all("Stand", [cy])
    assert [venue.chips(player) for player in room.players] == [(1028, 0), (1020, 0), (990, 0)]


async def test_again_is_one_tap_and_may_be_pressed_during_the_round(venue, room):
    ann, ben = await room.deal(2)
    assert "next round: 10" in (await room.again(ann)).text
    venue.stack(TWELVE)
    await room.all("Stand")
    await sleep(10)
    assert "Place your bets" in room.table.text
    await room.all("Again", [ben])
    await sleep(1.5)
    assert "Choose now" in room.table.text


async def test_the_kind_changes_only_with_no_bets_down(venue):
    await venue.open_table()
    refusal = (await venue.ann.slash(venue.channel, "table", kind="crowd")).message
    assert "after this round" in refusal.text
    for player in (venue.ann, venue.ben):
        await player.press(venue.table, "Leave")
    for kind, title in (("crowd", "Crowd table"), ("seats", "Blackjack table")):
        assert title in (await venue.ann.slash(venue.channel, "table", kind=kind)).message.text


async def test_more_than_it_seats_are_refused(room, monkeypatch):
    monkeypatch.setattr("bot.tables.boxes.LARGEST_CROWD", 2)
    await room.open(3)
    await room.all("+10")
    assert "is full" in room.receipt(room.players[2])


async def test_closing_returns_bets_that_only_the_changes_hold(venue, room):
    owner = venue.guild.join(venue.world.user("Olive"), manage_guild=True)
    await room.open(3)
    await room.all("+10")
    await owner.slash(room.channel, "casino close")
    assert [venue.chips(player) for player in room.players] == [(1000, 0)] * 3


@pytest.mark.parametrize("size", [3, 60])
async def test_a_press_stores_no_more_at_a_larger_table(room, monkeypatch, size):
    players, written, write = await room.deal(size), [], Database.write

    async def measured(db, *statements):
        written.append(len(repr([statement.params for statement in statements])))
        return await write(db, *statements)

    monkeypatch.setattr(Database, "write", measured)
    await room.all("Double", players[:1])
    assert 0 < sum(written) < 700


async def test_a_receipt_counts_the_next_bet_as_the_players_own(room):
    ann, _ = await room.deal(2, "Th 9c Kd 9s")
    await room.again(ann)
    await room.all("Stand")
    await sleep(5)
    receipt = (await ann.press(room.table, "Deal")).message
    assert "That round: **+10**. You have **1,010**" in receipt.text
