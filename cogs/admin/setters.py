"""Storing settings, with the checks that need Discord or the database."""

from typing import Any, NamedTuple

from bot.casino import Casino
from bot.casino.acts import Act, Did
from bot.casino.edits import with_channel_values, with_values
from bot.chat.staff import check_staff_role
from bot.chat.visit import Visit
from bot.chat.wording import reader
from bot.client import Holecard
from bot.engine import Message, Refusal
from bot.engine.message import READER
from bot.store.boards import Board
from bot.store.owners import Deed
from bot.views.panel import answers
from bot.views.panel.ids import Spot
from cogs.admin.channels import check_open

_LISTS = {"channels": Did.ALLOW_CHANNELS, "roles": Did.ALLOW_ROLES}
_POSTED_IN = ("log_channel", "announcements")


class Change(NamedTuple):
    old: Casino
    new: Casino
    warning: Message | None = None

    @property
    def lines(self) -> list[Message]:
        return answers.changes(self.old, self.new) + ([self.warning] if self.warning else [])


async def set_values(bot: Holecard, visit: Visit, deed: Deed, values: dict[str, Any]) -> Change:
    """Change these settings and no others."""
    match list(values.items()):
        case []:
            return Change(visit.casino, visit.casino)
        case [("timezone", zone)]:
            return Change(*await bot.casinos.set_zone(deed, zone))
        case [(key, role)] if key.startswith("leader_roles."):
            return await _set_leader_role(bot, visit, deed, Board(key.partition(".")[2]), role)
    if role := values.get("staff_role"):
        await check_staff_role(bot.db, visit.guild, role)
    channel = next((values[key] for key in _POSTED_IN if values.get(key)), 0)
    if channel:
        _check_reachable(bot, visit.guild, channel)
    what = Act(Did.CHANGE_SETTINGS, values)
    old, new = await bot.casinos.change(deed, lambda old: with_values(old, values), what)
    READER.set(reader(visit.scope.language, new))  # the answer uses the currency's new name
    await bot.pit.follow_rules(visit.guild)
    return Change(old, new, answers.cannot_post(bot.channels.missing_in(channel)))


async def set_in_channel(
    bot: Holecard, visit: Visit, deed: Deed, values: dict[str, Any], spot: Spot
) -> Change:
    if any(values.values()):
        check_open(visit.casino, spot, spot.id)
    what = Act.of(Did.SET_CHANNEL_TABLE, channel=spot.id, cleared=None, changes=values)
    old, new = await bot.casinos.change(
        deed, lambda old: with_channel_values(old, values, spot.id, spot.parent_id), what
    )
    await bot.pit.follow_rules(visit.guild)
    return Change(old, new)


async def edit_list(
    bot: Holecard, deed: Deed, key: str, add: int | None, remove: int | None, clear: bool
) -> Change:
    """Change the allowed channels or roles."""
    if key == "roles" and add == deed.guild:  # @everyone has the server's id
        add, clear = None, True

    def edit(old: Casino) -> Casino:
        ids = set() if clear else set(getattr(old, key))
        return with_values(old, {key: sorted((ids | {add}) - {remove, None})})

    what = Act.of(_LISTS[key], cleared=clear, added=add, removed=remove)
    return Change(*await bot.casinos.change(deed, edit, what))


async def _set_leader_role(
    bot: Holecard, visit: Visit, deed: Deed, board: Board, id: int
) -> Change:
    server = bot.get_guild(visit.guild)
    role = server.get_role(id) if server else None
    if id and not server:
        raise Refusal("I am not a member of this server, so I cannot give roles. Invite me first.")
    if id and not role:
        raise Refusal("That role has been deleted. Pick another.")
    warning = await bot.leader_roles.choose(visit.reply.interaction, deed, board, role)
    return Change(visit.casino, await bot.casinos.get(visit.guild), warning)


def _check_reachable(bot: Holecard, guild: int, channel: int) -> None:
    if not bot.get_guild(guild):
        raise Refusal(
            "I am not a member of this server, so I cannot post. [Invite me]({invite}) first.",
            invite=bot.channels.invite(),
        )
    if not bot.get_channel(channel):
        raise Refusal(
            "I cannot see <#{channel}>. Give me **View Channel** there or, if it is a thread, "
            "mention me in it. Then try again.",
            channel=channel,
        )
