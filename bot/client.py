"""The bot: its parts, and the order in which they start and stop."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import wraps
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import emojis
from bot.chat.announcer import Announcer
from bot.chat.channels import Channels
from bot.chat.commands import keep_in_sync
from bot.chat.deleted import Pruner
from bot.chat.herald import Herald
from bot.chat.leaders import LeaderRoles
from bot.chat.log_copier import LogCopier
from bot.chat.members import RollCall
from bot.chat.prize_roles import PrizeRoles
from bot.chat.repeats import Repeats
from bot.chat.reply import reply_to
from bot.chat.router import Router
from bot.chat.seasons import Seasons
from bot.chat.shopkeeper import Shopkeeper
from bot.chat.shortcuts import trim_events
from bot.chat.table_messages import Messages
from bot.chat.visit import Visit
from bot.coach import Coach, jobs
from bot.engine import CHIP, Refusal
from bot.runtime.background import Background
from bot.runtime.scheduler import Scheduler
from bot.runtime.shards import Shards
from bot.runtime.worker import Overdue, Worker
from bot.store import Database, Unavailable, players, privacy, staff, tallies
from bot.store.casinos import Casinos
from bot.store.players import Player
from bot.tables import Pit

log = logging.getLogger(__name__)

COGS = (
    "blackjack",
    "wallet",
    "challenge",
    "leaderboard",
    "records",
    "reminders",
    "fairness",
    "privacy",
    "guide",
    "training",
    "admin",
    "tournament",
    "duel",
    "staff",
    "shop",
)
SERVERS_ONLY = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
FINISH_SECONDS = 5
TIDY_SECONDS = 3600
SWEEP_SECONDS = 600
PULSE_SECONDS = 60
AGENDA_SECONDS = 60

Person = discord.User | discord.Member


def _now() -> float:
    return discord.utils.utcnow().timestamp()  # a simulated Discord can move this clock


def _is_for_servers(command: object) -> bool:
    if not isinstance(command, app_commands.Command):
        return False
    return (command.root_parent or command).guild_only


class Holecard(commands.AutoShardedBot):
    def __init__(
        self,
        db: Database,
        shards: Shards | None = None,
        worker: Worker | None = None,
        now: Callable[[], float] = _now,
    ) -> None:
        sharding = {"shard_count": shards.total, "shard_ids": list(shards.ids)} if shards else {}
        self.now = now  # the router is built with the client, and needs it
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Router,
            # Messages come without their content. They are counted, to tell when a table is buried.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            **sharding,  # type: ignore[arg-type]
        )
        self.db, self.served = db, shards or Shards()
        self.router = self.desk = cast(Router, self.tree)
        self.background = self.chores = Background()  # `desk` and `chores` are released names
        self.scheduler = Scheduler(now, outages=(Unavailable,))
        self.worker = worker or Worker()
        self.casinos = Casinos(db)
        self.roll_call = RollCall(db, now)
        self._pruner = Pruner(self.casinos, now)
        self.coach = Coach(db, self.worker, self.served, self.background)
        self.channels = Channels(self, now)
        self.messages = Messages(self.channels, self.coach.grade_soon)
        self.pit = Pit(db, self.casinos, self.messages, now)
        self.log_copier = LogCopier(db, self.casinos, self.channels, self.served)
        self.prize_roles = PrizeRoles(self, db, self.casinos, now)
        self.leader_roles = LeaderRoles(self, db, self.casinos, self.roll_call, self.prize_roles)
        self.shopkeeper = Shopkeeper(self, db, self.served, self.prize_roles, now)
        self.seasons = Seasons(self, self.pit, self.coach, self.roll_call)
        self.announcer = Announcer(self, self.served, self.pit, self.seasons, self.roll_call)
        self.herald = Herald(self, self.pit, self.worker, self.prize_roles)
        self.messages.on_changed = self.herald.follow
        self.repeats = Repeats(self, self.served, self.pit, self.channels)
        trim_events(self, self.messages.chat)

    @property
    def invite(self) -> str:
        return self.channels.invite()

    async def visit(self, interaction: discord.Interaction) -> Visit:
        """Look up the casino and the player behind an interaction. A newcomer gets a wallet."""
        return await self._visit(interaction, self.player)

    async def look(self, interaction: discord.Interaction) -> Visit:
        """As `visit`, but it makes no wallet: a newcomer's id is `players.NOBODY`."""
        return await self._visit(interaction, self.look_up)

    async def _visit(
        self,
        interaction: discord.Interaction,
        find: Callable[[int, Person], Awaitable[Player]],
    ) -> Visit:
        reply = reply_to(interaction)
        scope = reply.scope
        if scope.is_dm and _is_for_servers(interaction.command):  # from an old registration
            scope.check_in_server()
        casino = await self.casinos.get(scope.casino)
        if server := self.get_guild(scope.casino):
            casino = await self._pruner.prune(server, casino)
        reply.check_alive()  # before a wallet is made
        player = await find(scope.casino, interaction.user)
        reply.check_alive()
        return Visit(reply, casino, player, scope.channel, self.now())

    async def player(self, guild: int, user: Person) -> Player:
        """Someone's player, with a new wallet if they had none."""
        start = await self._starting_chips(guild, user)
        return await players.enter(self.db, guild, user.id, user.display_name, start, self.now())

    async def look_up(self, guild: int, user: Person) -> Player:
        """As `player`, but it makes no wallet."""
        start = await self._starting_chips(guild, user)
        player = await players.look(self.db, guild, user.id, user.display_name, start)
        if guild and not isinstance(user, discord.Member):  # they are not in the server
            return player
        return await players.refresh(self.db, player, user.display_name)

    async def _starting_chips(self, guild: int, user: Person) -> int:
        if user.bot:
            raise Refusal("Bots do not play. Pick a person.")
        return (await self.casinos.get(guild)).starting_chips * CHIP

    async def add_cog(self, cog: commands.Cog, /, **options: Any) -> None:
        await super().add_cog(cog, **options)
        # `guild_only` leaves DMs unsaid, so the client's own `allowed_contexts` would add them.
        for command in self.tree.get_commands():
            if command.guild_only:
                command.allowed_contexts = SERVERS_ONLY

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.load_extension(f"cogs.{cog}")
        if self.served.lead:
            await keep_in_sync(self.tree, self.db, self.background)
            self.scheduler.every(TIDY_SECONDS, self._tidy)
            if len(self.served.ids) < self.served.total:
                self.scheduler.every(AGENDA_SECONDS, self._grade_for_others)
        resumed = await self.pit.resume(self.served)
        log.info("Resumed %d table(s)", len(resumed))
        ours = [session for session in resumed if self.served.serve(session.key.guild)]
        self.background.start(self.messages.redraw_all(ours))
        self.background.start(
            emojis.fetch(self, self.worker, self.served.lead, self.messages.faces)
        )
        self.scheduler.every(PULSE_SECONDS, self._wake_worker)
        self.coach.grade_soon()
        self.scheduler.every(AGENDA_SECONDS, self._resume_seasons)
        self.scheduler.every(AGENDA_SECONDS, self.announcer.run)
        self.scheduler.every(AGENDA_SECONDS, self.herald.run)
        self.scheduler.every(AGENDA_SECONDS, self.repeats.run)
        for part in (self.leader_roles, self.prize_roles, self.log_copier):
            self.every(SWEEP_SECONDS, part.sweep)
        self.every(AGENDA_SECONDS, self.shopkeeper.sweep)
        self.scheduler.start()

    def every(self, seconds: float, job: Callable[[], Awaitable[None]]) -> None:
        """Schedule a job that has to wait until Discord has said which servers there are."""

        @wraps(job)
        async def once_ready(now: float) -> None:
            if self.is_ready():
                await job()

        self.scheduler.every(seconds, once_ready)

    async def _wake_worker(self, now: float) -> None:
        """This finds a stuck worker before a player does."""
        with suppress(Overdue):  # it has been logged, and replaced
            await self.worker.run_unhurried(jobs.warm_up)

    async def _tidy(self, now: float) -> None:
        await privacy.forget_ended_breaks(self.db, now)
        await staff.prune(self.db, now)
        await tallies.prune(self.db, now)
        await privacy.finish_erasures(self.db)

    async def _resume_seasons(self, now: float) -> None:
        await self.seasons.resume(self.served)

    async def _grade_for_others(self, now: float) -> None:
        """Any process may settle a DM round, but only the lead grades them."""
        self.coach.grade_soon()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.router.on_press(interaction)

    async def close(self) -> None:
        """Finish what is in hand and stop. Open hands stay on disk as they are."""
        await self.router.admission.close(FINISH_SECONDS)
        await self.scheduler.stop()
        await self.pit.stop()
        await self.channels.background.stop()
        await self.background.stop()
        self.worker.stop()
        await super().close()
