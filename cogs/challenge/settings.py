"""The owner's settings for what the challenge pays."""

from bot.casino import Casino
from bot.casino.declaring import Setting, declared
from bot.casino.kinds import SWITCH, Amount
from bot.engine import CHIP, Message

DAILIES_IN_A_REWARD = 3


def full_reward(casino: Casino) -> int:
    """Work out what a full score earns. By default it follows the daily, to suit any economy."""
    chosen = casino.of(Rewards)
    chips = chosen.challenge_chips or DAILIES_IN_A_REWARD * casino.daily_chips
    return chips * CHIP if chosen.rewards else 0


def _note(casino: Casino) -> Message:
    if most := full_reward(casino):
        return Message("A full score in `/challenge` earns {most:chips}.", most=most)
    return Message("`/challenge` pays no {currency}.")


@declared
class Rewards:
    challenge_chips: int = Setting(
        Message("Challenge reward"),
        Amount(0, Message("follows the daily")),
        Message("What a full score earns; 0 follows the daily"),
        "chips",
        note=_note,
        after="daily_chips",
    ).starts_as(0)
    rewards: bool = Setting(
        Message("Rewards"),
        SWITCH,
        Message("Whether /challenge pays {currency}"),
        "chips",
        after="challenge_chips",
    ).starts_as(True)
