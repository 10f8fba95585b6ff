from collections import Counter
from dataclasses import replace
from random import Random
from statistics import mean

import pytest

from bot.casino import Casino
from bot.casino.books import rules_of
from bot.db import Conflict
from bot.engine import Move
from cogs.coach import jobs
from cogs.coach.habits import Misplay
from cogs.progress import store as progress
from cogs.progress.rules import Badge
from cogs.training import jobs as training_jobs
from cogs.training import questions
from cogs.training import store as stored
from cogs.training.drills import DAY, KNOWN, MASTERED, Knowledge, Mastery, Played, Training
from cogs.training.questions import Deal, Drill, Spot
from cogs.training.store import Memory
from tests.support.books import NOW, enter

CLASSIC = rules_of("classic")
SIXTEEN = Spot("hard", 16, 10)


@pytest.fixture
def blank():
    return Knowledge(training_jobs.answers(CLASSIC), {}, Counter(), 0, NOW)


def questions_to_meet(wrong, times, ask, answer=lambda spot, is_right: None):
    """How long it takes to be asked each wrong cell so many times. Only then is it learnt."""
    met, asked = Counter(), 0
    while any(met[spot] < times for spot in wrong):
        spot = ask()
        met[spot] += 1
        asked += 1
        answer(spot, spot not in wrong or met[spot] > times)
    return asked


def trained(knowledge, wrong, times, chance):
    cells = list(knowledge.answers)

    def answer(spot, is_right):
        nonlocal knowledge
        knowledge = knowledge.after(spot, is_right)

    return questions_to_meet(wrong, times, lambda: knowledge.choose(cells, chance), answer)


def test_a_learner_meets_ten_wrong_cells_far_sooner_than_by_chance(blank):
    """docs/learning.md quotes these figures, which `pytest -s` prints."""
    cells, chance = list(blank.answers), Random(14)
    learners = [chance.sample(cells, 10) for _ in range(3)]
    by_chance = mean(questions_to_meet(w, 3, lambda: chance.choice(cells)) for w in learners)
    from_play = mean(trained(replace(blank, slips=Counter(w)), w, 3, chance) for w in learners)
    unknown = mean(trained(blank, w, 3, chance) for w in learners)
    print(f"{by_chance=:.0f} {from_play=:.0f} {unknown=:.0f}")
    assert from_play < by_chance / 20
    assert unknown < by_chance / 3


def test_a_missed_cell_comes_back_at_growing_intervals_until_it_sticks(blank):
    cells, chance = questions.in_drill(Drill.HARD, blank.answers), Random(1)
    knowledge, turns = blank.after(SIXTEEN, False), [0]
    while knowledge.mastery(SIXTEEN) is not Mastery.MASTERED:
        if (spot := knowledge.choose(cells, chance)) == SIXTEEN:
            turns.append(knowledge.turn)
        knowledge = knowledge.after(spot, True)
    assert turns[1] <= 4
    assert 12 <= turns[2] - turns[1] <= 13
    assert turns[3] - turns[2] >= 150


def test_cramming_masters_nothing_and_tomorrow_does(blank):
    knowledge = blank
    for _ in range(10):
        knowledge = knowledge.after(SIXTEEN, True)
    assert knowledge.mastery(SIXTEEN) is Mastery.LEARNING
    tomorrow = replace(knowledge, now=NOW + DAY).after(SIXTEEN, True)
    assert tomorrow.mastery(SIXTEEN) is Mastery.MASTERED


def test_only_a_new_mistake_in_play_brings_a_mastered_cell_back(blank):
    def having_stood(times):
        misplays = {Misplay(Move.STAND, *SIXTEEN, Move.SURRENDER): times}
        memories = {SIXTEEN: Memory(MASTERED, 0, NOW, 2)}
        habits = [(misplay.code, times, 0) for misplay, times in misplays.items()]
        return replace(blank, memories=memories, slips=questions.mistakes(habits, blank.answers))

    assert having_stood(2).mastery(SIXTEEN) is Mastery.MASTERED
    assert having_stood(3).mastery(SIXTEEN) is Mastery.MISSED
    assert having_stood(3).choose(list(blank.answers), Random(1)) == SIXTEEN


@pytest.mark.parametrize("options", [{}, {"surrender": "early", "split": "rank"}])
def test_every_cell_is_dealt_and_marked_as_the_chart_has_it(options):
    rules, chance = CLASSIC.with_options(options), Random(1)
    for spot, move in training_jobs.answers(rules).items():
        deal = Deal.of(questions.deal(spot, chance).code)
        assert deal.spot == spot
        assert move in deal.decision(rules).moves
        if spot.up == 10:
            assert jobs.advise(deal.to_explain(rules, move)).chart is move


def test_the_surrender_drill_holds_near_misses_too(blank):
    moves = Counter(
        blank.answers[spot] for spot in questions.in_drill(Drill.SURRENDER, blank.answers)
    )
    assert moves[Move.SURRENDER] == list(blank.answers.values()).count(Move.SURRENDER)
    assert 0.2 < moves[Move.SURRENDER] / moves.total() < 0.5


async def test_the_last_cell_wins_the_badge_once_and_other_rules_ask_it_anew(db, blank):
    ann, casino = await enter(db), Casino()

    def memory(spot):
        return Memory(KNOWN if spot == SIXTEEN else MASTERED, 0, NOW - DAY, 0)

    await db.write(*(stored.remembering(ann.id, s, m, memory(s)) for s, m in blank.answers.items()))
    training = await Training.load(db, CLASSIC, blank.answers, ann, NOW)
    deal = training.question(Drill.MIXED)
    assert deal.spot == SIXTEEN
    verdict = Played(deal, Move.SURRENDER, jobs.advise(deal.decision(CLASSIC)))
    await db.write(*training.keeping(verdict, casino, ann.id))
    with pytest.raises(Conflict):
        await db.write(*training.keeping(verdict, casino, ann.id))
    won = await progress.read(db, casino, ann.id, NOW)
    assert (won.experience, list(won.badges)) == (1, [Badge.CHART])

    changed = {**blank.answers, SIXTEEN: Move.HIT}
    elsewhere = await Training.load(db, CLASSIC, changed, ann, NOW)
    assert elsewhere.knowledge.tally() == {Mastery.MASTERED: 329, Mastery.UNSEEN: 1}
