"""A first lesson: five stacked hands on the real engine, for no chips.

A button's id holds the hand and the moves so far, so nothing is stored.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.casino.books import rules_of
from bot.chat.screen import ActionRow, Component, Screen, Style, button, page, route
from bot.chat.table import scene
from bot.chat.table.board import IN_PLAY, PLAYER, Row, board, dealer_row
from bot.chat.table.hands import Faces
from bot.engine import CHIP, Bet, Message, Move, Outcome, Round, Rules, Text, read_cards
from bot.tables.slips import Order
from cogs.blackjack.views import solo_bets
from cogs.blackjack.views.moves import move_button

ROUTE = "lesson"
_BOX = 1
_SPARE_CARDS = ["Kc"] * 8
"""Extra cards for whoever strays from the script."""


class Lesson(NamedTuple):
    """One stacked hand, and what is said before and after it."""

    title: Message
    cards: str
    """The cards as dealt: yours, the up card, yours, the hole card, and then the draws."""
    before: Message
    after: Message
    """What is said at the end, which has to be true however the hand was played."""
    moves: tuple[Move, ...] = (Move.HIT, Move.STAND)


LESSONS = (
    Lesson(
        Message("Get close to 21"),
        "5h 8c 4d Ts Kh 7s",
        Message(
            "Beat the dealer (top) without going over 21. J, Q and K count 10.\n"
            "**Hit** takes a card. At 17 or more, **Stand**."
        ),
        Message("Over 21 is a *bust*: you lose at once."),
    ),
    Lesson(
        Message("Let the dealer bust"),
        "Th 6c 4d Qs 9h",
        Message("The dealer must draw to 17, and often busts from a 6. Try **Stand**."),
        Message("With 13 to 16 and no ace, stand against a 2 to 6."),
    ),
    Lesson(
        Message("The ace"),
        "Ah 7c 5d Js 9h 5s",
        Message(
            "An ace counts 11 (*soft*), or 1 if 11 would bust you. **Hit** twice, then **Stand**."
        ),
        Message("An ace and a ten as your first cards are a *blackjack*, which pays extra."),
    ),
    Lesson(
        Message("Double"),
        "6h 5c 5d Qs 9h 3s",
        Message("**Double** doubles your bet, for one last card."),
        Message("Double on 10 or 11 against a 2 to 9."),
        (Move.HIT, Move.STAND, Move.DOUBLE),
    ),
    Lesson(
        Message("Split"),
        "8h 7c 8d Ts Qh Jd",
        Message("**Split** makes two hands of a pair, each with a bet. Split, then stand on both."),
        Message("Split aces and 8s against a 2 to 9. Never split tens. Ready to play?"),
        (Move.HIT, Move.STAND, Move.SPLIT),
    ),
)
_VERDICTS = {
    Outcome.WIN: Message("**You win.**"),
    Outcome.LOSE: Message("**The dealer wins.**"),
    Outcome.PUSH: Message("**A tie.**"),
    Outcome.BUST: Message("**Bust: you lose.**"),
}


def deal_button(user: int, rules: Rules) -> Component:
    """Make the button that ends the lesson, by dealing a real hand at the minimum bet."""
    bet = rules.min_bet * CHIP
    bets = solo_bets.pack({_BOX: Order(bet)})
    id = route(scene.ROUTE, "solo", user, solo_bets.NO_HAND, "play", bets)
    return button(Message("Play for {bet:chips}", bet=bet), id, Style.BLUE)


def draw(
    number: int, moves: Sequence[Move], faces: Faces, deal: Component, *, has_hole_card: bool = True
) -> Screen:
    """Draw a hand after some moves. `deal` takes the place of Next on the last one."""
    lesson = LESSONS[number]
    shoe = read_cards(lesson.cards) + _SPARE_CARDS
    round = Round(rules_of("classic"), {_BOX: Bet(0, CHIP)}, shoe)
    for move in moves:
        round.play(_BOX, move)
    lines = [lesson.before] if round.turn else [*_verdicts(round), lesson.after]
    place = {"number": number + 1, "last": len(LESSONS)}
    footer = Message("Practice hand {number} of {last}", **place)
    screen = page(lesson.title, lines, *_rows(number, moves, round, deal), footer=footer)
    rows = [_dealer_row(round, has_hole_card), *_own_rows(round)]
    return screen._replace(text=board(rows, faces))


def _dealer_row(round: Round, has_hole_card: bool) -> Row:
    """Give the dealer's row. No lesson has an ace or a ten up, so a hole card changes only this."""
    is_bust = all(hand.outcome is Outcome.BUST for hand in round.boxes[_BOX].hands)
    cards = round.dealer[:1] if is_bust and not has_hole_card else round.dealer
    return dealer_row(cards, has_hole_card=has_hole_card)


def _own_rows(round: Round) -> list[Row]:
    own = round.boxes[_BOX].hands
    if len(own) == 1:
        return [Row(PLAYER, own[0].cards)]
    return [
        Row(IN_PLAY if round.turn == (_BOX, place) else place + 1, hand.cards, from_split=True)
        for place, hand in enumerate(own)
    ]


def _verdicts(round: Round) -> list[Text]:
    verdicts: list[Text] = [_VERDICTS[h.outcome] for h in round.boxes[_BOX].hands if h.outcome]
    if len(verdicts) == 1:
        return verdicts
    return [f"#{number} {verdict}" for number, verdict in enumerate(verdicts, 1)]


def _rows(number: int, moves: Sequence[Move], round: Round, deal: Component) -> list[ActionRow]:
    legal = round.decision(_BOX).moves if round.turn else ()
    plays = [
        move_button(move, route(ROUTE, number, *moves, move), enabled=move in legal)
        for move in LESSONS[number].moves
    ]
    again = button(Message("Try again"), route(ROUTE, number), enabled=bool(moves))
    is_last = number + 1 == len(LESSONS)
    onward = deal if is_last else button(Message("Next"), route(ROUTE, number + 1), Style.BLUE)
    return [plays, [again, onward | {"disabled": bool(legal)}]]
