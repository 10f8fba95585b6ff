"""The options in which bets are typed, and what is suggested for them."""

import asyncio
from contextlib import suppress
from typing import Any, cast

import discord
from discord import app_commands

from bot.casino.amounts import Bounds, read_amount, suggestions
from bot.chat.scope import scope_of
from bot.client import Holecard
from bot.engine import CHIP, SIDE_BETS, Refusal
from bot.store import contests, players
from bot.store.players import Player
from bot.tables import Session, Table
from cogs.base import SUGGEST_SECONDS

SIDE_BET_OPTIONS = {bet.option: f"A side bet. {bet.about}" for bet in SIDE_BETS.values()}


def side_bets_in(interaction: discord.Interaction) -> dict[str, str]:
    given = interaction.namespace
    return {name: given[bet.option] for name, bet in SIDE_BETS.items() if bet.option in given}


async def table_for(bot: Holecard, player: Player, channel: int) -> Session:
    """Where `/bet` goes: to the player's contest in this channel, or else to its table."""
    if contest := await contests.being_played(bot.db, player.id, channel):
        return bot.pit.contest(player.guild, contest, channel)
    return bot.pit.shared(player.guild, channel)


async def suggest(
    bot: Holecard, interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    scope = scope_of(interaction)
    try:
        async with asyncio.timeout(SUGGEST_SECONDS):
            casino = await bot.casinos.get(scope.casino)
            player = await players.find(bot.db, scope.casino, interaction.user.id)
            session = None
            if player and "amount" in interaction.namespace:
                session = await table_for(bot, player, scope.channel)
                await session.look()
    except (TimeoutError, Refusal):
        return []
    wallet = player.balance if player else casino.starting_chips * CHIP
    rules, on_box = casino.rules_in(scope.channel, scope.parent), 0
    if session and player:
        on_box = _on_box(session.table, interaction, player.id)
        if session.table.contest:
            rules, wallet = session.table.rules, session.players[player.id].balance
    bounds = Bounds.of_bet(rules, wallet, on_box)
    for earlier in _earlier_bets(interaction):
        with suppress(Refusal):  # it has a complaint of its own
            amount = read_amount(earlier, bounds, casino.chip_name)
            bounds = bounds._replace(spoken_for=bounds.spoken_for + amount)
    found = suggestions(typed, bounds, casino.chip_name)
    return [app_commands.Choice(name=str(label), value=value) for value, label in found.items()]


def _on_box(table: Table, interaction: discord.Interaction, player: int) -> int:
    """The chips that a half-typed `/bet` would be added to."""
    own = table.boxes_of(player)
    box = interaction.namespace.box or table.seat(player).box or 0
    return table.stacks[box].amount if box in own else 0


def _earlier_bets(interaction: discord.Interaction) -> list[str]:
    """What a half-typed `/blackjack` puts on the boxes before the one being typed."""
    options = cast(dict[str, Any], interaction.data)["options"]
    [typing] = [option["name"] for option in options if option.get("focused")]
    earlier = {"bet2": ("bet",), "bet3": ("bet", "bet2")}.get(typing, ())
    return [interaction.namespace[name] for name in earlier if name in interaction.namespace]
