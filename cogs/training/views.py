"""A drill: the next question, above the last answer's verdict."""

from functools import partial

from bot.chat.screen import Colour, Screen, button, page, route
from bot.chat.table import hands
from bot.chat.table.hands import Faces
from bot.chat.table.scene import label
from bot.engine import Message, Text
from cogs.blackjack.views.moves import play_rows
from cogs.coach import reasons
from cogs.coach.practice import rules_button
from cogs.coach.views import facing, question_board
from cogs.training import questions
from cogs.training.drills import Knowledge, Mastery, Played, Training
from cogs.training.questions import Deal, Drill

ROUTE, OPEN_ROUTE, PROGRESS_ROUTE = "train", "train-open", "train-progress"

DRILLS = {
    Drill.MIXED: Message("All hands"),
    Drill.HARD: Message("Hard totals"),
    Drill.SOFT: Message("Soft totals"),
    Drill.PAIRS: Message("Pairs"),
    Drill.SURRENDER: Message("Surrendering"),
    Drill.COUNTING: Message("Hi-Lo counting"),
    Drill.DUEL: Message("Duel"),
}


def question(
    training: Training, drill: Drill, rules: str, faces: Faces, verdict: Played | None = None
) -> Screen:
    asked = training.question(drill)
    prefix = route(ROUTE, drill, training.turn, asked.code)
    progress = button(Message("Progress"), PROGRESS_ROUTE)
    cards = question_board(asked.cards, asked.up, faces, has_hole_card=training.rules.has_hole_card)
    lines = _deal_lines(training, asked)
    legal = asked.decision(training.rules).moves
    rows = play_rows(partial(route, prefix), legal, surrender=training.rules.surrender != "none")
    rows.append([progress, rules_button(route(OPEN_ROUTE, drill))])
    footer = f"{_standing(training.knowledge, drill)} · {rules}"
    colour = Colour.TURN
    if verdict:
        lines += [f"> {mark}" for mark in _played(verdict, faces)]
        colour = Colour.WIN if verdict.is_right else Colour.LOSS
    return page(DRILLS[drill], lines, *rows, footer=footer, colour=colour)._replace(text=cards)


def out_of_date(question: Screen) -> Screen:
    """Say why an answer was not marked. It goes in the embed, since the content is cards alone."""
    assert question.embed
    embed = question.embed.copy()
    notice = Message("That question was out of date.")
    embed.description = f"{notice}\n{embed.description}"
    return question._replace(embed=embed)


def legend(knowledge: Knowledge) -> dict[Mastery, str]:
    tally = knowledge.tally()
    words = {
        Mastery.MASTERED: Message("Mastered: {cells}", cells=tally[Mastery.MASTERED]),
        Mastery.LEARNING: Message("Learning: {cells}", cells=tally[Mastery.LEARNING]),
        Mastery.MISSED: Message("Missed: {cells}", cells=tally[Mastery.MISSED]),
        Mastery.UNSEEN: Message("New: {cells}", cells=tally[Mastery.UNSEEN]),
    }
    return {mastery: str(text) for mastery, text in words.items()}


def progress(training: Training, chart: bytes, counting: Text) -> Screen:
    """Show the chart outside an embed, where a tall picture is drawn smaller."""
    text = Message(
        "**{mastered} of {cells} hands mastered.** Right answers: {correct:,} of {answers:,}.\n"
        "To master a hand, get it right again later.\n"
        "-# H hit · S stand · D double · P split · R surrender",
        mastered=training.knowledge.tally()[Mastery.MASTERED],
        cells=len(training.knowledge.answers),
        correct=training.trainee.correct,
        answers=training.trainee.answers,
    )
    return Screen(text=f"{text}\n{counting}", file=("progress.png", chart))


def _standing(knowledge: Knowledge, drill: Drill) -> Message:
    masteries = [knowledge.mastery(spot) for spot in questions.in_drill(drill, knowledge.answers)]
    return Message(
        "{mastered} of {cells} hands mastered",
        cells=len(masteries),
        mastered=masteries.count(Mastery.MASTERED),
    )


def _deal_lines(training: Training, deal: Deal) -> list[Text]:
    lines: list[Text] = [Message("What is the best move?")]
    if deal.is_before_the_peek(training.rules):
        lines.append(Message("The dealer has not checked for blackjack."))
    if training.knowledge.has_slipped(deal.spot):
        lines.append(Message("You got this wrong at the table."))
    return lines


def mark(is_right: bool, answer: Text, right: Text) -> Message:
    if is_right:
        return Message("✅ Yes, **{answer}**.", answer=answer)
    return Message("❌ You chose {answer}. The answer was **{right}**.", right=right, answer=answer)


def _played(verdict: Played, faces: Faces) -> list[Text]:
    deal, answer, advice = verdict
    cards = facing(deal.cards, hands.count(deal.cards), deal.up, faces)
    lines: list[Text] = [
        Message("Last one: {cards}", cards=cards),
        mark(verdict.is_right, label(answer), label(advice.chart)),
        reasons.reason(advice, verdict.weighed),
    ]
    fine_point = reasons.fine_point(advice)
    return [*lines, fine_point] if fine_point else lines
