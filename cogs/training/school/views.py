"""The screens of the counting path: a question, the report on a try, and the list of stages."""

from math import floor

import discord

from bot.chat.screen import (
    ActionRow,
    Colour,
    Screen,
    Style,
    amount_form,
    button,
    menu,
    page,
    route,
)
from bot.chat.table import hands
from bot.chat.table.board import IN_PLAY, PLAYER, Row, board, dealer_row
from bot.chat.table.hands import Faces
from bot.chat.table.scene import label
from bot.engine import Message, Move, Round, Text
from bot.engine.counting import BETS
from cogs.blackjack.views.moves import in_rows, move_button, play_rows
from cogs.coach.practice import rules_button
from cogs.coach.views import facing, question_board
from cogs.training.school.path import BARS, Path, Stage
from cogs.training.school.questions import NEXT, Mark, Question, Skill
from cogs.training.school.shoe import BOX
from cogs.training.store import Pupil

ANSWER, TYPE, OPEN, STAGES, BEGIN = (
    f"school-{name}" for name in ("answer", "type", "open", "stages", "begin")
)
TYPED = "typed"
SLIPS_SHOWN = 5

NAMES = {
    Stage.TAGS: Message("Card tags"),
    Stage.RUNNING: Message("Running count"),
    Stage.TRAY: Message("Decks left"),
    Stage.TRUE: Message("True count"),
    Stage.INDICES: Message("Index plays"),
    Stage.SHOE: Message("A whole shoe"),
}
_TEACHING = {
    Stage.TAGS: Message(
        "In Hi-Lo, each card has a tag: 2 to 6 are **+1**, 7 to 9 are **0**, "
        "and tens, pictures and aces are **−1**."
    ),
    Stage.RUNNING: Message(
        "Start at 0, and add the tag of every card. Keep the total in your head for the whole shoe."
    ),
    Stage.TRAY: Message(
        "Used cards go in the tray, which is full when it holds the whole shoe. "
        "The empty part shows how many decks are left."
    ),
    Stage.TRUE: Message(
        "The true count is the running count divided by the decks left. "
        "Round down: +2.5 is +2, and −1.5 is −2."
    ),
    Stage.INDICES: Message(
        "For some hands, the best move changes at a certain true count: its index. "
        "The ones you miss come back sooner."
    ),
    Stage.SHOE: Message(
        "Count from 0, and play by the chart and the indices. Bet {bets} units "
        "at a true count of 1 or less, 2, 3 and so on.",
        bets=" / ".join(f"{bet:g}" for bet in BETS),
    ),
}
_SKILLS = {
    Skill.TAG: NAMES[Stage.TAGS],
    Skill.RUNNING: NAMES[Stage.RUNNING],
    Skill.TRAY: NAMES[Stage.TRAY],
    Skill.TRUE: NAMES[Stage.TRUE],
    Skill.BET: Message("Bets"),
    Skill.PLAY: Message("Moves"),
}


def screen(path: Path, rules: str, faces: Faces, tray: bytes | None) -> Screen:
    asked, stage, marks = path.question, path.stage, path.marks
    if not asked:
        return _report(path, rules, faces)
    lines: list[Text] = [] if marks else [_TEACHING[stage], _bar(stage), ""]
    lines += _asking(path, asked)
    colour = Colour.TURN
    if marks and _is_told_at_once(stage, marks[-1]):
        lines += [f"> {line}" for line in _verdict(path, faces)]
        colour = Colour.WIN if marks[-1].is_right else Colour.LOSS
    others = [button(Message("Progress"), STAGES), rules_button(OPEN)]
    if stage is Stage.INDICES:
        standing = Message(
            "{known} of {plays} plays known", known=path.plays_known, plays=len(path.plays)
        )
        if path.clears_the_bar:
            lines.append(Message("**You passed this stage.**"))
            others.append(button(Message("Next stage"), _begin(path, stage + 1), Style.GREEN))
    else:
        standing = Message("{percent}% done", percent=int(100 * asked.done))
    drawn = page(
        _title(stage),
        lines,
        *_answers(path, asked),
        others,
        footer=f"{standing} · {rules}",
        colour=colour,
        picture=("tray.png", tray) if tray else None,
    )
    return drawn._replace(text=_cards(asked, faces), drops_files=True)


def stages(pupil: Pupil, rules: str) -> Screen:
    def sign(stage: Stage) -> str:
        return "✅" if stage.is_passed_by(pupil) else "👉" if stage == pupil.stage else "▫️"

    lines = [f"{sign(stage)} {stage}. {name}" for stage, name in NAMES.items()]
    choices = {str(stage): name for stage, name in NAMES.items()}
    pick = menu(route(BEGIN, pupil.turn), choices, None, Message("Start any stage"))
    back = [button(Message("Back"), OPEN), rules_button(STAGES)]
    drawn = page(Message("Hi-Lo counting"), [place(pupil), *lines], [pick], back, footer=rules)
    return drawn._replace(drops_files=True)


def place(pupil: Pupil) -> Message:
    return Message(
        "Counting: {passed} of {stages} stages passed. You are on **{stage}**.",
        passed=pupil.passed.bit_count(),
        stages=len(Stage),
        stage=NAMES[Stage(pupil.stage)],
    )


def count_form(stamp: str) -> discord.ui.Modal:
    name = NAMES[Stage.RUNNING]
    return amount_form(name, route(ANSWER, stamp, TYPED), name, "-3")


def _title(stage: Stage) -> str:
    return f"{stage}/{len(Stage)} · {NAMES[stage]}"


def _begin(path: Path, stage: int) -> str:
    return route(BEGIN, path.pupil.turn, stage)


def _bar(stage: Stage) -> Message:
    if stage is Stage.INDICES:
        return Message("To pass, get every play right. One that you miss must be right twice.")
    if stage is Stage.SHOE:
        return Message(
            "To pass, get {percent}% right in counts, in bets and in moves.", percent=BARS[stage]
        )
    return Message("To pass, get {percent}% right.", percent=BARS[stage])


def _is_told_at_once(stage: Stage, mark: Mark) -> bool:
    """In a whole shoe, a verdict on a bet or a move would give the count away."""
    skill = mark.question.skill
    return skill is Skill.RUNNING or (stage is not Stage.SHOE and skill is not Skill.WATCH)


def _asking(path: Path, asked: Question) -> list[Text]:
    match asked.skill:
        case Skill.TAG:
            return [Message("What is this card's tag?")]
        case Skill.WATCH:
            return [Message("Add these cards to your count.")]
        case Skill.RUNNING:
            return [Message("What is the running count after these cards?")]
        case Skill.TRAY:
            decks = path.strategy.rules.decks
            return [Message("Decks in a full shoe: **{decks}**. How many are left?", decks=decks)]
        case Skill.TRUE:
            ask = Message(
                "Running count: **{running}**. Decks left: **{decks:g}**. What is the true count?",
                running=_signed(asked.running),
                decks=asked.decks_left,
            )
            return [ask]
        case Skill.BET:
            return [Message("How many units do you bet on the next round?")]
    if path.stage is Stage.SHOE:
        return [Message("What is the best move?")]
    ask = Message("The true count is **{count}**. Which is better?", count=_signed(asked.running))
    return [ask]


def _answers(path: Path, asked: Question) -> list[ActionRow]:
    def id_of(answer: str) -> str:
        return route(ANSWER, path.stamp, answer)

    if asked.skill is Skill.RUNNING:
        return [[button(Message("Give the count"), route(TYPE, path.stamp), Style.BLUE)]]
    if asked.skill is Skill.WATCH:
        return [[button(Message("Next"), id_of(NEXT), Style.BLUE)]]
    if not asked.decision:
        return [[button(_worded(asked, each), id_of(each), Style.BLUE) for each in asked.choices]]
    moves = [Move(choice) for choice in asked.choices]
    if path.stage is Stage.INDICES or asked.decision.is_offer:
        return in_rows([move_button(move, id_of(move), enabled=True) for move in moves])
    return play_rows(id_of, moves, surrender=path.strategy.rules.surrender != "none")


def _cards(asked: Question, faces: Faces) -> str | None:
    if asked.round:
        return _board(asked.round, faces)
    if decision := asked.decision:
        has_hole_card = decision.rules.has_hole_card
        return question_board(decision.cards, decision.up, faces, has_hole_card=has_hole_card)
    return hands.spread(asked.cards, faces) or None


def _board(round: Round, faces: Faces) -> str:
    box = round.boxes[BOX]
    rows = [dealer_row(round.dealer, has_hole_card=round.rules.has_hole_card)]
    if not box.is_split:
        return board([*rows, Row(PLAYER, box.hands[0].cards)], faces)
    for at, hand in enumerate(box.hands):
        rows.append(Row(IN_PLAY if round.turn == (BOX, at) else at + 1, hand.cards, True))
    return board(rows, faces)


def _mark(mark: Mark) -> Message:
    answer, right = (_worded(mark.question, each) for each in (mark.answer, mark.question.right[0]))
    if mark.is_right:
        return Message("✅ Yes, **{answer}**.", answer=answer)
    return Message("❌ You chose {answer}. The answer was **{right}**.", right=right, answer=answer)


def _hand(asked: Question, faces: Faces) -> Text:
    if not (decision := asked.decision):
        return hands.spread(asked.cards, faces)
    return facing(decision.cards, hands.count(decision.cards), decision.up, faces)


def _verdict(path: Path, faces: Faces) -> list[Text]:
    mark = path.marks[-1]
    asked = mark.question
    lines: list[Text] = [_mark(mark)]
    if asked.skill in (Skill.TAG, Skill.PLAY):
        lines.insert(0, Message("Last one: {cards}", cards=_hand(asked, faces)))
    if asked.skill is Skill.TRUE:
        exact = round(asked.running / asked.decks_left, 2)
        lines.append(f"{_signed(asked.running)} ÷ {_number(asked.decks_left)} = {_signed(exact)}")
    if asked.skill is Skill.PLAY:
        play = path.last_play
        rule = Message(
            "**{move}** at {index} or more. Below that: {below}.",
            move=label(play.move),
            index=_signed(play.index),
            below=label(play.below),
        )
        lines.append(rule)
    return lines


def _report(path: Path, rules: str, faces: Faces) -> Screen:
    stage, passed = path.stage, path.clears_the_bar
    lines: list[Text] = [Message("**You passed this stage.**") if passed else _bar(stage)]
    for skill, score in path.scores.items():
        line = Message(
            "{skill}: {right} of {asked} right",
            skill=_SKILLS[skill],
            right=score.right,
            asked=score.asked,
        )
        lines.append(f"{'✅' if score.reaches(BARS[stage]) else '❌'} {line}")
    lines += [f"> {line}" for line in _verdict(path, faces)]
    if stage is Stage.SHOE:
        slips = [m for m in path.marks if not m.is_right and not _is_told_at_once(stage, m)]
        lines += [_slip(mark, faces) for mark in slips[:SLIPS_SHOWN]]
    row = [button(Message("Again"), _begin(path, stage)), button(Message("Progress"), STAGES)]
    if passed and stage is not Stage.SHOE:
        row.insert(0, button(Message("Next stage"), _begin(path, stage + 1), Style.GREEN))
    colour = Colour.WIN if passed else Colour.LOSS
    drawn = page(_title(stage), lines, row, footer=rules, colour=colour)
    return drawn._replace(drops_files=True)


def _slip(mark: Mark, faces: Faces) -> str:
    asked = mark.question
    when = Message(
        "{what}, at a true count of {count}:",
        what=_hand(asked, faces) or Message("Bet"),
        count=_signed(floor(asked.running / asked.decks_left)),
    )
    return f"\n{when}\n{_mark(mark)}"


def _worded(asked: Question, answer: str) -> Text:
    if asked.skill is Skill.PLAY:
        return label(Move(answer))
    return (
        _number(float(answer)) if asked.skill in (Skill.TRAY, Skill.BET) else _signed(int(answer))
    )


def _signed(count: float) -> str:
    return f"{'+' if count > 0 else '−'}{_number(abs(count))}" if count else "0"


def _number(number: float) -> Message:
    return Message("{number:g}", number=number)
