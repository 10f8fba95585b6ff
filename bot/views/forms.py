"""The forms in which amounts are typed, and the bets that a solo button carries."""

from collections.abc import Mapping

import discord

from bot.engine import CHIP, SIDE_BETS, Message, figure
from bot.tables.slips import Slip

SOLO_BOXES = 3
_PRIVATE = "p"


def side_bets(title: str, id: str, stakes: Mapping[str, int], bet: int) -> discord.ui.Modal:
    form = discord.ui.Modal(title=str(title), custom_id=id)
    for name, side_bet in SIDE_BETS.items():
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=side_bet.option,
            placeholder=str(Message("1 to {most:chips}, or empty for none", most=bet)),
            default=figure(stakes[name], grouped=False) if name in stakes else None,
            required=False,
            max_length=40,
        )
        label = Message("{bet}: pays up to {odds}:1", bet=side_bet.label, odds=side_bet.top_odds)
        form.add_item(
            discord.ui.Label(text=str(label), description=str(side_bet.about), component=box)
        )
    form.stop()  # a dismissed form would otherwise be kept for ever
    return form


def pack(slip: Slip) -> str:
    """A solo bet for an id, which has little room: whole chips, in hexadecimal.

    >>> from bot.tables.slips import Order
    >>> pack({1: Order(10_000, {"21+3": 500}), 3: Order(3000, {"21+3": 500})})
    '64,0,1e,0,5'
    >>> unpack(_)
    ([10000, 0, 3000], {'21+3': 500})
    """
    bets = [slip[box].chips if box in slip else 0 for box in range(1, SOLO_BOXES + 1)]
    beside = [
        max((int(o.side_bets.get(name, 0)) for o in slip.values()), default=0) for name in SIDE_BETS
    ]
    return ",".join(f"{int(amount or 0) // CHIP:x}" for amount in (*bets, *beside))


def unpack(text: str) -> tuple[list[int], dict[str, int]]:
    amounts = [int(part, 16) * CHIP for part in text.removeprefix(_PRIVATE).split(",")]
    beside = zip(SIDE_BETS, amounts[SOLO_BOXES:], strict=False)  # it may predate a side bet
    return amounts[:SOLO_BOXES], {name: stake for name, stake in beside if stake}


def marked(packed: str, *, private: bool) -> str:
    """A button says whether its game is private, so that an old one deals as it was dealt.

    >>> is_private(marked("64,0,0", private=True)), is_private(marked("64,0,0", private=False))
    (True, False)
    """
    return _PRIVATE + packed if private else packed


def is_private(text: str) -> bool:
    return text.startswith(_PRIVATE)
