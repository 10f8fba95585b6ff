import asyncio

import pytest

from bot.engine import CHIP, Move
from bot.runtime.shards import Shards
from cogs.duel import mode, store
from cogs.duel.house import PATIENCE_SECONDS, PAUSE_SECONDS, TRIES, House
from cogs.duel.rules import Duel, State
from cogs.duel.strengths import Strength
from tests.faults.store import Fate
from tests.support.books import CHANNEL, GUILD, enter

pytestmark = pytest.mark.fake_clock
GAME = 77 << 22
A_TURN = PAUSE_SECONDS + 0.1


class Worker:
    """Runs jobs at once, after the faults that it is given."""

    def __init__(self, *faults):
        self.faults, self.jobs = list(faults), []

    async def run(self, job, *arguments):
        self.jobs.append(arguments)
        if self.faults:
            await self.faults.pop(0)()
        return job(*arguments)


async def fail():
    raise RuntimeError("The job failed")


async def hang():
    await asyncio.sleep(20)


def game(room):
    return room.pit.game(GUILD, GAME, CHANNEL)


def duel(room):
    return mode.duel_of(game(room).table)


def seat_house(room, worker=None):
    room.pit.subscribe(House(worker or Worker(), room.pit.background))


async def begin(room, strength=Strength.SOLVER):
    """Ann plays the house, which bets first."""
    house, ann = await store.house(room.db, GUILD), await enter(room.db, "Ann")
    offered = Duel(ann.id, house, strength=strength, begins=house)

    def offer(draft, player):
        draft.players[house] = ann._replace(id=house, user_id=None, balance=0)
        draft.players[player] = ann._replace(balance=0)
        mode.offer(draft, CHANNEL, offered)

    await room.do("Ann", offer, at=game(room))


@pytest.mark.parametrize("strength", Strength)
async def test_the_house_plays_a_whole_duel_with_no_timeout(room, strength):
    seat_house(room)
    await begin(room, strength)
    while duel(room).state is State.RUNNING:
        if mode.whose_turn(table := game(room).table) == duel(room).house:
            await asyncio.sleep(A_TURN)
        else:
            action = (mode.move, Move.STAND) if table.in_play else (mode.bet, CHIP)
            await room.do("Ann", *action, at=game(room))
    assert duel(room).state is State.FINISHED
    for played in duel(room).rounds:
        assert not any(bet.timed_out for bet in played.bets)
        assert not any(move.note for move in played.moves)


async def test_it_pauses_and_sees_neither_the_hole_card_nor_the_shoe(room):
    seat_house(room, worker := Worker())
    room.stack("Th 9d 6c 3s 9h Ks 5d")
    await begin(room)
    await asyncio.sleep(PAUSE_SECONDS / 2)
    assert not duel(room).bets
    await asyncio.sleep(A_TURN)
    await room.do("Ann", mode.bet, CHIP, at=game(room))
    await asyncio.sleep(A_TURN)
    _, turn = worker.jobs[1]
    assert (turn.round._dealer, turn.round._shoe) == (("6c",), ())


async def test_it_picks_up_after_a_restart(room):
    await begin(room)
    await room.pit.stop()
    room.pit = room._new_pit()
    seat_house(room)
    await room.pit.resume(Shards())
    await asyncio.sleep(A_TURN)
    assert len(duel(room).bets) == 1


@pytest.mark.parametrize("faults", [[fail], [fail, fail], [hang, hang]])
async def test_a_failed_or_stuck_worker_keeps_nobody_waiting(room, faults, caplog):
    seat_house(room, Worker(*faults))
    await begin(room)
    await asyncio.sleep(TRIES * PATIENCE_SECONDS + 0.1)
    assert [bet.timed_out for bet in duel(room).bets] == [False]
    assert ("The job failed" in caplog.text) == (fail in faults)
    caplog.clear()


async def test_it_drops_its_choice_if_the_player_leaves_meanwhile(room):
    seat_house(room)
    await begin(room)
    await room.do("Ann", mode.resign, at=game(room))
    await asyncio.sleep(A_TURN)
    assert (duel(room).state, duel(room).bets) == (State.CALLED_OFF, ())


@pytest.mark.parametrize("lands", [False, True])
async def test_it_bets_once_whatever_became_of_a_write_that_failed(room, lands):
    seat_house(room)
    await begin(room)
    room.fates.commits.append(Fate(fails=True, lands=lands))
    await asyncio.sleep(3 * A_TURN)
    assert len(duel(room).bets) == 1
