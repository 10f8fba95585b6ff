from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.casino import Casino
from bot.casino.books import rules_of
from bot.client import Holecard
from bot.engine import Move
from bot.engine.counting import Index, tag
from bot.runtime.shards import Shards
from cogs.progress import store as progress
from cogs.progress.rules import Badge
from cogs.training import store
from cogs.training.drills import Knowledge
from cogs.training.school import indices, jobs, questions
from cogs.training.school.path import BARS, Path, Score, Stage
from cogs.training.school.questions import Skill
from cogs.training.school.shoe import BOX, Strategy, whole_shoe
from cogs.training.store import Pupil
from tests.cogs.counting.support import known

CLASSIC = rules_of("classic")
PLAYS = (
    Index("any", "A", Move.INSURE, 3, Move.DECLINE),
    Index("16", "T", Move.STAND, 0, Move.HIT),
    Index("T T", "5", Move.SPLIT, 5, Move.STAND),
    Index("A 8", "6", Move.DOUBLE, 1, Move.STAND),
)


def start(stage, book="classic"):
    rules = rules_of(book).with_options({"decks": 1})
    strategy = Strategy(rules, PLAYS, jobs.charts(rules) if stage is Stage.SHOE else {})
    moves = {spot: play.move for spot, play in indices.cells(PLAYS).items()}
    return Path(1, Pupil(stage=stage), strategy, Knowledge(moves, {}, Counter(), 0, 0))


def right(question):
    return question.right[0]


def wrong(question):
    return next((each for each in question.choices if each not in question.right), "99")


def finish(path, answer=right):
    while path.question and not path.clears_the_bar:
        path = path.after(answer(path.question))
    return path


@pytest.mark.parametrize("stage", Stage)
def test_right_answers_pass_a_stage(stage):
    assert finish(start(stage)).pupil.passed == 1 << stage


@pytest.mark.parametrize("stage", [Stage.TAGS, Stage.RUNNING, Stage.TRAY, Stage.TRUE])
def test_wrong_answers_do_not(stage):
    assert not finish(start(stage), wrong).pupil.passed


def test_a_missed_index_play_must_be_right_twice():
    path = start(Stage.INDICES)
    path = path.after(wrong(path.question))
    missed, again = path.last_play, 0
    while not path.clears_the_bar:
        path = path.after(right(path.question))
        again += path.last_play == missed
    assert again >= 2


@pytest.mark.parametrize("book", ["classic", "european"])
def test_a_shoe_counts_the_cards_shown_and_is_failed_by_bets_alone(book):
    path = finish(start(Stage.SHOE, book), lambda q: (wrong if q.skill is Skill.BET else right)(q))
    assert not path.pupil.passed
    failed = [skill for skill, score in path.scores.items() if score.right < score.asked]
    assert failed == [Skill.BET]
    count = 0
    for asked, _ in path.marks:
        if asked.round and asked.skill is not Skill.PLAY:
            held = [card for hand in asked.round.boxes[BOX].hands for card in hand.cards]
            count += sum(map(tag, [*asked.round.dealer, *held]))
            assert asked.running == count


@pytest.mark.parametrize("seed", range(5))
def test_one_unit_throughout_fails_a_shoe(seed):
    lesson = whole_shoe(Strategy(CLASSIC, PLAYS, jobs.charts(CLASSIC)), Random(seed))
    asked = [next(lesson)]
    with suppress(StopIteration):
        while True:
            asked.append(lesson.send(right(asked[-1])))
    fair = ["1" in question.right for question in asked if question.skill is Skill.BET]
    assert not Score(sum(fair), len(fair)).reaches(BARS[Stage.SHOE])


@pytest.mark.parametrize("lesson", [questions.trays, questions.true_counts])
def test_the_answer_may_be_in_any_place(lesson):
    asked = [question for seed in range(5) for question in lesson(6, Random(seed))]
    assert {each.choices.index(right(each)) for each in asked} == set(range(questions.CHOICES))


async def begin(casino, person, shown, stage):
    await person.press(shown, "Progress")
    await casino.wait(1)
    await person.pick(shown, str(stage))


async def test_the_path_outlives_a_restart_and_an_old_message(casino, ada, worker):
    ada = ada.in_dms
    drill, old = await ada.run("train", drill="counting"), await ada.run("train", drill="counting")
    assert "2 to 6 are" in drill.text
    assert await ada.player() is None
    await casino.env.restart_bot(Holecard(casino.db, Shards(), worker))
    await ada.double_tap(drill, "0")
    await ada.press(old, "+1")
    assert "out of date" in old.text
    player = await ada.player()
    assert (await store.pupil(casino.db, player.id)).answers == "0"

    await begin(casino, ada, drill, Stage.TRAY)
    assert (await drill.file()).startswith(b"\x89PNG")
    await begin(casino, ada, drill, Stage.TRUE)
    assert not drill.message.attachments
    while "✅" not in drill.text:
        await ada.press(drill, "Again" if "Again" in drill.buttons else drill.buttons[2])
    won = await progress.read(casino.db, Casino(), player.id, casino.env.now().timestamp())
    assert Badge.COUNTER in won.badges
    assert (await ada.player()).balance == player.balance


async def test_the_count_is_typed_and_the_last_stages_use_the_indices(casino, ada):
    await known(casino.env.bot, CLASSIC)
    drill = await ada.run("train", drill="counting")
    await begin(casino, ada, drill, Stage.RUNNING)
    while "Next" in drill.buttons:
        await ada.press(drill, "Next")
    assert "whole number" in (await ada.type(drill, "Give the count", "many")).text
    await ada.type(drill, "Give the count", "−99")
    assert "You chose −99" in drill.text

    await begin(casino, ada, drill, Stage.INDICES)
    await ada.press(drill, drill.buttons[0])
    assert "or more. Below that" in drill.text
    await begin(casino, ada, drill, Stage.SHOE)
    await ada.press(drill, "12")
    assert "Dealer" in drill.message.content
    assert "❌" not in drill.text
