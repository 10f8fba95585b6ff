"""Draws the Counting page of `/strategy`, and the wait for it."""

from bot.chat.screen import Component, Screen, button, joined, menu
from bot.chat.table.scene import label
from bot.engine import Message, Move, Rules, Text
from bot.engine.counting import Index, bet_at
from bot.engine.message import READER
from cogs.coach import views as coach
from cogs.coach.practice import Practice
from cogs.counting.figures import SHOWN_COUNTS, SPREADS, Figures
from cogs.counting.sheet import Play, Sheet

ROUTE, SPREAD_ROUTE = "counting", "spread"
SHOWN_INDICES = 18
_BAR = 10
_TRUE_COUNT = Message("True count")


def opening() -> Component:
    return button(Message("Counting"), ROUTE)


def progress(share: float) -> Screen:
    done = int(share * _BAR)
    waiting = Message("Working out the count for these rules…")
    return Screen(text=joined([waiting, "▰" * done + "▱" * (_BAR - done)]))


def counting(mine: Practice, figures: Figures, spread: str, picture: bytes) -> Screen:
    """Show the picture outside an embed, where a tall one is drawn smaller."""
    lines = [
        Message("**Hi-Lo counting: {book}.** For other hands, follow the chart.", book=mine.name),
        _verdict(figures, spread),
        Message(
            "This needs a shoe that is three quarters dealt before each shuffle. "
            "Counting gains nothing at a table that shuffles every round."
        ),
    ]
    if mine.rules.surrender != "none":
        lines.insert(1, Message("If both fit a hand, **Surrender** comes before **Stand**."))
    choices = {
        each: Message("Bet {least:g} to {most:g} units", least=bets[0], most=bets[-1])
        for each, bets in SPREADS.items()
    }
    rows = [
        [menu(SPREAD_ROUTE, choices, spread, choices[spread])],
        [button(Message("Chart"), coach.CHART_ROUTE)],
    ]
    return Screen(text=joined(lines), rows=rows, file=("counting.png", picture))


def sheet(rules: Rules, figures: Figures, spread: str) -> Sheet:
    """Word all that the picture says."""
    headings = [
        Message("Hand"),
        Message("Dealer"),
        _TRUE_COUNT,
        Message("Move"),
        Message("Otherwise"),
    ]
    by_count: list[list[Text]] = [
        [_TRUE_COUNT, *map(_signed, SHOWN_COUNTS)],
        [Message("Your edge, %"), *(_number(100 * edge, "+.1f") for edge in figures.edges)],
        [Message("Units to bet"), *(f"{bet_at(SPREADS[spread], at):g}" for at in SHOWN_COUNTS)],
    ]
    won, swing, bankroll = figures.outlooks[spread]
    totals: list[tuple[Text, Text]] = [
        (Message("Units won in 100 rounds, on average"), _number(won, "+.2f")),
        (Message("Usual swing in 100 rounds"), f"±{swing:.0f}"),
    ]
    if bankroll is not None:
        totals.append((Message("Units needed for a 5% risk of ruin"), _number(bankroll, ",.0f")))
    return Sheet(
        coach.caption(rules),
        [str(heading) for heading in headings],
        [_play(index) for index in figures.indices[:SHOWN_INDICES]],
        {move: str(label(move)) for move in Move},
        [[str(text) for text in row] for row in by_count],
        [(str(what), str(figure)) for what, figure in totals],
    )


def _verdict(figures: Figures, spread: str) -> Message:
    if figures.outlooks[spread].bankroll is not None:
        return Message("These bets win in the long run. A unit is your smallest bet.")
    if figures.beatable:
        return Message("**These bets lose in the long run.** It takes a wider spread to win.")
    return Message("**Counting cannot beat this game.** Even the widest spread loses.")


def _play(index: Index) -> Play:
    hand = index.hand.replace("T", "10").replace(" ", "-")
    return Play(
        str(Message("Any")) if hand == "any" else hand,
        index.up.replace("T", "10"),
        str(Message("{index} or more", index=_signed(index.index))),
        index.move,
        index.below,
    )


def _signed(count: int) -> str:
    return _number(count, "+") if count else "0"


def _number(value: float, spec: str) -> str:
    return READER.get().language.number(format(value, spec)).replace("-", "−")
