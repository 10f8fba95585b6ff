"""Declares the settings that every casino has: those of the game, and those of the server."""

from typing import Any

from bot.casino import kinds
from bot.casino.books import BOOKS
from bot.casino.declaring import Command, Option, Setting, declared, entries
from bot.casino.kinds import NONE, SWITCH, Amount, Choice, FreeText, Mention, Number, one_of
from bot.engine import CHIP, Message
from bot.engine.rules import DECLARED, OPTIONS
from bot.text import languages, words, zones

RULES = Command("rules", "Set the rules.")
CHANNEL_BOOK = Command("channel-book", "Set one channel's rule book.")
CHANNEL_TABLE = Command("channel-table", "Set one channel's table kind and bet limits.")
_LIMITS = Command("limits", "Set the bet limits.")
_TIMERS = Command("timers", "Set the timers.")
_SHOE = Command("shoe", "Set when the shoe is shuffled.")
_HINTS = Command("hints", "Turn hints on or off.")
STAFF = Command("staff", "Set up staff and the log channel.")
TIMEZONE = Command("timezone", "Set the time zone.")
ANNOUNCEMENTS = Command("announcements", "Set up announcements and monthly seasons.")
CHANNELS = Command("channels", "Allow play only in some channels.")
ROLES = Command("roles", "Allow only some roles to play.")
_CHIPS = Command("chips", "Set free chips and their name.")
_GIFTS = Command("gifts", "Limit /give.")
_LANGUAGE = Command("language", "Set the server's language.")

LONGEST_STREAK = 7
NO_LANGUAGE = "unset"
"""It reads as English, like any language that is not offered."""
ANY_KIND = "any"
_KINDS = {
    "seats": "seats: six boxes take turns",
    "crowd": "crowd: everyone plays together",
    ANY_KIND: "any: players choose",
}
_FIXED_KINDS = {"seats": Message("six boxes"), "crowd": Message("crowd")}
_SECONDS = Message("{count} second", "{count} seconds", count=0)
_LIMITS_FORM, _TIMERS_FORM = Message("Bet limits"), Message("Timers")
_INHERITED, _NOT_OFFERED = Message("not set"), Message("not offered")
_MINIMUM, _MAXIMUM = Message("Minimum bet"), Message("Maximum bet")
_SHOE_HELP = "True: shuffle after three quarters. False: every round"
_BOOK = Message("A ready-made set of rules. Bet limits that you set stay")
_COUNTERS = Message("⚠️ Card counters can beat a lasting shoe.")
_FREE_FORM, _LOOK_FORM = Message("Free {currency}"), Message("Name and emoji")
_GIFTS_FORM = Message("Gifts")
_MONTHLY = Message("⚠️ Every wallet resets each month.")
_LANGUAGES = {code: Message("{name}", name=own) for code, own in languages.own_names().items()}
_UNTIL_PICKED = Message("Until you pick one, tables are in English, and solo hands follow players.")


def _rule(key: str, name: Message, *labels: Message) -> Setting:
    """Declare one of the engine's options. `labels` word its values, in the engine's order."""
    kind = Choice(dict(zip(OPTIONS[key], labels, strict=True))) if labels else one_of(OPTIONS[key])
    return Setting(name, kind, DECLARED[key].about, "rules", [Option(RULES, key)], key=key)


def _limit(key: str, name: Message, *options: Option) -> Setting:
    return Setting(name, Amount(), DECLARED[key].about, "tables", options, _LIMITS_FORM, key=key)


def _channel_limit(key: str, name: Message, *options: Option) -> Setting:
    kind, about = Amount(empty=_INHERITED), Message("Leave empty to follow the server")
    return Setting(name, kind, about, "channel", options, _LIMITS_FORM, key=f"channel_limits.{key}")


@declared
class GameSettings:
    """The rules, the tables, and one channel's own."""

    book: str = Setting(
        Message("Rule book"),
        one_of(BOOKS),
        _BOOK,
        "rules",
        [Option(RULES, "book")],
    ).starts_as("classic")
    options: dict[str, Any] = entries(
        _rule("decks", Message("Decks")),
        _rule("boxes_per_player", Message("Boxes per player")),
        _limit("min_bet", _MINIMUM, Option(_LIMITS, "minimum", "Such as 10")),
        _limit(
            "max_bet", _MAXIMUM, Option(_LIMITS, "maximum", "Such as 5k"), Option(RULES, "max_bet")
        ),
        _rule(
            "dealer_hits_soft_17", Message("Dealer on soft 17"), Message("hits"), Message("stands")
        ),
        _rule("blackjack_pays", Message("Blackjack pays")),
        _rule(
            "insurance",
            Message("Insurance"),
            Message("for any hand"),
            Message("for a blackjack"),
            _NOT_OFFERED,
        ),
        _rule(
            "surrender", Message("Surrendering"), _NOT_OFFERED, Message("late"), Message("early")
        ),
        _rule("split", Message("Pairs to split"), Message("same value"), Message("same rank")),
        _rule("max_hands", Message("Most hands after splits")),
        _rule("double_after_split", Message("Double after split"), Message("yes"), Message("no")),
        _rule(
            "split_aces",
            Message("Split aces"),
            Message("one card each"),
            Message("play on"),
            Message("one card, may split again"),
        ),
        _rule("side_bets", Message("Side bets"), *SWITCH.labels.values()),
        _rule(
            "hole_card", Message("Hole card"), Message("dealer checks it"), Message("no hole card")
        ),
        _rule(
            "double_on",
            Message("Double on"),
            Message("any two cards"),
            Message("9 to 11"),
            Message("10 or 11"),
        ),
    )
    betting_seconds: int = Setting(
        Message("Betting timer"),
        Number(5, 120, _SECONDS),
        Message("Seconds from first bet to deal"),
        "tables",
        [Option(_TIMERS, "betting")],
        form=_TIMERS_FORM,
    ).starts_as(20)
    turn_seconds: int = Setting(
        Message("Turn timer"),
        Number(10, 120, _SECONDS),
        Message("Seconds per move at shared tables"),
        "tables",
        [Option(_TIMERS, "turn")],
        form=_TIMERS_FORM,
    ).starts_as(30)
    solo_seconds: int = Setting(
        Message("Solo timer"),
        Number(10, 600, _SECONDS),
        Message("Seconds per move in solo hands"),
        "tables",
        [Option(_TIMERS, "solo")],
        form=_TIMERS_FORM,
    ).starts_as(120)
    lasting_shoe: bool = Setting(
        Message("Shoe"),
        Choice({False: Message("fresh every round"), True: Message("lasting")}),
        Message("A lasting shoe is shuffled after three quarters are dealt"),
        "tables",
        [Option(_SHOE, "lasting", _SHOE_HELP, required=True)],
        note=lambda casino: _COUNTERS if casino.lasting_shoe else None,
    ).starts_as(False)
    hints: bool = Setting(
        Message("Hints"),
        SWITCH,
        Message("Lets players see the best move"),
        "tables",
        [Option(_HINTS, "on", required=True)],
    ).starts_as(True)
    channel_books: dict[str, str] = Setting(
        Message("Rule book"),
        Choice({None: _INHERITED, **one_of(BOOKS).labels}),
        _BOOK,
        "channel",
        [Option(CHANNEL_BOOK, "book", "Leave out to follow the server")],
    ).starts_as({})
    channel_kinds: dict[str, str] = Setting(
        Message("Kind of table"),
        Choice({None: Message("players choose"), **_FIXED_KINDS}),
        Message("Six boxes take turns. A crowd plays together"),
        "channel",
        [Option(CHANNEL_TABLE, "kind", choices=_KINDS)],
    ).starts_as({})
    channel_limits: dict[str, dict[str, int]] = entries(
        _channel_limit("min_bet", _MINIMUM, Option(CHANNEL_TABLE, "minimum", "Such as 10")),
        _channel_limit("max_bet", _MAXIMUM, Option(CHANNEL_TABLE, "maximum", "Such as 5k")),
    )


def _streak(casino: "ServerSettings") -> Message | None:
    note = Message(
        "A streak raises `/daily` to {most:chips} by day {days}.",
        most=casino.daily(LONGEST_STREAK),
        days=LONGEST_STREAK,
    )
    return note if casino.daily_chips else None


def _sample(casino: "ServerSettings") -> Message:
    chips = words.chips(casino, casino.starting_chips * CHIP)
    return Message("Newcomers get {chips}.", chips=chips)


@declared
class ServerSettings:
    """The chips, who may play, the staff, the calendar and the language."""

    starting_chips: int = Setting(
        Message("Starting {currency}"),
        Amount(),
        Message("What newcomers get, and everyone each season"),
        "chips",
        [Option(_CHIPS, "starting")],
        form=_FREE_FORM,
    ).starts_as(1000)
    daily_chips: int = Setting(
        Message("Daily {currency}"),
        Amount(0, Message("off")),
        Message("What /daily gives without a streak; 0 for off"),
        "chips",
        [Option(_CHIPS, "daily")],
        form=_FREE_FORM,
        note=_streak,
    ).starts_as(200)
    chip_name: str = Setting(
        Message("Currency name"),
        FreeText(kinds.chip_name, 20),
        Message("A plural, such as coins"),
        "chips",
        [Option(_CHIPS, "name")],
        form=_LOOK_FORM,
        note=_sample,
    ).starts_as("chips")
    chip_emoji: str = Setting(
        Message("Currency emoji"),
        FreeText(kinds.one_emoji, 64, NONE, lambda emoji: emoji.replace("*", r"\*")),
        Message("Shown beside amounts. Optional"),
        "chips",
        [Option(_CHIPS, "emoji", "Shown beside amounts, or: none")],
        form=_LOOK_FORM,
        note=_sample,
    ).starts_as("")
    gift_cap: int = Setting(
        Message("Daily gift cap"),
        Amount(0, Message("no gifts")),
        Message("The most a player gives or gets daily; 0 for off"),
        "chips",
        [Option(_GIFTS, "cap")],
        form=_GIFTS_FORM,
    ).starts_as(500)
    gift_age_days: int = Setting(
        Message("Account age for gifts"),
        Number(0, 3650, Message("{count:,} day", "{count:,} days", count=0)),
        Message("Discord accounts with fewer days cannot give"),
        "chips",
        [Option(_GIFTS, "account_age")],
        form=_GIFTS_FORM,
    ).starts_as(30)
    channels: list[int] = Setting(
        Message("Allowed channels"),
        Mention(is_channel=True, is_list=True, empty=Message("all channels")),
        Message("Where people can play. A category includes its channels"),
        "access",
        [Option(CHANNELS, "add", "A channel or category")],
    ).starts_as([])
    roles: list[int] = Setting(
        Message("Allowed roles"),
        Mention(is_list=True, empty=Message("everyone")),
        Message("Who can bet, claim and give"),
        "access",
        [Option(ROLES, "add", "A role")],
    ).starts_as([])
    staff_role: int = Setting(
        Message("Staff role"),
        Mention(),
        Message("Who can host tournaments and use /staff"),
        "staff",
        [Option(STAFF, "role")],
    ).starts_as(0)
    staff_cap: int = Setting(
        Message("Daily staff cap"),
        Amount(0),
        Message("Each staff member's daily limit on grants and prizes, and again on takes"),
        "staff",
        [Option(STAFF, "cap")],
    ).starts_as(5000)
    log_channel: int = Setting(
        Message("Log channel"),
        Mention(is_channel=True),
        Message("Where the log is copied"),
        "staff",
        [Option(STAFF, "log_channel")],
    ).starts_as(0)
    leader_roles: dict[str, int] = entries()
    """The role that each board's leader holds. An entry is declared for each board."""
    timezone: str = Setting(
        Message("Time zone"),
        FreeText(zones.read_zone, 64, label=zones.label, suggest=zones.suggest),
        Message("Such as Berlin or UTC+2"),
        "calendar",
        [Option(TIMEZONE, "zone")],
    ).starts_as("UTC")
    announcements: int = Setting(
        Message("Announcements"),
        Mention(is_channel=True),
        Message("Where weekly recaps and season winners go"),
        "calendar",
        [Option(ANNOUNCEMENTS, "channel")],
    ).starts_as(0)
    monthly_seasons: bool = Setting(
        Message("Monthly seasons"),
        SWITCH,
        Message("Ends the season and resets every wallet each month"),
        "calendar",
        [Option(ANNOUNCEMENTS, "monthly_seasons")],
        note=lambda casino: _MONTHLY if casino.monthly_seasons else None,
    ).starts_as(False)
    language: str = Setting(
        Message("Language"),
        Choice({NO_LANGUAGE: _INHERITED, **_LANGUAGES}),
        Message("For public messages. Private ones use each player's language, if offered"),
        "language",
        [Option(_LANGUAGE, "language")],
        note=lambda casino: _UNTIL_PICKED if casino.language == NO_LANGUAGE else None,
    ).starts_as(NO_LANGUAGE)

    def daily(self, streak: int) -> int:
        """Work out the chips for a streak's nth day: a sixth more each day, so double on day 7."""
        extra_days = min(streak, LONGEST_STREAK) - 1
        return (self.daily_chips + self.daily_chips * extra_days // (LONGEST_STREAK - 1)) * CHIP
