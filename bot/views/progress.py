"""Levels and badges."""

from typing import NamedTuple

from bot.casino.progress import DAILY_CAP, Badge, level_of
from bot.engine import Message
from bot.store.progress import Progress
from bot.views.screen import Screen, page

ROUTE = "badges"
BAR = 8


class Look(NamedTuple):
    emoji: str
    name: Message
    how: Message


LOOKS = {
    Badge.NERVE: Look("🦁", Message("Nerve"), Message("Hit hard 15 or more")),
    Badge.PATIENCE: Look("🐢", Message("Patience"), Message("Stand on hard 14 or less")),
    Badge.SOFT_TOUCH: Look("🪶", Message("Soft touch"), Message("Hit or double soft 18")),
    Badge.DOUBLE: Look("⚡", Message("Timing"), Message("Double your bet")),
    Badge.SPLIT: Look("✂️", Message("Clean cut"), Message("Split a pair")),
    Badge.RESTRAINT: Look("🔗", Message("Restraint"), Message("Hit or stand on a pair")),
    Badge.SURRENDER: Look("🏳️", Message("Retreat"), Message("Surrender a hand")),
    Badge.NO_INSURANCE: Look("☂️", Message("No, thanks"), Message("Decline insurance")),
    Badge.CHART: Look("🎓", Message("By heart"), Message("Master the whole chart")),
    Badge.COUNTER: Look("🧮", Message("Counter"), Message("Get a true count right")),
    Badge.CHALLENGER: Look("🧩", Message("Challenger"), Message("Finish a challenge")),
    Badge.PERFECT: Look("💎", Message("Perfect"), Message("Ace a challenge")),
}
_AWAY_FROM_THE_TABLE = (Badge.CHART, Badge.COUNTER, Badge.CHALLENGER, Badge.PERFECT)


def summary(progress: Progress) -> list[str]:
    won = " ".join(look.emoji for badge, look in LOOKS.items() if badge in progress.badges)
    return [_level(progress.experience), won] if won else [_level(progress.experience)]


def badges(progress: Progress) -> Screen:
    def line(badge: Badge) -> Message:
        look = LOOKS[badge]
        if badge in progress.badges:
            return Message("{emoji} **{name}** · {how}", **look._asdict())
        return Message("🔒 {name} · {how}", name=look.name, how=look.how)

    lines = [
        _level(progress.experience),
        Message(
            "Each good decision without a hint is a point. Today: {earned} of at most {cap}.",
            earned=progress.earned_today,
            cap=DAILY_CAP,
        ),
        Message("### When it is the right move"),
        *(line(badge) for badge in LOOKS if badge not in _AWAY_FROM_THE_TABLE),
        Message("### In drills and challenges"),
        *map(line, _AWAY_FROM_THE_TABLE),
    ]
    title = Message("Your badges · {won} of {all}", won=len(progress.badges), all=len(LOOKS))
    return page(
        title, lines, footer=Message("Levels and badges outlast seasons, and pay no {currency}.")
    )


def _level(experience: int) -> Message:
    level = level_of(experience)
    filled = BAR * level.gained // level.needed
    bar = "▰" * filled + "▱" * (BAR - filled)
    return Message("**Level {number}** {bar} {gained:,}/{needed:,}", bar=bar, **level._asdict())
