"""A duel's position as a question, above the last answer's verdict."""

from collections.abc import Iterator
from functools import partial

from bot.chat.screen import ActionRow, Colour, Screen, Style, button, page, route
from bot.chat.table import hands
from bot.chat.table.board import IN_PLAY, PLAYER, Row, board, dealer_row
from bot.chat.table.hands import Faces
from bot.duel import BetPosition, MovePosition
from bot.duel.positions import BETS
from bot.engine import CHIP, Message, Move, Text
from bot.engine.hands import is_blackjack
from cogs.blackjack.views.moves import play_rows
from cogs.coach.views import facing
from cogs.duel.review.reasons import named, reason
from cogs.training.duel.drill import Verdict
from cogs.training.duel.positions import Position, decision, encode
from cogs.training.questions import Drill
from cogs.training.views import DRILLS, mark

ROUTE = "train-duel"
BETS_IN_A_ROW = 5

_NEEDS = {
    -1: Message("you can lose your bet"),
    0: Message("you need a push or a win"),
    1: Message("you need a win"),
    2: Message("you need twice your bet"),
}
"""By how many bets the player gains, least first."""
_TOO_MUCH = Message("you cannot finish ahead")


def question(
    position: Position, turn: int, is_own: bool, faces: Faces, verdict: Verdict | None = None
) -> Screen:
    prefix = route(ROUTE, turn, encode(position))
    if isinstance(position, BetPosition):
        text, lines, rows = "", [*_bet_lines(position)], _bet_rows(position, prefix)
    else:
        text, lines = cards(position, faces), [*move_lines(position)]
        rows = play_rows(partial(route, prefix), decision(position).moves, surrender=False)
    if is_own:
        lines.append(Message("You got this wrong before."))
    colour = Colour.TURN
    if verdict:
        lines += ["", *(f"> {line}" for line in _verdict_lines(verdict, faces))]
        colour = Colour.WIN if verdict.is_right else Colour.LOSS
    return page(DRILLS[Drill.DUEL], lines, *rows, colour=colour)._replace(text=text)


def cards(position: MovePosition, faces: Faces) -> str:
    """Show the dealer, the rival by their box, and then the player."""
    mine, theirs = position.mine.hands, position.theirs.hands
    rows = [dealer_row([position.up])]
    rows += [Row(_their_box(position), hand.cards, len(theirs) > 1) for hand in theirs]
    for place, hand in enumerate(mine):
        is_split = len(mine) > 1
        rows.append(
            Row(IN_PLAY if is_split and place == position.hand else PLAYER, hand.cards, is_split)
        )
    return board(rows, faces)


def move_lines(position: MovePosition) -> Iterator[Text]:
    yield _rounds_left(position)
    yield from _seat_lines(position)
    if position.first:
        yield Message("They play after you.")
    yield from _needs(position)
    yield Message("**Which move is best to win the duel?**")


def reminder(position: MovePosition, faces: Faces) -> Iterator[Text]:
    """Tell the stacks, the bets and the rival's cards, where there is no board."""
    mine, theirs = _seat_lines(position)
    yield mine
    yield " · ".join(
        [str(theirs), *(hands.spread(hand.cards, faces) for hand in position.theirs.hands)]
    )


def _recap(position: Position, faces: Faces) -> Text:
    """Say in one line which position is meant."""
    if isinstance(position, BetPosition):
        return Message(
            "stack {mine:chips} against {theirs:chips}", mine=position.mine, theirs=position.theirs
        )
    held = position.mine.hands[position.hand].cards
    return facing(
        held, hands.count(held, from_split=len(position.mine.hands) > 1), position.up, faces
    )


def _bet_lines(position: BetPosition) -> Iterator[Text]:
    yield _rounds_left(position)
    yield _stack(Message("You"), position.mine, None)
    yield _stack(Message("Rival"), position.theirs, position.their_bet)
    if position.their_bet is None:
        yield Message("They bet after you.")
    yield Message("**Which bet is best to win the duel?**")


def _bet_rows(position: BetPosition, prefix: str) -> list[ActionRow]:
    buttons = [
        button(
            str(bet // CHIP), route(prefix, bet // CHIP), Style.BLUE, enabled=bet <= position.mine
        )
        for bet in BETS
    ]
    return [buttons[:BETS_IN_A_ROW], buttons[BETS_IN_A_ROW:]]


def _rounds_left(position: Position) -> Message:
    return Message(
        "Last round of a duel", "{count} rounds left in a duel", count=position.rounds_left
    )


def _seat_lines(position: MovePosition) -> Iterator[Text]:
    mine, theirs = position.mine, position.theirs
    yield _stack(Message("You"), mine.stack, mine.staked)
    yield _stack(f"{Message('Rival')} #{_their_box(position)}", theirs.stack, theirs.staked)


def _stack(who: Text, stack: int, bet: int | None) -> Message:
    if bet is None:
        return Message("{who}: stack **{stack:chips}**", who=who, stack=stack)
    return Message(
        "{who}: stack **{stack:chips}** · bet **{bet:chips}**", who=who, stack=stack, bet=bet
    )


def _needs(position: MovePosition) -> Iterator[Text]:
    """Say what puts the player ahead, where theirs is the duel's last hand and nobody has split."""
    mine, theirs = position.mine, position.theirs
    if position.rounds_left > 1 or position.first or len(mine.hands) + len(theirs.hands) > 2:
        return
    [hand], lead = theirs.hands, mine.stack - theirs.stack
    most = 2 if Move.DOUBLE in decision(position).moves else 1

    def need(their_gain: int) -> Message:
        enough = (
            words
            for bets, words in _NEEDS.items()
            if bets <= most and lead + bets * mine.bet > their_gain
        )
        return next(enough, _TOO_MUCH)

    if is_blackjack(hand.cards):
        yield Message("If they win, {need}.", need=need(hand.stake * 3 // 2))
        return
    won, pushed, lost = need(hand.stake), need(0), need(-hand.stake)
    if hand.total.points <= 21:
        yield Message("If they win, {need}.", need=won)
    if 17 <= hand.total.points <= 21 and pushed is not won and pushed is not lost:
        yield Message("If they push, {need}.", need=pushed)
    yield Message("If they lose, {need}.", need=lost)


def _verdict_lines(verdict: Verdict, faces: Faces) -> Iterator[Text]:
    position, made, _ = verdict
    yield Message("Last one: {cards}", cards=_recap(position, faces))
    yield mark(verdict.is_right, named(made), named(verdict.best))
    yield reason(position, verdict.to_explain, made)


def _their_box(position: MovePosition) -> int:
    return 2 if position.first else 1
