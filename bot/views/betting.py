"""The buttons for betting at a channel's table, and the lines that both kinds of table share."""

from functools import lru_cache

from bot.engine import BOXES, CHIP, SIDE_BETS, Message, Rules
from bot.tables import Stack, Stage
from bot.views import words
from bot.views.scene import Scene
from bot.views.screen import ActionRow, Component, Style, button, menu
from bot.views.words import figure


def stack(scene: Scene, bet: Stack) -> str:
    beside = [f"{SIDE_BETS[name].label} {figure(stake)}" for name, stake in bet.side_bets.items()]
    return " · ".join([words.chips(scene.casino, bet.amount), *beside])


def prompt(scene: Scene) -> list[str]:
    """What happens next, between rounds."""
    table = scene.table
    if table.refunded or not table.is_open:
        heading = f"### {Message('This table has closed')}"
        if table.refunded:
            return [heading, Message("All bets were returned. `/bet` opens it again.")]
        return [heading, Message("`/bet` opens it again.")]
    heading = f"### {Message('Place your bets')}"
    if table.stage is Stage.IDLE:
        closes = words.when(scene.deadline, "t")
        return [heading, Message("With no bets, it closes at {time}.", time=closes)]
    if table.everyone_is_ready:
        return [heading, Message("Cards come at {time}.", time=scene.ends)]
    limit = Message(
        "{seconds} s to bet, until {time}, or until all press **Deal**.",
        seconds=scene.casino.betting_seconds,
        time=scene.ends,
    )
    return [heading, limit]


def during_play(scene: Scene, aside: Component) -> ActionRow:
    """Deal, Again and Leave keep their places and their ids, and serve the next round."""
    return [
        button(Message("Deal"), scene.id("deal"), Style.GREEN, enabled=False),
        button(Message("Again"), scene.id("again:1"), Style.BLUE),
        button(Message("Leave"), scene.id("leave"), enabled=bool(scene.table.stacks)),
        aside,
    ]


def chip_row(scene: Scene) -> ActionRow:
    return [
        button(f"+{_short(chip)}", scene.id(f"chip:{chip * CHIP}"), Style.BLUE)
        for chip in denominations(scene.table.rules)
    ]


def rows(scene: Scene) -> list[ActionRow]:
    table = scene.table
    bets_down = bool(table.stacks)
    is_anyone_seated = any(seat.box or seat.is_regular for seat in table.seats.values())
    can_repeat = any(seat.last_bets for seat in table.seats.values())
    rows: list[ActionRow] = [
        chip_row(scene),
        [
            button(Message("Amount…"), scene.id("ask-bet")),
            button(Message("Undo"), scene.id("undo"), enabled=bets_down),
            button(Message("Clear"), scene.id("clear"), enabled=bets_down),
        ],
        [
            button(Message("Deal"), scene.id("deal"), Style.GREEN, enabled=bets_down),
            button(Message("Again"), scene.id("again:1"), Style.BLUE, enabled=can_repeat),
            button(Message("Leave"), scene.id("leave"), enabled=is_anyone_seated),
        ],
    ]
    if table.rules.side_bets:
        rows[-1] = [
            *rows[-1],
            button(Message("Side bets"), scene.id("ask-side"), enabled=bets_down),
        ]
    if table.rules.boxes_per_player > 1 and not table.mode.is_crowd:
        boxes: dict[str, str] = {str(number): Message("Box {box}", box=number) for number in BOXES}
        rows.insert(
            0, [menu(scene.id("box"), boxes, None, Message("Choose a box for your {currency}"))]
        )
    return rows


def denominations(rules: Rules) -> list[int]:
    """Up to four chips, in whole chips, from the minimum to a fraction of the maximum.

    >>> from bot.casino.books import rules_of
    >>> [denominations(rules_of("classic", {"min_bet": low})) for low in (1, 25, 5000)]
    [[1, 10, 100, 1000], [25, 50, 500, 1000], [5000, 10000]]
    """
    return list(_denominations(rules.min_bet, rules.max_bet))


@lru_cache(maxsize=256)
def _denominations(least: int, most: int) -> tuple[int, ...]:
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
