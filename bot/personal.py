"""Declarations of whose data each table holds. Erasure, downloads and restores follow them.

A feature lists its tables as `TABLES` in its `store.py`. The core's are `CORE_TABLES`, below.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from bot.db import Row
from bot.engine import CHIP

IN_THEIR_SEASONS = "guild = :guild AND season IN (SELECT n FROM seasons) AND player = :player"
"""A test for `erase` that follows a table's key, where that begins with server and season."""

SAME_AS_WALLET = "It is the wallet's."
BOOKKEEPING = "It only keeps the bot from doing something twice."
SOMEONE_ELSES = "It is someone else's account."


class Per(Enum):
    """What a table's rows belong to, which decides the parameters that its SQL is given."""

    WALLET = auto()
    """A player in one server: `:player`, `:guild` and `:mark`."""
    PERSON = auto()
    """A user in every server: `:user` and `:mark`."""
    ERASURE = auto()
    """Someone who was erased from a server: `:guild` and `:mark`. These rows outlast erasure."""
    NOBODY = auto()


class Field(NamedTuple):
    """A column or an expression, and how a download shows its value."""

    sql: str
    shown: Callable[[Any], object] = lambda value: value


class Stored(NamedTuple):
    """One table's declaration. By default its rows are a player's, and erasure deletes them.

    A server's rows are found by the `guild` or `player` column, so they need no declaring.
    """

    table: str
    key: str = ""
    """Where the rows go in a download. Here and in `fields`, a dot nests one key in another."""
    fields: Mapping[str, Field] = {}
    per: Per = Per.WALLET
    whose: str = "player = :player"
    join: str = ""
    order: str = ""
    left_out: Mapping[str, str] = {}
    """The reason for each column that a download does not show."""
    is_one_row: bool = False
    otherwise: Row | None = None
    """What stands for that one row if there is none."""
    erase: Sequence[str] | None = None
    """SQL to run in place of the delete. `()` keeps rows that name only a nameless account."""
    is_secret: bool = False
    """Whether it would give away cards or questions, so that a server's export leaves it out."""
    after_restore: Sequence[str] = ()
    """SQL that makes a backup's rows safe to play on."""


def as_stored(*columns: str) -> dict[str, Field]:
    return {column: Field(column) for column in columns}


def chips(sql: str) -> Field:
    return Field(sql, lambda amount: amount / CHIP if amount % CHIP else amount // CHIP)


def estimate(sql: str) -> Field:
    """Show an expected loss, which can be finer than any amount of chips."""
    return Field(sql, lambda amount: amount / CHIP)


def flag(sql: str) -> Field:
    return Field(sql, bool)


def optional(sql: str) -> Field:
    return Field(sql, lambda value: value or None)


def discord_id(sql: str) -> Field:
    """Show an id as text, since it is too long for a JSON number."""
    return Field(sql, lambda id: str(id) if id else None)


# Rows that take more than a delete to erase have `erase=()`, and `cogs.privacy.store` sees to them.
_STAFF_SPENDING = Stored(
    "staff_spending",
    "staff_spending",
    {"day": Field("day"), "amount": chips("amount"), "at": Field("at")},
    whose="mark = :mark",
    order="day, key",
    erase=(),  # or else an erasure would renew the cap
)

CORE_TABLES = (
    Stored(
        "breaks",
        fields={"break_until": Field("until")},
        per=Per.PERSON,
        whose="user_id = :user",
        is_one_row=True,
        otherwise=(None,),
        erase=(),  # nothing shortens a break
    ),
    Stored(
        "bars",
        "bars",
        {
            "server_id": discord_id("guild"),
            "until": Field(f"NULLIF(until, {2**62})"),  # which stands for no end
            "reason": optional("reason"),
        },
        per=Per.PERSON,
        whose="user_id = :user",
        order="guild",
        erase=(),  # only staff lift a bar
    ),
    Stored(
        "tables",
        "solo_tables",
        {
            "server_id": discord_id("guild"),
            "channel_id": discord_id("channel"),
            "message_id": discord_id("message"),
            "in_play": flag("busy"),
        },
        per=Per.PERSON,
        whose="id = :user",
        order="guild",
        left_out={
            "state": "It holds the live shoe's secret.",
            "stakes": "Their sum is the wallet's on_tables.",
            "purse": "A solo table's is always the wallet.",
        },
        erase=["DELETE FROM tables WHERE id = :user AND stakes = '[]'"],
        is_secret=True,
    ),
    Stored("table_changes", erase=(), is_secret=True),
    Stored(
        "outbox",
        "still_to_send",
        {"server_id": discord_id("guild"), **as_stored("kind", "detail", "due", "tries")},
        per=Per.PERSON,
        whose="user_id = :user",
        order="guild, turn",
        left_out=dict.fromkeys(
            ("key", "destination", "turn", "doubted_at", "digests", "unanswered"), BOOKKEEPING
        ),
        erase=(),
    ),
    Stored(
        "erasure_log",
        fields={"was_erased": flag("1")},
        per=Per.PERSON,
        whose="guild = -1 AND mark = :mark",
        left_out={"last_account": SOMEONE_ELSES},
        is_one_row=True,
        otherwise=(0,),
        erase=(),
    ),
    Stored(
        "erasures",
        fields={
            "server_id": discord_id("guild"),
            "day": Field("erased_day"),
            "last_daily_day": optional("daily_day"),
            "topped_up_at": optional("topped_up_at"),
            "forfeits_starting_chips": flag("forfeits_start"),
        },
        per=Per.ERASURE,
        whose="guild = :guild AND mark = :mark",
        is_one_row=True,
    ),
    _STAFF_SPENDING._replace(per=Per.ERASURE),
    Stored(
        "players",
        fields={
            "server_id": discord_id("guild"),
            "name": Field("name"),
            "has_wallet": flag("has_wallet"),
            "balance": chips("balance"),
            "on_tables": chips("staked"),
            "in_server": flag("present"),
            "on_boards": flag("listed * present"),
            "seed": Field("seed"),
            "ping": flag("ping"),
            "tips": flag("tips"),
            "last_daily_day": optional("daily_day"),
            "daily_streak": Field("daily_streak"),
            "daily_streak_forgiven_day": optional("daily_forgiven"),
            "topped_up_at": optional("topped_up_at"),
        },
        left_out={
            "user_id": "It heads the file.",
            "reserved": "It follows from the side bets that are on a table.",
            "last_import": BOOKKEEPING,
        },
        whose="id = :player",
        is_one_row=True,
        erase=(),
    ),
    Stored(
        "standings",
        "standings",
        {"season": Field("season"), "balance": chips("balance"), "on_boards": flag("listed")},
        whose="player = :player AND guild = :guild",
        order="season",
        erase=[f"DELETE FROM standings WHERE {IN_THEIR_SEASONS}"],
    ),
    Stored(
        "owner_log",
        "owner_log",
        {
            "at": Field("at"),
            "by_you": flag("actor = :player"),
            "about_you": Field(
                "subject = :player", lambda same: None if same is None else bool(same)
            ),
            "deed": Field("deed"),
            "stored_as": Field("deed"),
        },
        whose="guild = :guild AND :player IN (actor, subject)",
        order="at, key",
        erase=(),
    ),
    _STAFF_SPENDING,
    Stored(
        "holdings",
        "prize_roles",
        {"role_id": discord_id("role"), "for": Field("source"), **as_stored("until", "state")},
        order="role, source",
        left_out={"guild": SAME_AS_WALLET, "sponsor": SOMEONE_ELSES},
        erase=(),
    ),
    Stored(
        "deposits",
        "deposits",
        {"for": discord_id("purse"), "amount": chips("amount")},
        order="purse",
        left_out={"key": BOOKKEEPING},
        erase=(),
    ),
    Stored(
        "tallies",  # those of a day, a week or a month are sums of the same rounds
        "seasons",
        {
            **as_stored("season", "rounds", "hands", "wins", "pushes", "blackjacks"),
            **as_stored("streak", "longest_streak"),
            **as_stored("decisions", "correct", "unhinted", "unhinted_correct"),
            **{name: chips(name) for name in ("profit", "biggest_win", "wagered")},
            **{name: estimate(name) for name in ("edge_cost", "mistake_cost")},
        },
        whose="""
            player = :player AND span = 0 AND since = 0 AND guild = :guild
            AND season IN (SELECT DISTINCT season FROM seats WHERE player = :player)
        """,
        order="season",
        erase=(),
    ),
    Stored("purses", erase=()),  # sums of the ledger
    # A download has these in pages.
    *(Stored(table, erase=()) for table in ("transfers", "rounds", "seats")),
    *(
        Stored(table, per=Per.NOBODY)
        for table in ("casinos", "meta", "migrations", "resets", "ungraded")
    ),
)
