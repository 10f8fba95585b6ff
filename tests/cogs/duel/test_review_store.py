import pytest

from bot.db import Conflict
from bot.runtime.shards import Shards
from cogs.duel.review import store
from cogs.duel.review.choices import Review
from cogs.duel.review.rating import Rating
from tests.support.books import enter


@pytest.fixture
def database(either_database):
    return either_database


async def test_a_second_judgement_is_refused_whole_and_a_rating_outlasts_its_season(db):
    ann, review = await enter(db), Review(1, [(0, 0.5), (1, 1)], 0.5, 0, 0, [])
    await db.write(
        store.waiting(9, ann.guild), store.keeping_rating(ann.guild, 1, ann.id, Rating())
    )
    assert await store.unjudged(db, Shards()) == [9]
    rating = Rating(0.25, 0.5, 3)
    judgement = store.claiming(9), store.keeping_rating(ann.guild, 2, ann.id, rating)
    await db.write(*judgement, store.keeping_review(ann.id, 9, review))
    with pytest.raises(Conflict):
        await db.write(store.claiming(9), store.keeping_rating(ann.guild, 2, ann.id, Rating()))
    assert await store.rating(db, ann.id) == rating
    assert await store.review(db, ann.id, 9) == review
