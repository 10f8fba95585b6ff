"""What the demo says about duels, and how its simulated players play one."""

from random import Random

from bot.duel import bets_from
from bot.engine import CHIP
from bot.tables import BaseTable
from cogs.duel.mode import duel_of, is_duel, whose_turn
from cogs.duel.rules import State
from cogs.duel.strengths import MoveTurn, move_by_feel

HINTS = "Type /duel to play the house, or name a simulated player, such as Gus, who will accept."


def next_press(table: BaseTable, player: int, random: Random) -> str | None:
    """Choose a simulated player's action, if a duel is waiting for them."""
    if not (is_duel(table) and table.is_open):
        return None
    duel = duel_of(table)
    if duel.state is State.OFFERED:
        return "accept" if player != duel.host and duel.rival in (0, player) else None
    if player != whose_turn(table):
        return None
    mine, theirs = duel.stacks[player], duel.stacks[duel.other(player)]
    if table.in_play:
        return f"move:{move_by_feel(MoveTurn(mine, theirs, duel.rounds_left, table.in_play)).value}"
    return f"wager:{random.choice(bets_from(mine)) // CHIP}"
