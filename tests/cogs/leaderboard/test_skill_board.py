from collections import Counter

import pytest

from bot.casino import Casino, days
from bot.casino.tallies import Span
from cogs.calendar import store as calendar
from cogs.calendar import views as posts
from cogs.coach import store as grades
from cogs.coach.store import Grade
from cogs.leaderboard import store as boards
from cogs.leaderboard import views as leaderboard
from cogs.leaderboard.store import Page, Query
from tests.support.books import GUILD, NOW, enter, play


@pytest.fixture
def database(either_database):
    return either_database


async def test_a_long_record_outranks_a_short_perfect_one_and_each_shows_its_true_rate(db):
    for name, right, made in ("Di", 29, 29), ("Ann", 30, 30), ("Ben", 200, 201), ("Cy", 800, 1000):
        player = await enter(db, name)
        record = await play(db, player, 0)
        counts = Counter(unhinted=made, unhinted_correct=right)
        await db.write(*grades.keep([record.id], [Grade(*record[:4], player.id, counts, [])]))
    query = Query(GUILD, 1, True, "skill", Span.ALL, 0)
    page = await boards.page(db, query, player.id, NOW)
    assert leaderboard.draw(Casino(), query, page, player).embed.description.splitlines() == [
        "`#1` **Ben** · 99.50% of 201 🥇",
        "`#2` **Ann** · 100.00% of 30 🥈",
        "`#3` **Cy** · 80.00% of 1,000 🥉 ◀",
        "Under 30 moves so far:",
        "`#4` **Di** · 100.00% of 29",
    ]
    assert page.standings[-1].score < 0  # so it wins no role

    week = await calendar.of_week(db, GUILD, days.monday(days.today(NOW)))
    boards_at_end = {name: Page([], False, None) for name in posts.SEASON_BOARDS} | {"skill": page}
    for post in (posts.recap(week), posts.season_end(1, boards_at_end)):
        assert (
            "Skill, by best moves made:\n🥇 **Ben** · 99.50% of 201\n"
            "🥈 **Ann** · 100.00% of 30\n🥉 **Cy** · 80.00% of 1,000\n"
        ) in post.embed.description
