"""Who may run a server's casino."""

from enum import IntEnum

import discord

from bot.casino import Casino
from bot.chat.scope import scope_of
from bot.chat.visit import roles_of
from bot.engine import Refusal
from bot.store import Database, holdings


class Rank(IntEnum):
    MEMBER = 0
    STAFF = 1
    OWNER = 2


def rank_of(interaction: discord.Interaction, casino: Casino) -> Rank:
    if scope_of(interaction).is_dm:  # managing some server gives no say over the DMs' casino
        return Rank.MEMBER
    if interaction.permissions.manage_guild:
        return Rank.OWNER
    return Rank.STAFF if casino.staff_role in roles_of(interaction.user) else Rank.MEMBER


def rank_in_server(member: discord.Member, casino: Casino) -> Rank:
    """For when there is no interaction to go by."""
    if member.guild_permissions.manage_guild:
        return Rank.OWNER
    return Rank.STAFF if casino.staff_role in roles_of(member) else Rank.MEMBER


async def check_staff_role(db: Database, guild: int, role: int) -> None:
    if role == guild:  # the id of @everyone
        raise Refusal("That would let everyone grant {currency}. Pick a role that only staff have.")
    if any(holding.role == role for holding in await holdings.in_server(db, guild)):
        raise Refusal(
            "<@&{role}> has been won as a prize, so its winners would be staff. Pick another.",
            role=role,
        )
