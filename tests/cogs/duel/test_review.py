"""A finished duel's review, and where its rating shows."""

import asyncio
import json

import pytest

from bot.casino.declaring import SETTINGS
from bot.duel import BetPosition
from bot.engine import CHIP
from cogs.duel.review import store
from cogs.duel.review.cog import JUDGE_SECONDS
from cogs.duel.review.rating import PROVISIONAL_DUELS, Rating
from tests.cogs.duel.test_playing import FIRST_WINS, REVEAL, SECOND_WINS, begun, play_round
from tests.cogs.privacy.test_download import downloaded
from tests.cogs.privacy.test_privacy import erase
from tests.support.venue import MOMENT


def ratings(venue):
    return venue.rig.store.rows("SELECT points, duels FROM duel_ratings ORDER BY player")


async def test_a_duel_is_judged_once_despite_a_kill_and_reviewed_in_private(venue):
    ann, ben = venue.ann, venue.ben
    duel = await begun(venue, SECOND_WINS, FIRST_WINS)
    await play_round(venue, duel, ann, ben, ("10", "1"))
    assert not venue.rig.store.rows("SELECT * FROM unjudged")
    await play_round(venue, duel, ben, ann, ("1", "10"))
    assert not ratings(venue)
    await venue.rig.crash()
    await venue.rig.start()
    await asyncio.sleep(JUDGE_SECONDS + 1)
    judged = ratings(venue)
    assert [duels for _, duels in judged] == [1, 1]

    pressed = await venue.play(ann, duel, "Review")
    await asyncio.sleep(MOMENT)
    [review] = pressed.followups
    assert review.ephemeral
    assert "from 50% to 0%" in review.text
    assert "Round 1: Bet 10 cost" in review.text
    assert "(provisional)" in review.text
    stranger = venue.guild.join(venue.world.user("Stranger", id=7))
    assert "Only a duel's players" in (await venue.play(stranger, duel, "Review")).message.text
    assert ratings(venue) == judged
    stats = (await ann.slash(venue.channel, "stats")).message.text
    assert "Duels: " in stats
    assert "No rounds" not in stats


@pytest.mark.parametrize("labels", [["10"], ["10", "1"]], ids=["before the deal", "mid-hand"])
async def test_resigning_keeps_the_mistakes_made_so_far(venue, labels):
    duel = await begun(venue, FIRST_WINS)
    for player, label in zip((venue.ann, venue.ben), labels, strict=False):
        await venue.play(player, duel, label)
    question = (await venue.play(venue.ann, duel, "Resign")).message
    await venue.play(venue.ann, question, "Resign")
    await asyncio.sleep(REVEAL + JUDGE_SECONDS)
    [(ann,)] = venue.rig.store.rows("SELECT id FROM players WHERE user_id = :id", id=venue.ann.id)
    db = venue.rig.bot.db
    assert await store.mistakes(db, ann) == [BetPosition(20 * CHIP, 20 * CHIP, 5)]
    assert (await store.rating(db, ann)).points < Rating().points
    assert all(points <= Rating().points and not duels for points, duels in ratings(venue))


async def test_a_rating_shows_in_stats_and_on_the_board_and_is_erased(casino, ada, ben):
    for person, duels in ((ada, PROVISIONAL_DUELS), (ben, 1)):
        await person.run("daily")
        rating, player = Rating(0.2, 1.0, duels), await person.player()
        await casino.db.write(store.keeping_rating(casino.guild.id, 1, player.id, rating))
    assert "Duel rating 2000 Expert (provisional)" in (await ada.run("stats", user=ben)).text
    board = (await ben.run("leaderboard", board="duel-rating")).text
    assert "Ada** · 2000 Expert" in board
    assert "Ben** is not on this board" in board
    assert not [key for key in SETTINGS if "duel-rating" in key]

    player = (await ada.player()).id
    assert json.loads(await downloaded(ada))["wallets"][0]["duel_ratings"][0]["points"] == 2000
    await erase(ada)
    await casino.db.write(store.keeping_rating(casino.guild.id, 1, player, Rating()))
    assert await store.rating(casino.db, player) is None
