"""The daily challenge: a question, the result, and the grid to share."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.casino import Casino
from bot.casino.streaks import Streak
from bot.coach.advice import Advice
from bot.engine import Message, Move
from bot.learning.challenge import FULL_MARKS, FULL_SCORE, QUESTIONS, Paper
from bot.store.challenges import Attempt, Podium
from bot.views import hands, words
from bot.views.coach import chart_rules
from bot.views.hands import Faces
from bot.views.reasons import reason
from bot.views.scene import label
from bot.views.screen import Colour, Component, Screen, Style, button, fitted, joined, page, route

ANSWER_ROUTE = "challenge"
SHARE_ROUTE = "challenge-share"

_PLAYS = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT)
_STYLES = {Move.HIT: Style.GREEN, Move.STAND: Style.RED, Move.SURRENDER: Style.GREY}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Result(NamedTuple):
    paper: Paper
    attempt: Attempt
    streak: Streak
    podium: Podium | None
    """None in DMs, where the others are strangers."""
    misses: Mapping[int, Advice]
    """By the question's place in the paper."""


def question(paper: Paper, attempt: Attempt, faces: Faces) -> Screen:
    """It says nothing of earlier answers, which would be a hint."""
    place = len(attempt.answers)
    asked = paper.questions[place]

    def buttons(*moves: Move) -> list[Component]:
        return [
            button(
                label(move),
                route(ANSWER_ROUTE, attempt.day, place, move),
                _STYLES.get(move, Style.BLUE),
                enabled=move in asked.costs,
            )
            for move in moves
        ]

    lines = [
        Message("**Dealer** shows {up}", up=hands.rank(asked.up)),
        f"## {hands.spread([asked.up, hands.BACK], faces)}",
        Message("**You** have {hand}", hand=hands.count(asked.cards)),
        f"## {hands.spread(asked.cards, faces)}",
        Message("What is the best move?"),
    ]
    if place == 0:
        lines.append(Message("One attempt, and no clock. The answers come at the end."))
    return page(
        Message("Daily challenge: {number} of {count}", number=place + 1, count=QUESTIONS),
        lines,
        buttons(*_PLAYS),
        [] if paper.rules.surrender == "none" else buttons(Move.SURRENDER),
        footer=joined(chart_rules(paper.rules), " · "),
        colour=Colour.TURN,
    )


def result(casino: Casino, result: Result, faces: Faces, now: float) -> Screen:
    paper, attempt = result.paper, result.attempt

    def lines(faces: Faces) -> Iterator[str]:
        yield _grid(paper, attempt)
        if attempt.reward:
            yield Message("You earned {chips}.", chips=words.chips(casino, attempt.reward))
        yield _streak(result.streak)
        yield _next(casino, attempt, now)
        if result.podium:
            yield from _podium(result.podium)
        yield from _review(result, faces)

    share = button(Message("Share"), route(SHARE_ROUTE, attempt.day), Style.BLUE)
    return page(
        Message("Daily challenge: {score} of {most} points", score=attempt.score, most=FULL_SCORE),
        [fitted(lines, faces)],
        [] if attempt.is_shared else [share],
        footer=Message("Each hand is worth 10, less 2 for every 1 given up per 100 bet."),
        colour=Colour.FELT if result.misses else Colour.GOLD,
    )


def shared(name: str, paper: Paper, attempt: Attempt, streak: Streak) -> str:
    """No cards and no moves, so it spoils nothing."""
    headline = Message(
        "{name} scored **{score}** of {most} in the `/challenge` of {date}.",
        name=words.name(name),
        score=attempt.score,
        most=FULL_SCORE,
        date=paper.date,
    )
    lines = [headline, _grid(paper, attempt)]
    if streak.length > 1:
        lines.append(Message("🔥 Day {day:,} of a streak.", day=streak.length))
    return joined(lines)


def _grid(paper: Paper, attempt: Attempt) -> str:
    return "".join(map(_square, paper.marks(attempt.answers)))


def _square(marks: int) -> str:
    if marks == FULL_MARKS:
        return "🟩"
    return "🟨" if marks else "🟥"


def _streak(streak: Streak) -> Message:
    if streak.was_just_saved:
        return Message(
            "Day {day:,} of your streak, which survives one missed day a week.", day=streak.length
        )
    return Message("Day {day:,} of your streak.", day=streak.length)


def _next(casino: Casino, attempt: Attempt, now: float) -> Message:
    today = casino.day(now)
    if attempt.day < today.number:
        return Message("That was yesterday's. `/challenge` opens today's.")
    return Message("The next one opens {midnight:from_now}.", midnight=today.ends)


def _podium(podium: Podium) -> Iterator[str]:
    yield Message("### The podium so far")
    for place, name, score in podium.named:
        yield f"{_MEDALS[place]} {words.name(name)} · {score}"
    if podium.unnamed:
        yield Message("One more is on it.", "{count:,} more are on it.", count=podium.unnamed)
    yield Message(
        "You are the first to finish.",
        "You are in place {place:,} of {count:,}.",
        place=podium.own_place,
        count=podium.finishers,
    )


def _review(result: Result, faces: Faces) -> Iterator[str]:
    if result.misses:
        yield Message("### Your misses")
    for place, advice in result.misses.items():
        asked, made = result.paper.questions[place], result.attempt.answers[place]
        yield Message(
            "{square} {cards} against {up}: the chart calls for **{answer}**, not {made}.",
            square=_square(asked.marks(made)),
            cards=hands.spread(asked.cards, faces),
            up=hands.spread([asked.up], faces),
            answer=label(asked.answer),
            made=label(made),
        )
        yield reason(advice, made)
        yield ""
