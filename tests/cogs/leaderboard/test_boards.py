from collections import Counter

import pytest

from bot.casino import players, tallies
from bot.casino.casinos import Casinos
from bot.casino.days import DAY
from bot.casino.tallies import Span, Tally
from cogs.coach import store as grades
from cogs.coach.store import Grade
from cogs.leaderboard import store as boards
from cogs.leaderboard.hooks import every_board
from cogs.leaderboard.store import Query
from tests.support.books import GUILD, NOW, START, enter, grant, new_actor, play, stake


@pytest.fixture
def database(either_database):
    return either_database


async def page(db, board, span=Span.ALL, *, at=0, asker=0, now=NOW, is_current=True):
    return await boards.page(db, Query(GUILD, 1, is_current, board, span, at), asker, now)


async def scores(db, *query, **options):
    return [(place.name, place.score) for place in (await page(db, *query, **options)).standings]


async def test_a_tally_adds_up_and_a_push_neither_adds_to_a_streak_nor_ends_it(db):
    ann = await enter(db, start=10**13)
    assert await tallies.of_season(db, GUILD, 1, ann.id) == Tally()
    for net in (200, 0, 10**12, -100):
        await play(db, ann, net)
    await play(db, ann, 300, cards="As Kd")
    assert await tallies.of_season(db, GUILD, 1, ann.id) == Tally(
        profit=10**12 + 400,
        biggest_win=10**12,
        hands=5,
        wins=3,
        blackjacks=1,
        longest_streak=2,
        rounds=5,
        pushes=1,
        wagered=10**12 + 700,
    )


async def test_ties_share_a_rank_across_pages_and_the_asker_is_ranked_off_the_page(db):
    worths = [900, 900, *range(800, 793, -1), 500, 500, 500, 100]
    seated = [await enter(db, f"P{n}", start=worth) for n, worth in enumerate(worths)]
    for player in (*seated, await enter(db, "Far", guild=0)):
        await play(db, player, 0)
    await stake(db, seated[0], 900)
    first = await page(db, "richest", asker=seated[11].id)
    assert [place.rank for place in first.standings] == [1, 1, 3, 4, 5, 6, 7, 8, 9, 10]
    assert (first.has_next, first.own) == (True, (10, 500))
    last = await page(db, "richest", at=1, asker=seated[1].id)
    assert [(p.rank, p.name) for p in last.standings] == [(10, "P10"), (10, "P11"), (13, "P12")]
    assert (last.has_next, last.own) == (False, (1, 900))
    assert (await page(db, "richest", asker=seated[12].id)).own == (13, 100)


async def test_each_board_has_its_score_and_leaves_out_who_has_left_or_not_qualified(
    db, monkeypatch
):
    ann, bob, cy = [await enter(db, name) for name in ("Ann", "Bob", "Cy")]
    for net in [10] * 4 + [-1] * 15:
        await play(db, ann, net)
    record = await play(db, ann, 15, cards="As Kd")
    await play(db, bob, -5)
    await play(db, cy, 500, cards="As Kd")
    await db.write(players.gone([cy.id]))
    graded = [
        Grade(*record[:4], player.id, Counter(unhinted=made, unhinted_correct=20), [])
        for player, made in ((ann, 30), (bob, 29))
    ]
    await db.write(*grades.keep([record.id], graded))
    assert {board: await scores(db, board) for board in every_board()} == {
        "duel-rating": [],
        "tournaments": [],
        "richest": [("Ann", START + 40), ("Bob", START - 5)],
        "profit": [("Ann", 40), ("Bob", -5)],
        "biggest-win": [("Ann", 15)],
        "win-rate": [("Ann", 2500)],
        "blackjacks": [("Ann", 1)],
        "streak": [("Ann", 4)],
        "skill": [("Ann", 6250), ("Bob", 6410 - 10_000)],
    }
    assert {(await page(db, board, asker=cy.id)).own for board in every_board()} == {None}
    monkeypatch.setattr(boards, "PAGE", 0)  # so that nobody is on the page
    assert (await page(db, "profit", asker=bob.id)).own == (2, -5)


async def test_periods_follow_the_calendar_and_pruning_drops_only_those_that_have_passed(db):
    ann, tuesday = await enter(db), NOW + 2 * DAY
    for net, at in ((1, NOW - DAY), (10, NOW), (100, NOW + DAY), (1000, tuesday)):
        await play(db, ann, net, at=at)
    assert await scores(db, "profit", Span.WEEK) == [("Ann", 11)]
    await tallies.prune(db, tuesday)
    profits = {span: (await scores(db, "profit", span, now=tuesday))[0][1] for span in Span}
    assert profits == {Span.DAY: 1000, Span.WEEK: 1100, Span.MONTH: 1110, Span.ALL: 1111}
    assert len(await db.read("SELECT * FROM tallies")) == len(Span) + 1  # last week, to recap


async def test_a_past_season_keeps_its_standings_and_its_tallies(db):
    ann, bob, cy = [await enter(db, name) for name in ("Ann", "Bob", "Cy")]
    await play(db, bob, 50)
    await db.write(grant(cy, 1))
    await Casinos(db).start_season(new_actor(), 1, START)
    await play(db, ann, 900, season=2)
    await db.write(players.gone([cy.id]))
    assert await scores(db, "richest", is_current=False) == [
        ("Bob", START + 50),
        ("Cy", START + 1),
    ]
    assert await scores(db, "profit", is_current=False) == [("Bob", 50)]
