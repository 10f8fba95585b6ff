"""The daily challenge's answers stay hidden for as long as anyone could use them."""

import json

from bot.casino import days
from bot.db import Statement
from tests.cogs.challenge.test_challenge import labels

HOUR = 3600


async def finish_with_one_miss(casino, person):
    attempt = await person.run("challenge")
    right, worst = await labels(casino), await labels(casino, max)
    for label in (worst[0], *right[1:]):
        await person.press(attempt, label)
    return attempt


def until_it_closes(casino):
    now = casino.env.now().timestamp()
    return days.next_day(now) + HOUR - now


async def test_a_result_shows_no_answer_until_the_challenge_has_closed(casino, ada):
    result = await finish_with_one_miss(casino, ada)
    assert "** beats" not in result.text
    assert "🟩" * 9 in result.text.splitlines()[1][:9]
    await casino.wait(until_it_closes(casino) - 60)
    assert "can still take" in (await ada.press(result, "Review")).text
    await casino.wait(120)
    review = await ada.press(result, "Review")
    assert review.is_private
    assert review.text.count("** beats") == 1


async def test_the_next_days_result_leads_to_the_answers(casino, ada):
    await finish_with_one_miss(casino, ada)
    await casino.wait(until_it_closes(casino) + 60)
    attempt = await ada.run("challenge")
    while "Stand" in attempt.buttons:
        await ada.press(attempt, "Stand")
    assert "** beats" in (await ada.press(attempt, "Yesterday")).text


async def test_the_chart_is_shut_everywhere_during_an_attempt(casino, ada, ben):
    drill, hand = await ada.run("train"), await ada.play("Th 9c 6d 9s")
    await ada.run("challenge")
    for refusal in (
        await ada.run("strategy"),
        await ada.in_dms.run("strategy"),
        await casino.abroad(ada)[0].run("train"),
        await ada.press(drill, "Stand"),
        await ada.press(drill, "Progress"),
        await ada.press(hand, "Hint"),
    ):
        assert "would give away" in refusal.text
    assert "Stand" in (await ben.run("train")).buttons
    await finish_with_one_miss(casino, ada)
    assert "Stand" in (await ada.run("train")).buttons


async def test_an_abandoned_attempt_shuts_the_chart_only_until_it_closes(casino, ada):
    await ada.run("challenge")
    await casino.wait(until_it_closes(casino) + 60)
    assert "Stand" in (await ada.run("train")).buttons


async def test_a_double_tap_answers_one_question(ada):
    attempt = await ada.run("challenge")
    await ada.double_tap(attempt, "Stand")
    assert "2 of 10" in attempt.text


async def test_the_daily_points_to_the_challenge_until_it_is_done(casino, ada, ben):
    assert "/challenge" in (await ada.run("daily")).text
    await finish_with_one_miss(casino, ben)
    assert "/challenge" not in (await ben.run("daily")).text


async def test_a_duels_move_says_what_is_needed_and_is_explained(casino, ada):
    attempt = await ada.run("challenge")
    asked = []
    for right, worst in zip(await labels(casino), await labels(casino, max), strict=True):
        is_duel = "Last round of a duel" in attempt.text
        asked += [attempt.text] * is_duel
        await ada.press(attempt, worst if is_duel else right)
    assert len(asked) == 2
    assert all("Rival #1: stack" in text and "If they win, you" in text for text in asked)
    await casino.wait(until_it_closes(casino) + 60)
    review = (await ada.press(attempt, "Review")).text
    assert review.count("** beats") == review.count("Rival #1: stack") == 2


async def test_a_half_answered_challenge_from_before_duels_scores_as_it_did(casino, ada):
    await ada.run("challenge")
    costs = {"hit": 0.0, "stand": 0.034, "double": 0.25, "surrender": 0.3}
    questions = [{"cards": "Th 2c", "up": "2d", "costs": costs}] * 10
    paper = json.dumps({"date": "2040-01-01", "rules": {}, "questions": questions})
    await casino.db.write(
        Statement("UPDATE challenges SET paper = :paper", {"paper": paper}),
        Statement("UPDATE attempts SET answers = 'hit hit stand double hit'", {}),
    )
    attempt = await ada.run("challenge")
    assert "6 of 10" in attempt.text
    await ada.press(attempt, *["Hit"] * 5)
    assert "83 of 100" in attempt.text
