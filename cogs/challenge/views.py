"""The daily challenge: a question, the result, and the grid to share."""

from collections.abc import Iterator, Mapping
from functools import partial

from bot.casino import Casino
from bot.chat.screen import Colour, Screen, Style, button, fitted, joined, page, route
from bot.chat.table import hands
from bot.chat.table.hands import Faces
from bot.chat.table.scene import label
from bot.chat.visit import Visit
from bot.engine import Message, Text
from bot.text import words
from cogs.blackjack.views.moves import play_rows
from cogs.challenge.rules import FULL_MARKS, FULL_SCORE, QUESTIONS, Quiz
from cogs.challenge.store import Attempt, Podium
from cogs.coach.views import chart_rules, question_board
from cogs.leaderboard.views import MEDALS
from cogs.training.duel import views as duel_view
from cogs.wallet.streaks import Streak

ANSWER_ROUTE = "challenge"
SHARE_ROUTE = "challenge-share"
REVIEW_ROUTE = "challenge-review"


def question(quiz: Quiz, attempt: Attempt, faces: Faces) -> Screen:
    """Draw the next question. It says nothing of earlier answers, which would be a hint."""
    place = len(attempt.answers)
    asked = quiz.questions[place]
    prefix = route(ANSWER_ROUTE, attempt.day, place)
    rules = quiz.decision(place).rules
    if asked.duel:
        board, lines = duel_view.cards(asked.duel, faces), [*duel_view.move_lines(asked.duel)]
    else:
        board = question_board(asked.cards, asked.up, faces, has_hole_card=rules.has_hole_card)
        lines = [Message("What is the best move?")]
    if place == 0:
        lines.append(Message("One try, no timer. Answers come tomorrow."))
    screen = page(
        Message("Challenge: {number} of {count}", number=place + 1, count=QUESTIONS),
        lines,
        *play_rows(partial(route, prefix), asked.costs, surrender=rules.surrender != "none"),
        footer=joined(chart_rules(rules), " · "),
        colour=Colour.TURN,
    )
    return screen._replace(text=board)


def result(
    visit: Visit, quiz: Quiz, attempt: Attempt, streak: Streak, podium: Podium | None, missed: bool
) -> Screen:
    """Draw the score, without cards or moves, since friends may have yet to answer.

    `missed` is whether yesterday's attempt has misses to review.
    """
    lines: list[Text] = [_grid(quiz, attempt)]
    if attempt.reward:
        lines.append(
            Message("You earned {chips}.", chips=words.chips(visit.casino, attempt.reward))
        )
    lines += [_streak(streak), _next(visit.casino, attempt, visit.now)]
    if podium:
        lines += _podium(podium)
    has_misses = attempt.score != FULL_SCORE
    row = []
    if not attempt.is_shared:
        row.append(button(Message("Share"), route(SHARE_ROUTE, attempt.day), Style.BLUE))
    if has_misses:
        row.append(button(Message("Review"), route(REVIEW_ROUTE, attempt.day)))
    if missed:
        row.append(button(Message("Yesterday"), route(REVIEW_ROUTE, attempt.day - 1)))
    return page(
        Message("Challenge: {score} of {most} points", score=attempt.score, most=FULL_SCORE),
        lines,
        row,
        footer=Message("🟩 best: 10 · 🟨 close: 1–9 · 🟥 wrong: 0"),
        colour=Colour.FELT if has_misses else Colour.GOLD,
    )


def review(quiz: Quiz, attempt: Attempt, misses: Mapping[int, Text], faces: Faces) -> Screen:
    """Explain each miss. `misses` has the reasons, by each question's place."""

    def lines(faces: Faces) -> Iterator[Text]:
        for place, reason in misses.items():
            asked, made = quiz.questions[place], attempt.answers[place]
            yield Message(
                "{square} {cards} against {up}: **{answer}** beats {made}.",
                square=_square(asked.marks(made)),
                cards=hands.spread(asked.cards, faces),
                up=hands.spread([asked.up], faces),
                answer=label(asked.answer),
                made=label(made),
            )
            if asked.duel:
                yield from duel_view.reminder(asked.duel, faces)
            yield reason
            yield ""

    return page(Message("Your misses on {date}", date=quiz.date), [fitted(lines, faces)])


def shared(name: str, quiz: Quiz, attempt: Attempt, streak: Streak) -> str:
    """Word a result for the channel, without the cards or moves that would spoil it."""
    headline = Message(
        "{name} scored **{score}** of {most} in the `/challenge` of {date}.",
        name=words.name(name),
        score=attempt.score,
        most=FULL_SCORE,
        date=quiz.date,
    )
    lines: list[Text] = [headline, _grid(quiz, attempt)]
    if streak.length > 1:
        lines.append(Message("🔥 {day:,}-day streak", day=streak.length))
    return joined(lines)


def _grid(quiz: Quiz, attempt: Attempt) -> str:
    """Draw a square for each answer, best first, so as not to tell which answers were right."""
    return "".join(map(_square, sorted(quiz.marks(attempt.answers), reverse=True)))


def _square(marks: int) -> str:
    if marks == FULL_MARKS:
        return "🟩"
    return "🟨" if marks else "🟥"


def _streak(streak: Streak) -> Message:
    if streak.was_just_saved:
        return Message(
            "🔥 {day:,}-day streak. One missed day a week is forgiven.", day=streak.length
        )
    return Message("🔥 {day:,}-day streak", day=streak.length)


def _next(casino: Casino, attempt: Attempt, now: float) -> Message:
    today = casino.day(now)
    if attempt.day < today.number:
        return Message("Today's `/challenge` is waiting.")
    return Message("The next opens {midnight:from_now}.", midnight=today.ends)


def _podium(podium: Podium) -> Iterator[Text]:
    yield Message("### Best so far")
    for place, name, score in podium.named:
        yield f"{MEDALS[place]} {words.name(name)} · {score}"
    if podium.unnamed:
        yield Message("and {count:,} more", count=podium.unnamed)
    yield Message(
        "You finished first.",
        "You are in place {place:,} of {count:,}.",
        place=podium.own_place,
        count=podium.finishers,
    )
