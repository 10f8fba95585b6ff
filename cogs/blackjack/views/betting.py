"""The buttons and forms for betting, and the lines that both kinds of table share."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import discord

from bot.chat.screen import ActionRow, Component, Style, button, menu
from bot.chat.table.scene import Scene
from bot.engine import BOXES, CHIP, SIDE_BETS, Message, Rules, Text
from bot.engine import figure as english_figure
from bot.engine.message import READER, Reader
from bot.tables import Stack, Stage
from bot.text.words import figure

NOT_PLACED = Message("Your bet could not be placed. Bet again.")


def stack(bet: Stack) -> str:
    beside = [f"{SIDE_BETS[name].label} {figure(stake)}" for name, stake in bet.side_bets.items()]
    return " · ".join([figure(bet.amount), *beside])


def bettor(scene: Scene, bet: Stack) -> str:
    """Say whose a bet is, what it comes to, and whether they are ready."""
    line = f"{scene.name(bet.player)} {stack(bet)}"
    return f"{line} · {Message('ready')}" if scene.table.seat(bet.player).ready else line


def prompt(scene: Scene, bets: Iterable[Text]) -> list[Text]:
    """Say what happens next between rounds, around the lines for the bets that are down."""
    table, rules = scene.table, scene.table.rules
    if not table.is_open:
        returned = [Message("All bets were returned.")] if table.refunded else []
        heading = f"### {Message('This table has closed')}"
        return [heading, *returned, Message("`/bet` opens it again.")]
    if table.stage is Stage.IDLE:
        after = Message("{least:,} to {most:,} {currency}", least=rules.min_bet, most=rules.max_bet)
    elif table.everyone_is_ready:
        after = Message("Cards come at {time}.", time=scene.ends)
    else:
        after = Message("Press **Deal**, or wait until {time}.", time=scene.ends)
    return [f"### {Message('Place your bets')}", *bets, after]


def again_button(*, enabled: bool = True) -> Component:
    """Make a button for `Scene.addressed`, as the next two functions do."""
    return button(Message("Again"), "again:1", Style.BLUE, enabled=enabled)


def more_button() -> Component:
    return button(Message("More…"), "more")


def chip_row(rules: Rules) -> ActionRow:
    chips = denominations(rules)
    return [button(f"+{_short(chip)}", f"chip:{chip * CHIP}", Style.BLUE) for chip in chips]


def rows(scene: Scene) -> list[ActionRow]:
    """Draw the buttons for betting, if the table is open."""
    table = scene.table
    if not table.is_open:
        return []
    bets_down = bool(table.stacks)
    is_anyone_seated = any(seat.box or seat.is_regular for seat in table.seats.values())
    can_repeat = any(seat.last_bets for seat in table.seats.values())
    reader = READER.get()
    return scene.addressed(_rows(reader, table.rules, bets_down, can_repeat, is_anyone_seated))


@lru_cache(maxsize=1024)  # every bet draws one of a few sets, in one of a few languages
def _rows(
    _: Reader, rules: Rules, bets_down: bool, can_repeat: bool, is_anyone_seated: bool
) -> list[ActionRow]:
    amend = [
        button(Message("Amount…"), "ask-bet"),
        button(Message("Undo"), "undo", enabled=bets_down),
        more_button(),
    ]
    last = [
        button(Message("Deal"), "deal", Style.GREEN, enabled=bets_down),
        again_button(enabled=can_repeat),
        button(Message("Leave"), "leave", enabled=is_anyone_seated),
    ]
    return [chip_row(rules), amend, last]


def more_rows(scene: Scene) -> list[ActionRow]:
    """Draw what is seldom wanted, for the private panel behind More."""
    table, is_crowd = scene.table, scene.table.mode.is_crowd
    ping = [] if is_crowd else [button(Message("Ping me"), "ping")]
    if table.in_play:
        return scene.addressed([[button(Message("Leave"), "leave"), *(ping or [again_button()])]])
    row = [button(Message("Clear"), "clear")]
    if table.rules.side_bets:
        row.append(button(Message("Side bets"), "ask-side"))
    if table.rules.boxes_per_player == 1 or is_crowd:
        return scene.addressed([row + ping])
    boxes: dict[str, Text] = {str(number): Message("Box {box}", box=number) for number in BOXES}
    return scene.addressed([[menu("box", boxes, None, Message("Choose a box"))], row + ping])


@lru_cache(maxsize=256)
def denominations(rules: Rules) -> tuple[int, ...]:
    """Choose up to four whole chips, from the minimum to a fraction of the maximum.

    >>> from bot.casino.books import rules_of
    >>> [denominations(rules_of("classic", {"min_bet": low})) for low in (1, 25, 5000)]
    [(1, 10, 100, 1000), (25, 50, 500, 1000), (5000, 10000)]
    """
    least, most = rules.min_bet, rules.max_bet
    casino_chips = [step * 10**power for power in range(10) for step in (1, 5)]
    above = [chip for chip in casino_chips if least < chip <= most]
    modest = [chip for chip in above if chip <= most // 4]
    chips = [least, *(modest if len(modest) >= 3 else above[:3])]
    return tuple(sorted({chips[round(place * (len(chips) - 1) / 3)] for place in range(4)}))


def _short(chips: int) -> str:
    for size, suffix in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if chips % size == 0:
            return f"{chips // size}{suffix}"  # 2,125k could not be typed back
    return figure(chips * CHIP)


def side_bets_form(title: Text, id: str, stakes: Mapping[str, int], bet: int) -> discord.ui.Modal:
    form = discord.ui.Modal(title=str(title), custom_id=id)
    for name, side_bet in SIDE_BETS.items():
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=side_bet.option,
            placeholder=str(Message("Up to {most:chips}", most=bet)),
            default=english_figure(stakes[name], grouped=False) if name in stakes else None,
            required=False,
            max_length=40,
        )
        label = Message("{bet}: pays up to {odds}:1", bet=side_bet.label, odds=side_bet.top_odds)
        form.add_item(
            discord.ui.Label(text=str(label), description=str(side_bet.about), component=box)
        )
    form.stop()  # a dismissed form would otherwise be kept for ever
    return form
