"""The panel's pages about the game: its rules, its tables, and one channel's own."""

from typing import Any

from bot.casino import LIMITS, Casino
from bot.casino.books import BOOKS, rules_of
from bot.engine import Message
from bot.engine.rules import DECLARED, OPTIONS
from bot.views.panel.kinds import SWITCH, YES_OR_NO, Amount, Choice, Number, Setting, Topic, one_of

_BOOKS = {book: Message("{book}", book=book) for book in BOOKS}
_SECONDS = Message("{count} second", "{count} seconds", count=0)
_LIMITS, _TIMERS = Message("Bet limits"), Message("Timers")
_INHERITED = Message("not set")


def _option(key: str, name: Message, kind: Choice | None = None) -> Setting:
    return Setting(key, name, kind or one_of(OPTIONS[key]), DECLARED[key].about)


def departures(casino: Casino) -> dict[str, Any]:
    """What the book prints for each rule that the server has changed, apart from the limits."""
    printed = {name: getattr(rules_of(casino.book), name) for name in OPTIONS if name not in LIMITS}
    return {name: value for name, value in printed.items() if value != getattr(casino.rules, name)}


def _book(casino: Casino) -> Message:
    changed = departures(casino)
    if not changed:
        return Message("{book}, as printed", book=casino.book)
    return Message(
        "{book}, with one change",
        "{book}, with {count} changes",
        book=casino.book,
        count=len(changed),
    )


def _counters(casino: Casino) -> Message | None:
    warning = Message("⚠️ Players who count cards can beat a lasting shoe.")
    return warning if casino.lasting_shoe else None


def with_own_settings(casino: Casino) -> list[int]:
    """The channels that have a book, a kind of table or limits of their own."""
    return sorted({*map(int, casino.channel_books), *map(int, casino.own_tables)})


def _own_tables(casino: Casino) -> Message:
    if count := len(with_own_settings(casino)):
        return Message("One channel has its own", "{count} channels have their own", count=count)
    return Message("All follow the server")


RULES = Topic(
    "rules",
    "🃏",
    Message("Rules"),
    _book,
    [
        Setting(
            "book",
            Message("Rule book"),
            Choice(_BOOKS),
            Message("Picking a book puts every rule back as it is printed. Your bet limits stay"),
        ),
        _option("decks", Message("Decks")),
        _option("boxes_per_player", Message("Boxes per player")),
        _option(
            "dealer_hits_soft_17",
            Message("Dealer on soft 17"),
            Choice({True: Message("hits"), False: Message("stands")}),
        ),
        _option("blackjack_pays", Message("Blackjack pays")),
        _option(
            "insurance",
            Message("Insurance"),
            Choice(
                {
                    "any": Message("for any hand"),
                    "blackjack": Message("for a blackjack"),
                    "none": Message("not offered"),
                }
            ),
        ),
        _option(
            "surrender",
            Message("Surrendering"),
            Choice(
                {"none": Message("not offered"), "late": Message("late"), "early": Message("early")}
            ),
        ),
        _option(
            "split",
            Message("Pairs to split"),
            Choice({"value": Message("same value"), "rank": Message("same rank")}),
        ),
        _option("max_hands", Message("Most hands after splits")),
        _option("double_after_split", Message("Double after a split"), YES_OR_NO),
        _option(
            "split_aces",
            Message("Split aces"),
            Choice({"one_card": Message("one card each"), "free": Message("play on freely")}),
        ),
        _option("side_bets", Message("Side bets"), SWITCH),
    ],
)

TABLES = Topic(
    "tables",
    "⏱️",
    Message("Limits and pace"),
    lambda casino: Message(
        "Bets of {least:,} to {most:,}", least=casino.rules.min_bet, most=casino.rules.max_bet
    ),
    [
        Setting("min_bet", Message("Minimum bet"), Amount(), DECLARED["min_bet"].about, _LIMITS),
        Setting("max_bet", Message("Maximum bet"), Amount(), DECLARED["max_bet"].about, _LIMITS),
        Setting(
            "betting_seconds",
            Message("Betting timer"),
            Number(5, 120, _SECONDS),
            Message("Seconds from the first bet to the deal"),
            _TIMERS,
        ),
        Setting(
            "turn_seconds",
            Message("Turn timer"),
            Number(10, 120, _SECONDS),
            Message("Seconds for a move at a channel's table"),
            _TIMERS,
        ),
        Setting(
            "solo_seconds",
            Message("Solo timer"),
            Number(10, 600, _SECONDS),
            Message("Seconds for a move in a solo hand"),
            _TIMERS,
        ),
        Setting(
            "lasting_shoe",
            Message("Shoe"),
            Choice({False: Message("fresh every round"), True: Message("lasting")}),
            Message("A lasting shoe is shuffled when three quarters are dealt"),
            note=_counters,
        ),
        Setting(
            "hints", Message("Hints"), SWITCH, Message("Whether players may ask for the best move")
        ),
    ],
)

CHANNEL = Topic(
    "channel",
    "📍",
    Message("Channel tables"),
    _own_tables,
    [
        Setting(
            "channel_books",
            Message("Rule book"),
            Choice({None: _INHERITED} | _BOOKS),
            Message("It is dealt as printed, with your bet limits"),
        ),
        Setting(
            "channel_kinds",
            Message("Kind of table"),
            Choice(
                {
                    None: Message("players choose"),
                    "seats": Message("six boxes"),
                    "crowd": Message("crowd"),
                }
            ),
            Message("Six boxes play in turn, and a crowd plays all at once"),
        ),
        Setting(
            "channel_limits.min_bet",
            Message("Minimum bet"),
            Amount(empty=_INHERITED),
            Message("Leave it empty to follow the server"),
            _LIMITS,
        ),
        Setting(
            "channel_limits.max_bet",
            Message("Maximum bet"),
            Amount(empty=_INHERITED),
            Message("Leave it empty to follow the server"),
            _LIMITS,
        ),
    ],
)
