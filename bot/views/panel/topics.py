"""Every setting, by the page that it is on. The log and the commands' answers use these names."""

from bot.casino import LONGEST_STREAK, Casino, typed
from bot.engine import CHIP, Message
from bot.views import words
from bot.views.panel.community import CALENDAR, LANGUAGE, LEADERS, STAFF
from bot.views.panel.game import CHANNEL, RULES, TABLES
from bot.views.panel.kinds import (
    OPEN_TO_PLAY,
    SWITCH,
    Amount,
    Mention,
    Number,
    Setting,
    Text,
    Topic,
)

_OFF = Message("off")
_DAYS = Message("{count:,} day", "{count:,} days", count=0)
_FREE_CHIPS, _LOOK, _GIFTS = Message("Free {currency}"), Message("Name and emoji"), Message("Gifts")


def _streak(casino: Casino) -> Message | None:
    note = Message(
        "A streak raises the daily {currency} to {most:chips} by day {days}.",
        most=casino.daily(LONGEST_STREAK),
        days=LONGEST_STREAK,
    )
    return note if casino.daily_chips else None


def _reward(casino: Casino) -> Message:
    if casino.full_reward:
        return Message("A full score in `/challenge` earns {most:chips}.", most=casino.full_reward)
    return Message("`/challenge` pays no {currency}.")


def _sample(casino: Casino) -> Message:
    return Message(
        "A newcomer has {chips}.", chips=words.chips(casino, casino.starting_chips * CHIP)
    )


def _access(casino: Casino) -> Message:
    if casino.channels and casino.roles:
        return Message("Some roles, in some channels")
    if casino.channels:
        return Message("Everyone, in some channels")
    return (
        Message("Some roles, in any channel")
        if casino.roles
        else Message("Everyone, in any channel")
    )


CHIPS = Topic(
    "chips",
    "🪙",
    Message("Gifts and {currency}"),
    lambda casino: Message(
        "{start:,} to start, {daily:,} a day", start=casino.starting_chips, daily=casino.daily_chips
    ),
    [
        Setting(
            "starting_chips",
            Message("Starting {currency}"),
            Amount(),
            Message("What a newcomer gets, and everyone in a new season"),
            _FREE_CHIPS,
        ),
        Setting(
            "daily_chips",
            Message("Daily {currency}"),
            Amount(0, _OFF),
            Message("What /daily gives on a streak's first day; 0 for nothing"),
            _FREE_CHIPS,
            _streak,
        ),
        Setting(
            "challenge_chips",
            Message("Challenge reward"),
            Amount(0, Message("follows the daily")),
            Message("What a full score in /challenge earns; 0 to follow the daily {currency}"),
            note=_reward,
        ),
        Setting(
            "rewards",
            Message("Rewards"),
            SWITCH,
            Message("Whether /challenge pays {currency}"),
        ),
        Setting(
            "chip_name",
            Message("Name of the {currency}"),
            Text(typed.chip_name, 20),
            Message("In the plural, such as coins"),
            _LOOK,
            _sample,
        ),
        Setting(
            "chip_emoji",
            Message("Emoji of the {currency}"),
            Text(typed.one_emoji, 64, Message("none"), lambda emoji: emoji.replace("*", r"\*")),
            Message("It is shown beside amounts. Leave it empty for none"),
            _LOOK,
            _sample,
        ),
        Setting(
            "gift_cap",
            Message("Daily gift cap"),
            Amount(0, Message("no gifts")),
            Message("The most that a player may give or be given in a day; 0 ends gifts"),
            _GIFTS,
        ),
        Setting(
            "gift_age_days",
            Message("Account age for gifts"),
            Number(0, 3650, _DAYS),
            Message("Days that a Discord account must have existed before it may give"),
            _GIFTS,
        ),
    ],
)

ACCESS = Topic(
    "access",
    "🚪",
    Message("Who may play"),
    _access,
    [
        Setting(
            "channels",
            Message("Allowed channels"),
            Mention(OPEN_TO_PLAY, Message("all of them"), is_list=True),
            Message("With none listed, all are open. A category opens its channels"),
        ),
        Setting(
            "roles",
            Message("Allowed roles"),
            Mention(empty=Message("everyone"), is_list=True),
            Message("With none listed, everyone may bet, claim and give"),
        ),
    ],
)

SHOP = Topic(
    "shop", "🛍️", Message("Shop"), lambda casino: Message("Roles and titles for {currency}"), []
)
"""It holds no settings. Its page is drawn by `stock`."""

TOPICS = {
    topic.key: topic
    for topic in (RULES, TABLES, CHIPS, ACCESS, CHANNEL, STAFF, LEADERS, CALENDAR, LANGUAGE, SHOP)
}
SETTINGS = {setting.key: setting for topic in TOPICS.values() for setting in topic.settings}
TOPIC_OF = {setting.key: topic for topic in TOPICS.values() for setting in topic.settings}
