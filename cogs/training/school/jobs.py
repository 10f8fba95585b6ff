"""The path's jobs for the worker. Late imports keep numpy and Pillow out of the bot's process."""

from bot.engine import CHIP, Decision, Rules
from bot.engine.chart import Chart, rules_for


def charts(rules: Rules) -> dict[Rules, Chart]:
    """Give the charts for offers and for play, which differ where surrender is early."""
    from bot import odds

    in_play = rules_for(Decision(rules, ("Ts", "6s"), "Th", CHIP))
    return {each: odds.chart(each) for each in (rules, in_play)}


def tray_picture(decks: int, left: float, caption: str) -> bytes:
    from cogs.training.school.tray import tray

    return tray(decks, left, caption)
