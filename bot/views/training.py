"""A drill: the last answer's verdict, above the next question."""

from bot.engine import Message, Move
from bot.learning import counting, spots
from bot.learning.counting import Count
from bot.learning.repetition import Knowledge, Mastery
from bot.learning.spots import Deal, Drill
from bot.learning.training import Counted, Played, Training, Verdict
from bot.views import hands, reasons
from bot.views.hands import Faces
from bot.views.scene import label
from bot.views.screen import ActionRow, Colour, Component, Screen, Style, button, page, route

ROUTE, PROGRESS_ROUTE = "train", "train-progress"

DRILLS = {
    Drill.MIXED: Message("The whole chart"),
    Drill.HARD: Message("Hard totals"),
    Drill.SOFT: Message("Soft totals"),
    Drill.PAIRS: Message("Pairs"),
    Drill.SURRENDER: Message("Surrendering"),
    Drill.COUNTING: Message("Hi-Lo counting"),
}
OUT_OF_DATE = Message("That question was out of date, so it was not marked. Here is a new one.")
DOUBLE_TAP = Message("That looked like a double tap, so it counted once.")

_PLAYS = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT)


def question(
    training: Training, drill: Drill, faces: Faces, verdict: Verdict | None = None
) -> Screen:
    asked = training.question(drill)
    prefix = route(ROUTE, drill, training.turn, asked.code)
    if isinstance(asked, Count):
        lines, rows = _count_lines(asked, faces), _count_rows(asked, prefix)
        footer = Message("Hi-Lo: 2 to 6 count +1, 7 to 9 count 0, and tens and aces −1.")
    else:
        lines, rows = _deal_lines(training, asked, faces), _deal_rows(training, asked, prefix)
        footer = _standing(training.knowledge, drill)
    if verdict is None:
        return page(DRILLS[drill], lines, *rows, footer=footer, colour=Colour.TURN)
    marked = _played(verdict, faces) if isinstance(verdict, Played) else _counted(verdict, faces)
    colour = Colour.WIN if verdict.is_right else Colour.LOSS
    return page(DRILLS[drill], [*marked, "", *lines], *rows, footer=footer, colour=colour)


def legend(knowledge: Knowledge) -> dict[Mastery, str]:
    tally = knowledge.tally()
    return {
        Mastery.MASTERED: Message("Mastered: {cells}", cells=tally[Mastery.MASTERED]),
        Mastery.LEARNING: Message("Learning: {cells}", cells=tally[Mastery.LEARNING]),
        Mastery.MISSED: Message("Missed: {cells}", cells=tally[Mastery.MISSED]),
        Mastery.UNSEEN: Message("Not yet asked: {cells}", cells=tally[Mastery.UNSEEN]),
    }


def progress(training: Training, chart: bytes) -> Screen:
    """Not in an embed, where a tall picture is drawn smaller."""
    text = Message(
        "**You have mastered {mastered} of {cells} cells.** Right answers: {correct:,} of "
        "{answers:,}. A cell is mastered once you still know it after a long rest.\n"
        "-# H hit · S stand · D double · P split · R surrender",
        mastered=training.knowledge.tally()[Mastery.MASTERED],
        cells=len(training.knowledge.answers),
        correct=training.trainee.correct,
        answers=training.trainee.answers,
    )
    return Screen(text=text, file=("progress.png", chart))


def _standing(knowledge: Knowledge, drill: Drill) -> Message:
    masteries = [knowledge.mastery(spot) for spot in spots.in_drill(drill, knowledge.answers)]
    return Message(
        "Of {cells} cells: {mastered} mastered, {learning} learning, {missed} missed",
        cells=len(masteries),
        mastered=masteries.count(Mastery.MASTERED),
        learning=masteries.count(Mastery.LEARNING),
        missed=masteries.count(Mastery.MISSED),
    )


def _cards(deal: Deal, faces: Faces) -> Message:
    return Message(
        "{cards} {total}, against {up}",
        cards=hands.spread(deal.cards, faces),
        total=hands.count(deal.cards),
        up=hands.spread([deal.up], faces),
    )


def _deal_lines(training: Training, deal: Deal, faces: Faces) -> list[str]:
    lines = [Message("### What is your move?"), f"### {_cards(deal, faces)}"]
    if deal.is_before_the_peek(training.rules):
        lines.append(Message("The dealer has yet to check for blackjack."))
    if training.knowledge.has_slipped(deal.spot):
        lines.append(Message("You got this one wrong at the table."))
    return lines


def _deal_rows(training: Training, deal: Deal, prefix: str) -> list[ActionRow]:
    legal = deal.decision(training.rules).moves
    buttons = {
        move: button(label(move), route(prefix, move), Style.BLUE, enabled=move in legal)
        for move in (*_PLAYS, Move.SURRENDER)
    }
    surrender = [buttons[Move.SURRENDER]] if Move.SURRENDER in legal else []
    return [[buttons[move] for move in _PLAYS], [*surrender, _progress_button()]]


def _played(verdict: Played, faces: Faces) -> list[str]:
    deal, answer, advice = verdict
    if verdict.is_right:
        heading = Message("✅ **{answer}** is right.", answer=label(answer))
    else:
        heading = Message(
            "❌ **{right}** is right. You chose {answer}.",
            right=label(advice.chart),
            answer=label(answer),
        )
    lines: list[str] = [heading, _cards(deal, faces), reasons.reason(advice, verdict.weighed)]
    if fine_point := reasons.fine_point(advice):
        lines.append(fine_point)
    return lines


def _count_lines(count: Count, faces: Faces) -> list[str]:
    lines = [
        Message(
            "The running count was **{before}** before these cards:", before=_signed(count.before)
        ),
        f"### {hands.spread(count.cards, faces)}",
    ]
    if not count.is_true:
        return [Message("### What is the running count?"), *lines]
    return [
        Message("### What is the true count?"),
        Message("Divide the running count by the decks left: **{decks:g}**.", decks=count.decks),
        *lines,
    ]


def _count_rows(count: Count, prefix: str) -> list[ActionRow]:
    choices = [
        button(_signed(choice), route(prefix, place), Style.BLUE)
        for place, choice in enumerate(count.choices)
    ]
    return [choices, [_progress_button()]]


def _counted(verdict: Counted, faces: Faces) -> list[str]:
    count, answer = verdict.question, verdict.answer
    if verdict.is_right:
        heading = Message("✅ **{answer}** is right.", answer=_signed(answer))
    else:
        heading = Message(
            "❌ **{right}** is right. You chose {answer}.",
            right=_signed(count.answer),
            answer=_signed(answer),
        )
    working = Message(
        "These count {tags}, which takes the running count from {before} to {running}.",
        tags=", ".join(_signed(counting.tag(card)) for card in count.cards),
        before=_signed(count.before),
        running=_signed(count.running),
    )
    lines = [heading, hands.spread(count.cards, faces), working]
    if count.is_true:
        division = Message(
            "Divided by the decks left, {decks:g}, that is {true}.",
            decks=count.decks,
            true=_signed(count.answer),
        )
        lines.append(division)
    return lines


def _progress_button() -> Component:
    return button(Message("Progress"), PROGRESS_ROUTE)


def _signed(count: int) -> str:
    return f"{count:+}".replace("-", "−") if count else "0"
