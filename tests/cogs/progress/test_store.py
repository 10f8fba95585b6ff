import pytest

from bot.casino import Casino
from bot.casino.days import DAY
from cogs.privacy import store as privacy
from cogs.progress import store as progress
from cogs.progress.rules import DAILY_CAP, Badge
from tests.support.books import NOW, enter, keys

CASINO = Casino()


@pytest.fixture
def database(either_database):
    return either_database


async def test_experience_stops_at_the_days_cap_and_a_late_grade_does_not_renew_it(db):
    ann = await enter(db)
    for good, now, experience, today in (
        (30, NOW, 30, 30),
        (30, NOW, DAILY_CAP, DAILY_CAP),
        (999, NOW + DAY, 2 * DAILY_CAP, DAILY_CAP),
        (5, NOW, 2 * DAILY_CAP, DAILY_CAP),
        (5, NOW + 2 * DAY, 2 * DAILY_CAP + 5, 5),
    ):
        await db.write(*progress.earning(CASINO, ann.id, good, now))
        assert await progress.read(db, CASINO, ann.id, now) == (experience, today, {})


async def test_a_badge_is_won_once_and_nothing_is_kept_or_earned_after_an_erasure(db):
    ann = await enter(db)

    async def earn(now):
        won = progress.awarding(ann.id, Badge.CHART, now)
        await db.write(*progress.earning(CASINO, ann.id, 1, now), won)
        return await progress.read(db, CASINO, ann.id, now)

    await earn(NOW)
    assert await earn(NOW + 1) == (2, 2, {Badge.CHART: NOW})
    await privacy.erase(db, ann.user_id, next(keys), NOW)
    assert await earn(NOW + 2) == (0, 0, {})
