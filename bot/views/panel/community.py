"""The panel's pages about the community: its staff, its leaders' roles, calendar and language."""

from bot.casino import Casino, zones
from bot.engine import Message
from bot.runtime import languages
from bot.store.boards import Board
from bot.views.panel.kinds import SWITCH, WITH_CHAT, Amount, Choice, Mention, Setting, Text, Topic

_LEADS = Message("This board's one leader in the season holds the role. A tie wins it for nobody")
_BOARDS = {
    Board.RICHEST: Message("Role for the richest"),
    Board.PROFIT: Message("Role for most profit"),
    Board.BIGGEST_WIN: Message("Role for the biggest win"),
    Board.WIN_RATE: Message("Role for the best win rate"),
    Board.BLACKJACKS: Message("Role for most blackjacks"),
    Board.STREAK: Message("Role for the longest streak"),
    Board.SKILL: Message("Role for most skill"),
    Board.TOURNAMENTS: Message("Role for most tournament wins"),
}
_LANGUAGES = Choice(
    {code: Message("{name}", name=name) for code, name in languages.own_names().items()}
)


def _staff(casino: Casino) -> Message:
    if casino.staff_role:
        return Message(
            "<@&{role}>, with {cap:,} a day each", role=casino.staff_role, cap=casino.staff_cap
        )
    return Message("No staff role")


def _leaders(casino: Casino) -> Message:
    if count := len(casino.leader_roles):
        return Message("One board has a role", "{count} boards have a role", count=count)
    return Message("No board has a role")


def _calendar(casino: Casino) -> Message:
    return Message("Days turn at midnight {zone}", zone=zones.label(casino.timezone))


def _resets(casino: Casino) -> Message | None:
    warning = Message("⚠️ Every wallet is reset as each month turns.")
    return warning if casino.monthly_seasons else None


STAFF = Topic(
    "staff",
    "🛎️",
    Message("Staff"),
    _staff,
    [
        Setting(
            "staff_role",
            Message("Staff role"),
            Mention(),
            Message("Who may host and use /staff, without Manage Server"),
        ),
        Setting(
            "staff_cap",
            Message("Daily staff cap"),
            Amount(0),
            Message("The most that each may grant, or add as prizes, in a day"),
        ),
        Setting(
            "log_channel",
            Message("Log channel"),
            Mention(WITH_CHAT),
            Message("Where new lines of the log are copied"),
        ),
    ],
)

LEADERS = Topic(
    "leaders",
    "👑",
    Message("Leader roles"),
    _leaders,
    [Setting(f"leader_roles.{board}", _BOARDS[board], Mention(), _LEADS) for board in Board],
)

CALENDAR = Topic(
    "calendar",
    "📅",
    Message("Calendar"),
    _calendar,
    [
        Setting(
            "timezone",
            Message("Time zone"),
            Text(zones.read_zone, 64, label=zones.label),
            Message("A city or a time zone, such as Berlin or UTC+2"),
        ),
        Setting(
            "announcements",
            Message("Announcements channel"),
            Mention(WITH_CHAT),
            Message("Where each week's recap and each season's winners are posted"),
        ),
        Setting(
            "monthly_seasons",
            Message("Monthly seasons"),
            SWITCH,
            Message("Whether the season ends, and every wallet is reset, as each month turns"),
            note=_resets,
        ),
    ],
)

LANGUAGE = Topic(
    "language",
    "🌐",
    Message("Language"),
    lambda casino: Message(
        "Shared messages: {language}", language=_LANGUAGES.shown(casino.language)
    ),
    [
        Setting(
            "language",
            Message("Language"),
            _LANGUAGES,
            Message("The language of shared tables, announcements and the log channel"),
            note=lambda casino: Message(
                "Private answers and solo hands follow each player's own Discord language."
            ),
        )
    ],
)
