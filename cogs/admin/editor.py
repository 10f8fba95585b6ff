"""Changes settings for an owner, with the checks that need Discord or the database."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from bot.casino import Casino
from bot.casino.declaring import SETTINGS
from bot.casino.kinds import Mention
from bot.casino.log import Action, ActionCode, Actor
from bot.chat.roles import awards
from bot.chat.screen import Screen
from bot.chat.visit import Visit
from bot.chat.wording import reader
from bot.client import Holecard
from bot.engine import Message, Refusal
from bot.engine.message import READER
from cogs.admin import jobs
from cogs.admin.channels import SERVER, ChannelRef
from cogs.admin.hooks import Page
from cogs.admin.pages import RULES
from cogs.admin.views import answers, panel
from cogs.leaderboard.cog import Leaderboard

Values = dict[str, Any]
"""New values, by their settings' keys."""

_LISTS = {"channels": ActionCode.ALLOW_CHANNELS, "roles": ActionCode.ALLOW_ROLES}


class Change(NamedTuple):
    old: Casino
    new: Casino
    warning: Message | None = None

    @property
    def lines(self) -> list[Message]:
        return answers.changes(self.old, self.new) + ([self.warning] if self.warning else [])


class Editor(NamedTuple):
    """One owner's use of a command or of the panel."""

    bot: Holecard
    visit: Visit
    actor: Actor

    async def set(self, values: Values) -> Change:
        """Change these settings of the whole server, and no others."""
        match list(values.items()):
            case []:
                return Change(self.visit.casino, self.visit.casino)
            case [("timezone", zone)]:
                old, new = await self.bot.casinos.set_zone(self.actor, zone)
                return Change(old, new, answers.long_day(new, self.visit.now))
            case [(key, role)] if key.startswith("leader_roles."):
                return await self._set_leader_role(key.partition(".")[2], role)
        if role := values.get("staff_role"):
            await self._check_staff_role(role)
        posted_in = [key for key in values if SETTINGS[key].kind == Mention(is_channel=True)]
        if channel := next(filter(None, map(values.get, posted_in)), 0):
            self._check_reachable(channel)
        old, new, _ = await self.edit(lambda old: old.with_values(values))
        READER.set(reader(self.visit.scope.language, new))  # so the answer has the new currency
        return Change(old, new, answers.cannot_post(self.bot.channels.missing_in(channel)))

    async def edit(self, edit: Callable[[Casino], Casino]) -> Change:
        """Store a change, and have the open tables follow it."""
        change = Change(*await self.bot.casinos.change(self.actor, edit))
        await self.bot.pit.follow_rules(self.visit.guild)
        return change

    async def edit_list(self, key: str, add: int | None, remove: int | None, clear: bool) -> Change:
        """Change a list of channels or roles."""
        if key == "roles" and add == self.visit.guild:  # @everyone has the server's id
            add, clear = None, True

        def edit(old: Casino) -> Casino:
            ids = set() if clear else set(old.value(key))
            return old.with_values({key: sorted((ids | {add}) - {remove, None})})

        code = _LISTS.get(key)
        what = Action.of(code, cleared=clear, added=add, removed=remove) if code else None
        return Change(*await self.bot.casinos.change(self.actor, edit, what))

    async def show(
        self, page: Page, where: ChannelRef = SERVER, change: Change | None = None
    ) -> Screen:
        """Draw a page, with any change and, where it is in question, the house edge."""
        if page.draw:
            return await page.draw(self.bot, self.visit)
        old, new, _ = change or Change(self.visit.casino, self.visit.casino)
        news = change.lines if change else []
        if page is RULES or old.book_in(where.id) != new.book_in(where.id):
            news += answers.house_edge(*await self.edges((old, new), where.id, where.parent_id))
        return panel.settings_page(new, page, where, news)

    async def edges(self, casinos: Sequence[Casino], channel: int, parent: int) -> list[float]:
        """Work out a channel's house edge under each of some settings."""
        books = [casino.rules_in(channel, parent) for casino in casinos]
        return [await self.bot.worker.run(jobs.house_edge, rules) for rules in books]

    async def _set_leader_role(self, board: str, id: int) -> Change:
        bot, visit = self.bot, self.visit
        server = bot.get_guild(visit.guild)
        role = server.get_role(id) if server else None
        if id and not server:
            raise Refusal(answers.not_a_member(bot.channels.invite()))
        if id and not role:
            raise Refusal("That role has been deleted. Pick another.")
        leaders = bot.feature(Leaderboard).leader_roles
        warning = await leaders.choose(visit.reply.interaction, self.actor, board, role)
        return Change(visit.casino, await bot.casinos.get(visit.guild), warning)

    async def _check_staff_role(self, role: int) -> None:
        if role == self.visit.guild:  # the id of @everyone
            raise Refusal("That would make everyone staff. Pick another role.")
        prizes = await awards.in_server(self.bot.db, self.visit.guild)
        if any(prize.role == role for prize in prizes):
            raise Refusal(
                "<@&{role}> is a prize, so winners would be staff. Pick another.",
                role=role,
            )

    def _check_reachable(self, channel: int) -> None:
        if not self.bot.get_guild(self.visit.guild):
            raise Refusal(answers.not_a_member(self.bot.channels.invite()))
        if not self.bot.get_channel(channel):
            raise Refusal(
                "I cannot see <#{channel}>. Give me **View Channel** there, or mention me in "
                "the thread.",
                channel=channel,
            )
