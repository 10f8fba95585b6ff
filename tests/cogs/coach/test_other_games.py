"""The coach with no hole card, with resplit aces, and on a lasting shoe."""

import pytest

from bot.casino.books import rules_of
from bot.engine import CHIP, Bet, Decision, Move, Round, Shoe
from bot.rounds.record import Deal, Made, Note, Record
from bot.rounds.store import Played
from cogs.coach import grading, jobs, review
from cogs.coach.reasons import reason
from cogs.coach.seen import cards_seen
from cogs.guide import lesson
from cogs.guide import views as guide

CLASSIC, EUROPEAN = rules_of("classic"), rules_of("european")
LOW = " ".join(rank + suit for rank in "23456" for suit in "shdc") + " "


@pytest.mark.parametrize(
    ("hand", "up", "made", "is_why"),
    [
        ("65", "T", None, True),
        ("65", "T", Move.DOUBLE, True),
        ("65", "T", Move.STAND, False),
        ("88", "A", None, True),
        ("T6", "T", None, False),
        ("T6", "9", None, False),
    ],
)
def test_a_reason_says_when_it_is_the_dealers_blackjack(hand, up, made, is_why):
    advice = jobs.advise(Decision(EUROPEAN, tuple(hand), up, CHIP))
    assert ("may still get blackjack" in str(reason(advice, made))) == is_why


def test_a_hint_copes_with_aces_that_cannot_afford_to_resplit():
    aces = Decision(rules_of("vegas"), ("Ah", "Ad"), "6c", CHIP, hands=2, funds=0)
    assert str(reason(jobs.advise(aces))) == "It is your only move."


def test_the_rules_page_follows_the_newer_options():
    options = {"surrender": "late", "split_aces": "resplit", "max_hands": 3}
    text = guide.moves(EUROPEAN.with_options(options)).embed.description
    for words in ("hard 9-11", "not against an ace", "split again", "comes after you play"):
        assert words in text
    assert "checks for blackjack" not in text


def played(stack, earlier, cards, *moves):
    stack(earlier + cards)
    deal = Deal(Shoe(bytes(32), "", CLASSIC.decks), len(earlier.split()), True)
    round = Round(CLASSIC, {1: Bet(1, 10 * CHIP)}, deal.shoe, deal.start)
    for move in moves:
        round.play(1, move)
    made = tuple(Made(play, 10 * CHIP, Note(0)) for play in round.plays)
    return Record(1, 1, 1, 0, 1, CLASSIC, deal, round.boxes, round.dealer, made)


@pytest.mark.parametrize(("earlier", "correct"), [("", 1), ("Ks Kh 9d 9c ", 1), (LOW * 2, 2)])
def test_insurance_is_right_at_a_high_count(stack, earlier, correct):
    [grade] = grading.grade(played(stack, earlier, "Th Ac Td 7s", Move.INSURE, Move.STAND))
    assert (grade.sums["decisions"], grade.sums["correct"]) == (2, correct)


def test_following_the_chart_is_never_a_mistake(stack):
    [grade] = grading.grade(played(stack, LOW * 2, "Th Ac Td 7s", Move.DECLINE, Move.STAND))
    assert not grade.mistakes


def test_the_hole_card_is_not_among_the_cards_seen(stack):
    record = played(stack, "2s 3s 4s 5s ", "8h 7c 8d Ks 9c")
    round = record.dealt_again()
    round.play(1, Move.SPLIT)
    assert cards_seen(record.deal, round, round.decision(1)) == ("2s", "3s", "4s", "5s", "8d")


@pytest.mark.parametrize(("lasting", "seen"), [(True, ("8d",)), (False, ())])
def test_a_shoes_first_round_is_counted_only_if_it_lasts(stack, lasting, seen):
    record = played(stack, "", "8h 7c 8d Ks 9c")
    round = record.dealt_again()
    round.play(1, Move.SPLIT)
    assert cards_seen(record.deal._replace(lasting=lasting), round, round.decision(1)) == seen


async def test_history_explains_a_mistake_by_the_odds_that_graded_it(stack, worker):
    record = played(stack, LOW, "8h 7c 8d Ks", Move.STAND)
    [(mistake, _)] = grading.grade(record)[0].mistakes
    [advice] = (await review.explain(worker, [Played(record, 0, [mistake])])).values()
    assert advice.cost(Move.STAND) * 10 * CHIP == pytest.approx(mistake.cost, abs=1e-3)
    assert advice.values != jobs.advise(advice.decision).values


@pytest.mark.parametrize("moves", [[], [Move.HIT, Move.HIT]])
def test_the_lesson_shows_no_hole_card_where_there_is_none(moves):
    screen = lesson.draw(0, moves, {}, {}, has_hole_card=False)
    assert screen.text.splitlines()[0] == "Dealer `8♣` **8**"
