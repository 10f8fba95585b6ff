import asyncio
import gc
from enum import Enum
from functools import partial

import pytest

from bot.engine import CHIP, Move, Shoe, total
from bot.tables import Mode, Outdated, Watcher, betting, dealing
from tests.support.books import enter

pytestmark = pytest.mark.fake_clock


class Recorder(Watcher):
    def __init__(self):
        self.views = []

    def published(self, session):
        self.views.append(session.table)


class Robot(Watcher):
    """Bets 50 once, doubles an 11 and otherwise draws to 17."""

    def __init__(self, player, background):
        self.player, self.background, self.has_bet = player, background, False

    def published(self, session):
        view = session.table
        if view.stacks and not self.has_bet:
            self.has_bet = True
            self.background.start(session.act_for(self.player, view, self.bet))
        elif view.in_play and (box := view.in_play.waiting.get(self.player)):
            points = total(view.in_play.decision(box).cards).points
            move = Move.DOUBLE if points == 11 else Move.HIT if points < 17 else Move.STAND
            play = partial(dealing.play, player=self.player, move=move)
            self.background.start(session.act_for(self.player, view, play))

    def bet(self, draft):
        betting.add(draft, self.player, 50 * CHIP)
        betting.ready(draft, self.player)


def reachable(root):
    """Every value that can be reached from an object, short of classes."""
    seen, left = {}, [root]
    while left:
        if id(value := left.pop()) not in seen and not isinstance(value, type | Enum | Mode):
            seen[id(value)] = value
            left += gc.get_referents(value)
    return list(seen.values())


def assert_no_secret(views, table, *cards):
    values = reachable(views)
    words = {value for value in values if isinstance(value, str)}
    assert "Th" in words  # the walk does reach the cards
    assert not [value for value in values if isinstance(value, Shoe | bytes)]
    assert words.isdisjoint([*cards, table.next_secret.hex(), table.deal.shoe.secret.hex()])


async def test_every_watcher_gets_a_view_with_no_shoe_secret_or_hole_card(room):
    for watcher in (watchers := [Recorder(), Recorder()]):
        room.pit.subscribe(watcher)
    await room.deal("Th 5h 6d Tc 6c Qs 9d Kd")
    await room.move("Ann", "stand")
    first, second = (watcher.views for watcher in watchers)
    assert first == second
    assert first[-1].round.dealer == ("6d",)
    assert_no_secret(first, room.table, "Qs", "9d", "Kd")


async def test_a_view_holds_nothing_of_a_crowds_open_step(room):
    await room.shared.change(partial(betting.open_table, kind="crowd"))
    await room.deal("Th 6d 2c Qs 9d Kd")
    await room.shared.change(dealing.deal)
    before = room.shared.table
    await room.move("Ann", "double")
    view = room.shared.table
    assert_no_secret(view, room.table, "Qs", "9d")
    assert (view.moves, view.stakes, len(view.round.waiting)) == ((), before.stakes, 1)
    assert view.round.position == before.round.position


async def test_a_watcher_that_fails_stops_no_table_or_other_watcher(room, caplog):
    broken, recorder = Watcher(), Recorder()
    broken.published = lambda session: 1 / 0
    room.pit.subscribe(broken)
    room.pit.subscribe(recorder)
    await room.bet("Ann", 10)
    assert recorder.views[-1].stacks
    assert "A watcher failed" in caplog.text
    caplog.clear()


async def test_a_robot_plays_a_seat_through_a_round_from_the_view_alone(room):
    room.pit.subscribe(Robot((await enter(room.db, "Ben")).id, room.pit.background))
    room.stack("Th 5h 6d Tc 6c Ts 9d Kd")
    await room.bet("Ann", 100)
    pressed = room.table.last_bet
    await asyncio.sleep(1)
    await room.do("Ann", betting.ready)
    await room.move("Ann", "stand")
    await asyncio.sleep(1)
    assert [await room.chips(name) for name in ("Ann", "Ben")] == [(1100, 0), (1100, 0)]
    assert room.table.deal.shoe.salt == str(pressed)  # not a cause that the bot made up


async def test_a_move_made_on_an_old_view_is_turned_down(room):
    await room.deal("2h 5h 6d 3c 6c Ts 4d Kd")
    ann, view = (await enter(room.db, "Ann")).id, room.shared.table
    hit = partial(dealing.play, player=ann, move=Move.HIT)
    await room.shared.act_for(ann, view, hit)
    with pytest.raises(Outdated):
        await room.shared.act_for(ann, view, hit)
    assert len(room.table.moves) == 1
