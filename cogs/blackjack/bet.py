"""`/bet`, and the amounts that are suggested while any bet is typed."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple, cast

import discord
from discord import app_commands

from bot.casino import players
from bot.casino.players import Player
from bot.chat.feature import SUGGEST_SECONDS, Feature, Handler
from bot.chat.reply import Reply
from bot.chat.scope import scope_of
from bot.chat.screen import CANCEL_ROUTE, Screen, Style, button, joined, route
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.db import Unavailable
from bot.engine import CHIP, SIDE_BETS, Message, Refusal
from bot.tables import Draft, Session, betting
from bot.text import words
from bot.text.amounts import Bounds, read_amount, suggestions
from cogs.blackjack.hooks import Candidate, OtherGame
from cogs.blackjack.press import bettor
from cogs.blackjack.views import receipts

ANSWER_SECONDS = 300
ROUTE = "bet"
SIDE_BET_OPTIONS = {bet.option: f"A side bet. {bet.about}" for bet in SIDE_BETS.values()}
_TABLE = 0
"""Stands for the channel's table, where a button would name another game."""


class _Typed(NamedTuple):
    """A `/bet` as it was typed."""

    amount: str
    box: int | None
    side_bets: Mapping[str, str]
    at: float
    games: dict[int, OtherGame]
    """Whose each of the tables is that it may be meant for, beside the channel's."""


def side_bets_in(interaction: discord.Interaction) -> dict[str, str]:
    given = interaction.namespace
    return {name: given[bet.option] for name, bet in SIDE_BETS.items() if bet.option in given}


async def suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Suggest amounts for a half-typed bet, within the limits and the player's chips."""
    bot, scope = cast(Holecard, interaction.client), scope_of(interaction)
    try:
        async with asyncio.timeout(SUGGEST_SECONDS):
            casino = await bot.casinos.get(scope.casino)
            player = await players.find(bot.db, scope.casino, interaction.user.id)
            session = None
            if player and "amount" in interaction.namespace:
                session = (await _games_for(bot, player, scope.channel))[0]
                await session.look()
    except (TimeoutError, Refusal, Unavailable):
        return []
    wallet = player.balance if player else casino.starting_chips * CHIP
    rules, on_box = casino.rules_in(scope.channel, scope.parent), 0
    if session and player:
        table = session.table
        box = interaction.namespace.box or table.seat(player.id).box or 0
        on_box = table.stacks[box].amount if box in table.boxes_of(player.id) else 0
        if table.mode.has_own_purse:
            rules, wallet = table.rules, session.players[player.id].balance
    bounds = Bounds.of_bet(rules, wallet, on_box)
    for earlier in _earlier_bets(interaction):
        with suppress(Refusal):  # it has a complaint of its own
            amount = read_amount(earlier, bounds, casino.chip_name)
            bounds = bounds._replace(spoken_for=bounds.spoken_for + amount)
    found = suggestions(typed, bounds, casino.chip_name)
    return [app_commands.Choice(name=str(label), value=value) for value, label in found.items()]


def _earlier_bets(interaction: discord.Interaction) -> list[str]:
    """What a half-typed `/blackjack` puts on the boxes before the one being typed."""
    options = cast(dict[str, Any], interaction.data)["options"]
    [typing] = [option["name"] for option in options if option.get("focused")]
    earlier = {"bet2": ("bet",), "bet3": ("bet", "bet2")}.get(typing, ())
    return [interaction.namespace[name] for name in earlier if name in interaction.namespace]


class Bet(Feature):
    """The `/bet` command. If it could be for several games, it stakes nothing until told."""

    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self._unanswered: dict[int, _Typed] = {}
        """By the id of the command. A restart loses them, with nothing staked."""

    def routes(self) -> dict[str, Handler]:
        return {ROUTE: self.chose_game}

    @app_commands.command(description="Bet at this channel's table, with friends.")
    @app_commands.describe(
        amount="Such as 250, half or 1.5k", box="Which of the six boxes", **SIDE_BET_OPTIONS
    )
    @app_commands.autocomplete(amount=suggest)
    @app_commands.guild_only()
    async def bet(
        self,
        interaction: discord.Interaction,
        amount: str,
        box: app_commands.Range[int, 1, 6] | None = None,
        pairs: str | None = None,
        poker: str | None = None,
    ) -> None:
        visit = await bettor(self.bot, interaction)
        visit.check_may_play()
        side_bets = side_bets_in(interaction)
        session, in_doubt, games = await _games_for(
            self.bot, visit.player, visit.channel, has_table_options=bool(box or side_bets)
        )
        typed = _Typed(amount, box, side_bets, visit.now, games)
        if in_doubt:
            oldest = visit.now - ANSWER_SECONDS
            still_open = {id: each for id, each in self._unanswered.items() if each.at > oldest}
            self._unanswered = still_open | {visit.cause: typed}
            await visit.reply.send(_which_game(visit.cause, typed, in_doubt))
            return
        receipt, was_open = await _place(visit, session, typed)
        message, is_crowd = self.bot.messages.of(session), session.table.mode.is_crowd
        # A closed table's message is not one to go back to.
        aside = receipt if was_open else None
        await message.post_unless_in_view(visit.reply, aside, is_given=not is_crowd)
        if is_crowd:
            await message.answer_aside(visit.reply)

    async def chose_game(self, reply: Reply, question: str, table: str) -> None:
        typed = self._unanswered.pop(int(question), None)  # so that a second tap finds nothing
        if not typed or typed.at <= self.bot.now() - ANSWER_SECONDS:
            raise Refusal("That question has expired. Use `/bet` again.")
        try:
            visit = await self.bot.look(reply.interaction)
            visit.check_may_play()
            if int(table) == _TABLE:
                session = self.bot.pit.shared(visit.guild, visit.channel)
            else:
                session = self.bot.pit.game(visit.guild, int(table), visit.channel)
            receipt, was_open = await _place(visit, session, typed)
        except (Refusal, Unavailable):
            self._unanswered[int(question)] = typed  # the other game may still take it
            raise
        message, is_crowd = self.bot.messages.of(session), session.table.mode.is_crowd
        await reply.update(message.receipt(visit.player.id) if is_crowd else Screen(text=receipt))
        await message.post_unless_in_view(reply, receipt if was_open else None, is_given=False)


async def _games_for(
    bot: Holecard, player: Player, channel: int, *, has_table_options: bool = False
) -> tuple[Session, list[Candidate], dict[int, OtherGame]]:
    """Find a `/bet`'s likeliest table, the games to ask about if in doubt, and whose they are."""
    shared, candidates, games = bot.pit.shared(player.guild, channel), [], {}
    for game in bot.features(OtherGame):
        for candidate in await game.candidates(player, channel):
            candidates.append(candidate)
            games[candidate.session.key.id] = game
    under_way = [each for each in candidates if each.takes_bet]
    if not under_way:
        return shared, candidates, games
    table = await shared.look()
    is_at_table = player.id in table.stakes or player.id in table.bettors
    is_plain = len(under_way) == 1 and not (is_at_table or has_table_options)
    return under_way[0].session, [] if is_plain else under_way, games


def _which_game(question: int, typed: _Typed, candidates: list[Candidate]) -> Screen:
    at_table = button(Message("Table"), route(ROUTE, question, _TABLE))
    amount = words.plain(typed.amount[:40])
    if not (live := [each for each in candidates if each.takes_bet or each.starts]):
        ended = typed.games[candidates[0].session.key.id].ask_when_over(amount)
        return Screen(text=ended, rows=[[at_table, button(Message("Cancel"), CANCEL_ROUTE)]])
    lines = [Message("Which game is **{amount}** for? The table uses your wallet.", amount=amount)]
    lines += [each.starts for each in live if each.starts]
    choices = [
        button(each.name, route(ROUTE, question, each.session.key.id), Style.BLUE) for each in live
    ]
    return Screen(text=joined(lines), rows=[[*choices, at_table]])


async def _place(visit: Visit, session: Session, typed: _Typed) -> tuple[Message, bool]:
    """Place the bet. Returns a receipt for a table of boxes, and whether it was open already."""
    player = visit.player.id

    def bet(draft: Draft) -> tuple[Message, bool]:
        table, was_open = draft.table, draft.table.is_open
        if game := typed.games.get(session.key.id):
            game.check_bet(draft, player)
        box = betting.add(draft, player, typed.amount, typed.box, typed.side_bets)
        chips = words.chips(draft.casino, table.stacks[box].amount)
        return receipts.of_bet(chips, box, is_held=bool(table.in_play)), was_open

    return await visit.change(session, bet)
