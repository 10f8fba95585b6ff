"""A page of a leaderboard, with the means to switch and page it."""

from collections.abc import Mapping

from bot.casino import Casino, zones
from bot.engine import Message
from bot.store.boards import FEWEST_DECISIONS, FEWEST_HANDS, RATE, Board, Page, Query
from bot.store.players import Player
from bot.store.tallies import Span
from bot.views import words
from bot.views.screen import ActionRow, Screen, joined, menu, page, pager, route

ROUTE = "board"

BOARDS = {
    Board.RICHEST: Message("Richest"),
    Board.PROFIT: Message("Profit"),
    Board.BIGGEST_WIN: Message("Biggest win"),
    Board.WIN_RATE: Message("Win rate"),
    Board.BLACKJACKS: Message("Blackjacks"),
    Board.STREAK: Message("Longest streak"),
    Board.SKILL: Message("Skill"),
    Board.TOURNAMENTS: Message("Tournament wins"),
}
SPANS = {
    Span.DAY: Message("Today"),
    Span.WEEK: Message("This week"),
    Span.MONTH: Message("This month"),
    Span.ALL: Message("All time"),
}

_IN_TITLES = {
    Span.DAY: Message("today"),
    Span.WEEK: Message("this week"),
    Span.MONTH: Message("this month"),
    Span.ALL: Message("all time"),
}
_ABOUT = {
    Board.RICHEST: Message("Your {currency} on a table count as yours."),
    Board.PROFIT: Message("Won less lost at the tables. Gifts and dailies do not count."),
    Board.BIGGEST_WIN: Message("The most gained in one round."),
    Board.WIN_RATE: Message("Hands won, of at least {fewest} played.", fewest=FEWEST_HANDS),
    Board.BLACKJACKS: Message("21 in the first two cards."),
    Board.STREAK: Message("Rounds won in a row. A push does not end a streak."),
    Board.SKILL: Message(
        "Best moves, of at least {fewest} made without a hint.", fewest=FEWEST_DECISIONS
    ),
    Board.TOURNAMENTS: Message("First places in tournaments. Duels do not count."),
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def draw(
    casino: Casino,
    query: Query,
    found: Page,
    asker: Player,
    asked: Span = Span.ALL,
    titles: Mapping[int, str] | None = None,
) -> Screen:
    """`asked` is the period that was asked for, which not every board has."""

    shown = {each.player: each.name for each in (*found.leaders, *found.standings)}
    names = words.told_apart(shown | {asker.id: asker.name})

    def named(player: int) -> str:
        return words.titled(names[player], titles.get(player, "") if titles else "")

    has_spans = query.board is not Board.RICHEST and query.is_current
    title = [BOARDS[query.board]]
    if has_spans:
        title.append(_IN_TITLES[query.span])
    if casino.season > 1:
        title.append(Message("season {season}", season=query.season))
    lines = [
        _line(query, each.rank, named(each.player), each.score, each.player == asker.id)
        for each in found.standings
    ] or [Message("Nobody yet.")]
    if not found.own:
        lines += ["", Message("{name} is not on this board.", name=words.name(asker.name))]
    elif all(standing.player != asker.id for standing in found.standings):
        lines += ["", _line(query, found.own[0], named(asker.id), found.own[1], True)]
    if asked is not Span.ALL and not has_spans:
        lines += ["", _no_periods(query, asked)]
    if not found.is_checked:
        lines += [
            "",
            Message("I am still checking who has left the server. Look again in a minute."),
        ]

    state = route(ROUTE, asker.user_id, query.season, query.board, query.span.value)
    boards: dict[str, str] = {board.value: label for board, label in BOARDS.items()}
    rows: list[ActionRow] = [
        [menu(route(state, "board"), boards, query.board.value, Message("Board"))]
    ]
    if has_spans:
        spans: dict[str, str] = {str(span.value): label for span, label in SPANS.items()}
        rows.append([menu(route(state, "span"), spans, str(query.span.value), Message("Period"))])
    if query.page or found.has_next:
        rows.append(pager(state, query.page, found.has_next, Message("Previous"), Message("Next")))
    footer = str(_ABOUT[query.board])
    if has_spans and query.span is not Span.ALL:
        footer += " " + Message("Days are {zone}.", zone=zones.label(query.zone))
    return page(joined(title, " · "), lines, *rows, footer=footer)


def _no_periods(query: Query, asked: Span) -> str:
    if query.is_current:
        return Message(
            "The period “{period}” does not apply: Richest ranks the {currency} held now. "
            "Profit has periods.",
            period=SPANS[asked],
        )
    return Message(
        "The period “{period}” does not apply: a finished season keeps only its final standings.",
        period=SPANS[asked],
    )


def _line(query: Query, rank: int, name: str, score: int, is_asker: bool) -> str:
    match query.board:
        case Board.PROFIT | Board.BIGGEST_WIN:
            shown = words.signed(score)
        case Board.RICHEST:
            shown = words.figure(score)
        case Board.WIN_RATE | Board.SKILL:
            shown = Message("{rate:.2%}", rate=score / RATE)
        case _:
            shown = Message("{score:,}", score=score)
    medal = f" {_MEDALS[rank]}" if rank in _MEDALS else ""
    pointer = " ◀" if is_asker else ""
    place = Message("`#{rank:,}`", rank=rank)
    return f"{place} {name} · {shown}{medal}{pointer}"
