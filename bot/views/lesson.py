"""A first lesson: five stacked hands on the real engine, for no chips.

A button's id holds the hand and the moves so far, so nothing is stored.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.casino.books import rules_of
from bot.engine import CHIP, Bet, Hand, Message, Move, Outcome, Round, read_cards, total
from bot.views import hands
from bot.views.hands import Faces
from bot.views.moves import STYLES
from bot.views.scene import label
from bot.views.screen import ActionRow, Screen, Style, button, page, route

ROUTE = "lesson"
_BOX = 1
_SPARE_CARDS = ["Kc"] * 8
"""For whoever strays from the script."""


class Step(NamedTuple):
    title: Message
    cards: str
    """As dealt: yours, the up card, yours, the hole card, and then the draws."""
    before: Message
    after: Message
    """It has to be true however the hand was played."""
    moves: tuple[Move, ...] = (Move.HIT, Move.STAND)


STEPS = (
    Step(
        Message("Get close to 21"),
        "5h 8c 4d Ts Kh 7s",
        Message(
            "Beat the dealer's total without going over 21. Cards count their number, and J, Q "
            "and K count 10. **Hit** takes a card, and **Stand** stops. Try to reach 17 or more."
        ),
        Message("Go over 21 and you *bust*: you lose at once. A tie gives your bet back."),
    ),
    Step(
        Message("Let the dealer bust"),
        "Th 6c 4d Qs 9h",
        Message(
            "The dealer plays after you, and must draw until reaching 17. A 6 is a bad card to "
            "start from, and your 14 could bust. Try **Stand**."
        ),
        Message("With 13 to 16, stand against a 2 to 6. Against a higher card, hit."),
    ),
    Step(
        Message("The ace"),
        "Ah 7c 5d Js 9h 5s",
        Message(
            "An ace counts 11, or 1 if 11 would bust you. While it counts 11 your hand is *soft*, "
            "and no card can bust it. **Hit** until you have 17 or more."
        ),
        Message("An ace and a ten as your first two cards are a *blackjack*, which pays extra."),
    ),
    Step(
        Message("Double"),
        "6h 5c 5d Qs 9h 3s",
        Message(
            "**Double** doubles your bet, for exactly one more card. Your 11 cannot bust, and "
            "the dealer's 5 is weak. Try it."
        ),
        Message("Double when one card is likely to put you ahead, as it is on 10 or 11."),
        (Move.HIT, Move.STAND, Move.DOUBLE),
    ),
    Step(
        Message("Split"),
        "8h 7c 8d Ts Qh Jd",
        Message(
            "**Split** makes two hands of a pair, each with its own bet. 16 is a poor total, and "
            "8 is a fair start. Split, then stand on 17 or more."
        ),
        Message(
            "Split aces and 8s, and never tens. You are ready: `/blackjack` deals a real hand, "
            "and `/strategy` has the move for each one."
        ),
        (Move.HIT, Move.STAND, Move.SPLIT),
    ),
)
_VERDICTS = {
    Outcome.WIN: Message("**You win.**"),
    Outcome.LOSE: Message("**The dealer wins.**"),
    Outcome.PUSH: Message("**A tie.**"),
    Outcome.BUST: Message("**Bust: you lose.**"),
}


def id_of(step: int, moves: Sequence[Move] = ()) -> str:
    return route(ROUTE, step, *moves)


def draw(number: int, moves: Sequence[Move], faces: Faces) -> Screen:
    step = STEPS[number]
    round = Round(rules_of("classic"), {_BOX: Bet(0, CHIP)}, read_cards(step.cards) + _SPARE_CARDS)
    for move in moves:
        round.play(_BOX, move)
    dealer = [*round.dealer, hands.BACK] if round.turn else round.dealer
    lines = [
        step.before,
        "",
        Message(
            "{cards} **Dealer** · {count}",
            cards=hands.spread(dealer, faces),
            count=_count(round.dealer),
        ),
    ]
    own = round.boxes[_BOX].hands
    for place, hand in enumerate(own):
        is_marked = len(own) > 1 and round.turn == (_BOX, place)
        lines.append("▶ " * is_marked + _hand(hand, faces))
    if not round.turn:
        lines += ["", step.after]
    footer = Message(
        "Hand {number} of {last} · no {currency} are at stake", number=number + 1, last=len(STEPS)
    )
    return page(step.title, lines, *_rows(number, moves, round), footer=footer)


def _hand(hand: Hand, faces: Faces) -> str:
    cards = hands.spread(hand.cards, faces)
    line = Message("{cards} **You** · {count}", cards=cards, count=_count(hand.cards))
    return f"{line} · {_VERDICTS[hand.outcome]}" if hand.outcome else line


def _count(cards: Sequence[str]) -> str:
    """A newcomer has no use for the word "hard"."""
    points, soft = total(cards)
    if points > 21:
        return Message("{points}, over 21", points=points)
    return Message("soft {points}", points=points) if soft else str(points)


def _rows(number: int, moves: Sequence[Move], round: Round) -> list[ActionRow]:
    """As at a table, moves have a row of their own, so that a double tap skips nothing."""
    legal = round.decision(_BOX).moves if round.turn else ()
    plays = [
        button(
            label(move),
            id_of(number, [*moves, move]),
            STYLES.get(move, Style.BLUE),
            enabled=move in legal,
        )
        for move in STEPS[number].moves
    ]
    onward = [button(Message("Try again"), id_of(number), enabled=bool(moves))]
    if number + 1 < len(STEPS):
        onward.append(button(Message("Next"), id_of(number + 1), Style.BLUE, enabled=not legal))
    return [plays, onward]
