"""Those who did not play, or have left, win nothing."""

import pytest

from bot.casino import players
from bot.casino.tallies import Span
from bot.engine import CHIP, Move
from bot.tables import betting, dealing
from cogs.leaderboard import store as boards
from cogs.leaderboard.store import Query
from cogs.privacy import store as privacy
from cogs.tournament import lobby, queries
from cogs.tournament.rules import State
from cogs.wallet.contests import Why
from tests.cogs.tournament.contest import (
    ID,
    LOSS,
    WIN,
    begin_with,
    ending,
    offer_duel,
    play_round,
    session,
    until_dealt,
    wallets,
)
from tests.support.books import GUILD, NOW, enter


async def test_the_biggest_stack_ranks_last_if_its_player_pressed_nothing(room):
    await begin_with(room, "Ann", "Ben", "Cy", rounds=1)
    await play_round(room, LOSS, Ben=100, Cy=200)
    await ending(room)
    ranked = await queries.entrants(room.db, ID)
    assert [(each.name, each.won) for each in ranked] == [("Ben", 1), ("Cy", 0), ("Ann", 0)]
    assert await wallets(room, "Ann", "Ben", "Cy") == [900, 1200, 900]


async def test_a_paid_place_that_only_the_absent_could_fill_goes_to_the_others(room):
    await begin_with(room, "Ann", "Ben", "Cy", "Di", rounds=1)
    await play_round(room, Ann=10)
    await ending(room)
    assert await wallets(room, "Ann", "Ben", "Cy", "Di") == [1300, 900, 900, 900]


@pytest.mark.parametrize(("missed", "wallet"), [(1, 1100), (2, 900)])
async def test_missing_half_the_rounds_loses_a_duel_even_across_restarts(room, missed, wallet):
    await offer_duel(room, "Ann", rounds=4)
    await room.do("Ann", lobby.accept, at=session(room))
    for round in range(4):
        await play_round(room, LOSS, Host=50, **({} if round < missed else {"Ann": 10}))
        await room.restart()
    await ending(room)
    assert await wallets(room, "Ann") == [wallet]


async def test_a_move_without_a_bet_counts_as_playing_and_so_does_a_bet_taken_back(room):
    await begin_with(room, "Ann", "Ben", "Cy", rounds=1)
    room.stack(WIN)
    await room.do("Ben", betting.add, 50 * CHIP, at=session(room))
    await room.do("Ben", betting.clear, at=session(room))
    await until_dealt(room)
    await room.restart()
    await room.do("Ann", dealing.play, Move.STAND, at=session(room))
    await ending(room)
    assert await wallets(room, "Ann", "Ben", "Cy") == [1050, 1050, 900]


async def test_if_nobody_plays_the_house_pays_nothing_and_the_buy_ins_come_back(room):
    await begin_with(room, "Ann", "Ben", rounds=2, prize=500 * CHIP)
    contest = await ending(room)
    assert (contest.state, contest.why) == (State.CALLED_OFF, Why.NOBODY_PLAYED)
    assert await wallets(room, "Ann", "Ben") == [1000, 1000]


@pytest.mark.parametrize("end", ["last round", "cancel", "break"])
async def test_a_leader_who_has_left_the_server_is_found_out_before_the_payout(room, end):
    async def check_members(guild, people):
        await room.db.write(players.gone([each.id for each in people if each.name == "Ann"]))

    room.pit.check_members = check_members
    await begin_with(room, "Ann", "Ben", rounds=2 if end == "break" else 1)
    await play_round(room, Ann=500, Ben=10)
    if end == "cancel":
        await room.pit.close(session(room))
    if end == "break":
        await privacy.take_break(room.db, (await enter(room.db, "Ben")).user_id, NOW + 9999)
    await ending(room)
    assert await wallets(room, "Ann", "Ben") == [900, 1100]


@pytest.mark.parametrize(("by_staff", "winners"), [(True, ["Ann"]), (False, [])])
async def test_only_a_tournament_that_staff_host_counts_on_the_board(room, by_staff, winners):
    await begin_with(room, "Ann", "Ben", rounds=1, buy_in=0, capped=not by_staff)
    await play_round(room, Ann=20, Ben=10)
    await ending(room)
    query = Query(GUILD, 1, True, "tournaments", Span.ALL, 0)
    page = await boards.page(room.db, query, (await enter(room.db)).id, NOW)
    assert [each.name for each in page.standings] == winners
