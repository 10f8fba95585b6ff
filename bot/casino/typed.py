"""Reading what an owner types for a setting, whether in a command or in a form."""

import re
import unicodedata

from bot.casino.amounts import Bounds, read_amount
from bot.engine import CHIP, Refusal
from bot.engine.rules import HIGHEST_LIMIT

_CUSTOM_OR_KEYCAP = re.compile(r"<a?:\w{2,32}:\d{15,20}>|[\d#*]\ufe0f?\u20e3", re.ASCII)
_LONGEST_EMOJI = 10
_OTHER_PARTS_OF_EMOJI = re.compile(r"[‼⁉\u2139↔⤴⤵◻◼◽◾〰〽\u200d\ufe0f\U000e0020-\U000e007f]")
"""Emojis that Unicode files under punctuation, letters or sums; the joiners; and flags' tags."""


def whole_chips(typed: str, least: int, unit: str) -> int:
    bounds = Bounds(least=least * CHIP, most=HIGHEST_LIMIT * CHIP)
    return read_amount(typed, bounds, unit) // CHIP


def whole_number(typed: str, least: int, most: int) -> int:
    if not typed.isdecimal() or not least <= int(typed) <= most:
        raise Refusal("Type a whole number from {least} to {most}.", least=least, most=most)
    return int(typed)


def chip_name(typed: str) -> str:
    if not typed.split():
        raise Refusal("The currency needs a name. Type one in the plural, such as `coins`.")
    return " ".join(typed.split())


def one_emoji(text: str) -> str:
    if text.lower() in ("", "none"):
        return ""
    symbols = all(
        unicodedata.category(c) in ("So", "Sk", "Cn") or _OTHER_PARTS_OF_EMOJI.match(c)
        for c in text
    )
    is_visible = any(unicodedata.category(c) not in ("Cf", "Mn") for c in text)
    is_symbol = symbols and is_visible and len(text) <= _LONGEST_EMOJI and min(text) > "\x7f"
    if not is_symbol and not _CUSTOM_OR_KEYCAP.fullmatch(text):
        raise Refusal("That is not an emoji. Pick one from Discord's emoji menu, or type `none`.")
    return text
