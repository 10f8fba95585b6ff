"""Which roles may be prizes. The same guards hold when one is put up and when it is given."""

import discord

from bot.casino import Casino
from bot.chat.visit import roles_of
from bot.engine import Message, Refusal

MODERATING = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    view_audit_log=True,
    view_guild_insights=True,
)


def check_prize_role(
    interaction: discord.Interaction, casino: Casino, role: discord.Role
) -> Message | None:
    """Refuse a role that this user may not put up. Returns a warning if it cannot be given yet."""
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    if guild is None:
        raise Refusal("I am not a member of this server, so I cannot give roles. Invite me first.")
    return check(guild, casino, role.id, interaction.user)


def check(
    guild: discord.Guild, casino: Casino, id: int, giver: discord.User | discord.Member | None
) -> Message | None:
    role = guild.get_role(id)
    if role is None:
        raise Refusal("That role has been deleted. Pick another.")
    if role.is_default():
        raise Refusal("Everyone has that role already. Pick another.")
    if role.managed:
        raise Refusal("<@&{role}> is managed by Discord or an app. Pick another role.", role=id)
    if id == casino.staff_role:
        raise Refusal("<@&{role}> is the staff role, so it is no prize. Pick another.", role=id)
    _check_harmless(role)
    if giver and giver.id != guild.owner_id and not _outranks(giver, role):
        raise Refusal(
            "Nobody can hand out a role at or above their own highest. "
            "Pick one lower than <@&{role}>.",
            role=id,
        )
    if not guild.me.guild_permissions.manage_roles:
        return Message(
            "I cannot give <@&{role}> until I have **Manage Roles** and a role above it, in "
            "Server Settings → Roles. Prizes in {currency} are paid regardless.",
            role=id,
        )
    if not can_move(role):
        raise Refusal(
            "<@&{role}> is not below my highest role. Drag mine above it in "
            "Server Settings → Roles.",
            role=id,
        )
    return None


def can_move(role: discord.Role) -> bool:
    """Asked first, since Discord bans a bot that is refused too often."""
    return role.guild.me.guild_permissions.manage_roles and role.is_assignable()


def names_in(guild: discord.Guild | None) -> dict[int, str]:
    return {role.id: role.name for role in guild.roles} if guild else {}


def _outranks(giver: discord.User | discord.Member, role: discord.Role) -> bool:
    return any(own and own > role for own in map(role.guild.get_role, roles_of(giver)))


def _check_harmless(role: discord.Role) -> None:
    # A new role starts with what everyone may do, which gives its holder nothing more.
    if (role.permissions & ~role.guild.default_role.permissions & MODERATING).value:
        raise Refusal(
            "<@&{role}> has moderating powers, so it is no prize. Pick a role without any.",
            role=role.id,
        )
    for channel in role.guild.channels:
        allowed, _ = channel.overwrites_for(role).pair()
        if (allowed & MODERATING).value:
            raise Refusal(
                "<@&{role}> has moderating powers in <#{channel}>, so it is no prize. "
                "Pick a role without any.",
                role=role.id,
                channel=channel.id,
            )
