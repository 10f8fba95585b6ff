"""The Activity page, and the words of its picture."""

from collections.abc import Iterable, Mapping, Sequence

from bot.casino import days
from bot.chat import screen
from bot.chat.screen import ActionRow, Screen
from bot.engine import CHIP, Message, Text
from bot.text import words
from cogs.activity.rules import MOST_WEEKS, Week, made_and_spent
from cogs.activity.sheet import Bar, Chart, Sheet

TITLE = Message("Activity")
_UNITS = (("k", 10**3), ("M", 10**6), ("B", 10**9), ("T", 10**12))
_MONTHS = (
    *(Message("Jan"), Message("Feb"), Message("Mar"), Message("Apr")),
    *(Message("May"), Message("Jun"), Message("Jul"), Message("Aug")),
    *(Message("Sep"), Message("Oct"), Message("Nov"), Message("Dec")),
)


def activity(weeks: Sequence[Week], picture: bytes, as_of: int | None, menu: ActionRow) -> Screen:
    lines = [_play(weeks[-1], weeks[-2]), _newcomers(weeks), _chips(weeks), *_lag(as_of)]
    return screen.page(
        TITLE,
        [screen.joined(lines, "\n\n")],
        menu,
        footer=Message("Dim bars may still grow."),
        picture=("activity.png", picture),
    )


def nothing_yet(as_of: int | None, menu: ActionRow) -> Screen:
    line = Message(
        "Nobody has played in the last {weeks} weeks. `/blackjack` deals a hand.", weeks=MOST_WEEKS
    )
    return screen.page(TITLE, _lag(as_of) or [line], menu)


def _lag(as_of: int | None) -> list[Text]:
    if as_of is None:
        return []
    return [Message("Counted up to {at:date}. The rest will follow shortly.", at=as_of)]


def _play(this: Week, last: Week) -> Message:
    """Sum up the last whole week, or this one if play has only just begun."""
    week = last if last.players else this
    players = Message("**{count:,}** player", "**{count:,}** players", count=week.players)
    hands = Message("**{count:,}** hand", "**{count:,}** hands", count=week.hands)
    if week is last:
        return Message("Last week: {players} · {hands}", players=players, hands=hands)
    return Message("This week: {players} · {hands}", players=players, hands=hands)


def _newcomers(weeks: Sequence[Week]) -> Message:
    """Say how many came back. This week's newcomers have had no chance to."""
    if not (count := sum(week.newcomers for week in weeks[:-1])):
        return Message("A newcomer has come back if they play again the week after their first.")
    return Message(
        "**{back:,}** of {count:,} newcomer came back: they played again the week after "
        "their first.",
        "**{back:,}** of {count:,} newcomers came back: they played again the week after "
        "their first.",
        back=sum(week.came_back for week in weeks),
        count=count,
    )


def _chips(weeks: Sequence[Week]) -> Text:
    made, spent = made_and_spent(weeks)
    totals = Message(
        "In {weeks} weeks: **{made}** {currency} made, and **{spent}** spent.",
        weeks=len(weeks),
        made=short(sum(made.values())),
        spent=short(sum(spent.values())),
    )
    if not made:
        return totals
    main = Message("Main source: {source}.", source=next(iter(made)))
    return f"{totals} {main}"


def sheet(weeks: Sequence[Week]) -> Sheet:
    made, spent = made_and_spent(weeks)
    change = sum(made.values()) - sum(spent.values())
    shares = [Bar(week.came_back, _share(week)) for week in weeks[:-1]]
    return Sheet(
        _dates(weeks),
        _by_week(Message("Players"), (week.players for week in weeks)),
        _by_week(Message("Hands"), (week.hands for week in weeks)),
        _by_week(Message("Newcomers"), (week.newcomers for week in weeks)),
        Chart(str(Message("came back")), [*_unfinished(shares), Bar(0, "")]),
        _by_source(Message("Made"), made, 1),
        _by_source(Message("Spent"), spent, -1),
        Chart(
            str(Message("All wallets, over {weeks} weeks", weeks=len(weeks))), (), _signed(change)
        ),
    )


def _dates(weeks: Sequence[Week]) -> list[tuple[str, str]]:
    dates = [days.date_of(week.monday) for week in weeks]
    return [
        (str(date.day), str(_MONTHS[date.month - 1]) if date.day <= days.WEEK or not place else "")
        for place, date in enumerate(dates)
    ]


def _share(week: Week) -> str:
    if not week.newcomers:
        return ""
    return str(Message("{share:.0%}", share=week.came_back / week.newcomers))


def _by_week(title: Message, counts: Iterable[int]) -> Chart:
    bars = [Bar(count, short(count * CHIP, 2 if count >= 1000 else 3)) for count in counts]
    return Chart(str(title), _unfinished(bars))


def _unfinished(bars: Sequence[Bar]) -> list[Bar]:
    return [*bars[:-1], bars[-1]._replace(may_grow=True)]


def _by_source(title: Message, sources: Mapping[Message, int], sign: int) -> Chart:
    bars = [Bar(amount, short(amount), str(source)) for source, amount in sources.items()]
    return Chart(str(title), bars, _signed(sign * sum(sources.values())))


def _signed(amount: int) -> str:
    return words.signed(amount)[0] + short(abs(amount))


def short(amount: int, digits: int = 3) -> str:
    """Write an amount to a few significant digits.

    >>> [short(round(chips * CHIP)) for chips in (0, 7.5, 812.5, 1234, 999_600, 25 * 10**14)]
    ['0', '7.5', '812', '1.23k', '1M', '2,500T']
    """
    rounded = round(amount, min(0, digits - len(str(amount))))
    for suffix, unit in reversed(_UNITS):
        if rounded >= unit * CHIP:
            return words.figure(rounded // unit) + suffix
    return words.figure(rounded)
