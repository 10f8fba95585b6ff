"""The bot: its parts, and the order in which they start and stop."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial, wraps
from importlib import import_module
from typing import Any, TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino import players, tallies
from bot.casino.casinos import Casinos
from bot.casino.players import Player
from bot.chat.channels import Channels
from bot.chat.commands import keep_in_sync
from bot.chat.feature import Feature, Job
from bot.chat.members import Members, Pruner
from bot.chat.reply import reply_to
from bot.chat.roles.giving import PrizeRoles
from bot.chat.router import Router
from bot.chat.sending import POLL_SECONDS, Outbox, Poster
from bot.chat.shortcuts import trim_events
from bot.chat.table import emojis
from bot.chat.table.messages import Messages
from bot.chat.visit import Visit
from bot.db import Database, Unavailable
from bot.engine import CHIP, Refusal
from bot.runtime.background import Background
from bot.runtime.scheduler import Scheduler
from bot.runtime.shards import Shards
from bot.runtime.worker import Worker
from bot.tables import Pit

log = logging.getLogger(__name__)

SERVERS_ONLY = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
UNHEARD = ("socket_event_type", "app_command_completion")
TYPED = (discord.InteractionType.application_command, discord.InteractionType.autocomplete)
"""These reach the router as a command tree."""
FINISH_SECONDS = 5
TIDY_SECONDS = 3600
SWEEP_SECONDS = 600
PULSE_SECONDS = 60

T = TypeVar("T")
Person = discord.User | discord.Member


def _now() -> float:
    return discord.utils.utcnow().timestamp()  # a simulated Discord can move this clock


class Holecard(commands.AutoShardedBot):
    """The Discord client, with the parts that every feature shares."""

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
        self.router = cast(Router, self.tree)
        self.background = Background()
        self.scheduler = Scheduler(now, outages=(Unavailable,))
        self.worker = worker or Worker()
        self.casinos = Casinos(db)
        self.members = Members(self, db, now)
        self._pruner = Pruner(self.casinos, now)
        self.channels = Channels(self, now)
        self.messages = Messages(self.channels)
        self.pit = Pit(db, self.casinos, self.messages, now)
        self.pit.check_members = self.members.recheck
        self.outbox = Outbox(self, db, self.casinos, self.served, now)
        self.poster = Poster(self, db, self.channels)
        self.prize_roles = PrizeRoles(self, db, self.casinos, self.outbox, now)
        trim_events(self, self.messages.chat)

    @property
    def invite(self) -> str:
        return self.channels.invite()

    async def visit(self, interaction: discord.Interaction) -> Visit:
        """Look up the casino and the player behind an interaction. A newcomer gets a wallet."""
        return await self._visit(interaction, self.player)

    async def look(self, interaction: discord.Interaction) -> Visit:
        """Look up the casino and the player, and make no wallet. A newcomer's id is `NOBODY`."""
        return await self._visit(interaction, self.look_up)

    async def _visit(
        self, interaction: discord.Interaction, find: Callable[[int, Person], Awaitable[Player]]
    ) -> Visit:
        reply = reply_to(interaction)
        scope = reply.scope
        command = cast(Any, interaction.command) if scope.is_dm else None
        if command and (command.root_parent or command).guild_only:
            scope.check_in_server()  # Discord's list of commands may be out of date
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
        """Someone's player, without making them a wallet."""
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

    async def load_features(self) -> None:
        """Add the cogs of each feature that `cogs/__init__.py` lists."""
        for module in import_module("cogs").modules("cog"):
            await module.setup(self)

    def features(self, kind: type[T]) -> list[T]:
        """The cogs of some kind. This is how one feature lets later ones add to its screens."""
        return [cog for cog in self.cogs.values() if isinstance(cog, kind)]

    def feature(self, kind: type[T]) -> T:
        """The one cog of some kind. This is how a feature reaches an earlier one's parts."""
        [cog] = self.features(kind)
        return cog

    def schedule(self, job: Job) -> None:
        """Run a job again and again, until the bot stops."""

        @wraps(job.run)
        async def run(now: float) -> None:
            if self.is_ready() or not job.needs_servers:
                await job.run(now)

        if self.served.lead or not job.lead_only:
            self.scheduler.every(job.seconds, run)

    async def setup_hook(self) -> None:
        await self.load_features()
        if self.served.lead:
            await keep_in_sync(self.tree, self.db, self.background)
        resumed = await self.pit.resume(self.served)
        log.info("Resumed %d table(s)", len(resumed))
        ours = [session for session in resumed if self.served.serve(session.key.guild)]
        self.background.start(self.messages.redraw_all(ours))
        self.background.start(
            emojis.fetch(self, self.worker, self.served.lead, self.messages.faces)
        )
        if self.served.lead:
            self.background.start(emojis.delete_old(self, self.db, self.now))
        for feature in self.features(Feature):
            await feature.on_start()
        self.schedule(Job(PULSE_SECONDS, self.worker.warm_up))
        self.schedule(Job(PULSE_SECONDS, self.pit.follow_players))
        self.schedule(Job(TIDY_SECONDS, partial(tallies.prune, self.db), lead_only=True))
        self.schedule(Job(SWEEP_SECONDS, self.prize_roles.sweep, needs_servers=True))
        self.schedule(Job(POLL_SECONDS, self.outbox.poll))
        self.scheduler.start()

    async def on_ready(self) -> None:
        self.outbox.wake()

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Pass on an event, unless it is one of the frequent ones that nothing listens to."""
        is_command = event == "interaction" and args[0].type in TYPED
        if not (is_command or event in UNHEARD):
            super().dispatch(event, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.router.on_press(interaction)

    async def close(self) -> None:
        """Finish what is in hand and stop. Open hands stay on disk as they are."""
        await self.router.admission.close(FINISH_SECONDS)
        await self.scheduler.stop()
        await self.pit.stop()
        await self.outbox.stop(FINISH_SECONDS)
        await self.channels.background.stop()
        await self.background.stop()
        self.worker.stop()
        await super().close()
