"""A player's level and badges, as `/stats` and a solo result show them."""

from bot.chat.screen import Screen, joined, page
from bot.engine import Message, Text
from cogs.progress.rules import DAILY_CAP, Badge, level_of
from cogs.progress.store import News, Progress

ROUTE = "badges"
BAR = 8


LOOKS = {
    Badge.NERVE: ("🦁", Message("Nerve"), Message("Hit hard 15+")),
    Badge.PATIENCE: ("🐢", Message("Patience"), Message("Stand on hard 14 or less")),
    Badge.SOFT_TOUCH: ("🪶", Message("Soft touch"), Message("Hit or double soft 18")),
    Badge.DOUBLE: ("⚡", Message("Timing"), Message("Double your bet")),
    Badge.SPLIT: ("✂️", Message("Clean cut"), Message("Split a pair")),
    Badge.RESTRAINT: ("🔗", Message("Restraint"), Message("Hit or stand on a pair")),
    Badge.SURRENDER: ("🏳️", Message("Retreat"), Message("Surrender a hand")),
    Badge.NO_INSURANCE: ("☂️", Message("No, thanks"), Message("Decline insurance")),
    Badge.CHART: ("🎓", Message("By heart"), Message("Master the whole chart")),
    Badge.COUNTER: ("🧮", Message("Counter"), Message("Get a true count right")),
    Badge.CHALLENGER: ("🧩", Message("Challenger"), Message("Finish a challenge")),
    Badge.PERFECT: ("💎", Message("Perfect"), Message("Finish a challenge perfectly")),
}
"""Each badge's emoji, its name, and how it is won."""
_AWAY_FROM_THE_TABLE = (Badge.CHART, Badge.COUNTER, Badge.CHALLENGER, Badge.PERFECT)


def summary(progress: Progress) -> list[Text]:
    won = " ".join(emoji for badge, (emoji, *_) in LOOKS.items() if badge in progress.badges)
    return [_level(progress.experience), won] if won else [_level(progress.experience)]


def news(earned: News) -> Text:
    parts = []
    if earned.is_new_level:
        parts.append(Message("⭐ **Level {number}!**", number=level_of(earned.experience).number))
    if earned.badges:
        names = ", ".join(f"{LOOKS[badge][0]} {LOOKS[badge][1]}" for badge in earned.badges)
        count = len(earned.badges)
        parts.append(Message("New badge: {names}", "New badges: {names}", names=names, count=count))
    return joined([*parts, "`/stats`"], " · ")


def badges(progress: Progress) -> Screen:
    def line(badge: Badge) -> str:
        emoji, name, how = LOOKS[badge]
        return f"{emoji} **{name}** · {how}" if badge in progress.badges else f"🔒 {name} · {how}"

    lines: list[Text] = [
        _level(progress.experience),
        Message(
            "Right moves without hints earn points. Today: {earned}/{cap}",
            earned=progress.earned_today,
            cap=DAILY_CAP,
        ),
        Message("### For a right move"),
        *(line(badge) for badge in LOOKS if badge not in _AWAY_FROM_THE_TABLE),
        Message("### In drills and challenges"),
        *map(line, _AWAY_FROM_THE_TABLE),
    ]
    title = Message("Badges · {won}/{all}", won=len(progress.badges), all=len(LOOKS))
    return page(title, lines)


def _level(experience: int) -> Message:
    level = level_of(experience)
    filled = BAR * level.gained // level.needed
    bar = "▰" * filled + "▱" * (BAR - filled)
    return Message("**Level {number}** {bar} {gained:,}/{needed:,}", bar=bar, **level._asdict())
