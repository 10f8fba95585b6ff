"""Which roles may be prizes. The same guards hold when one is put up and when it is given."""

import discord

from bot.casino import Casino
from bot.chat.visit import roles_of
from bot.engine import Message, Refusal

MODERATING = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    pin_messages=True,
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
        raise Refusal("Invite me to this server first.")
    return check(guild, casino, role.id, interaction.user)


def check(
    guild: discord.Guild, casino: Casino, id: int, giver: discord.User | discord.Member | None
) -> Message | None:
    role = guild.get_role(id)
    if role is None:
        raise Refusal("That role was deleted. Pick another.")
    if role.is_default():
        raise Refusal("Everyone has that role. Pick another.")
    if role.managed:
        raise Refusal("<@&{role}> is managed automatically. Pick another.", role=id)
    if id == casino.staff_role:
        raise Refusal("<@&{role}> is the staff role. Pick another.", role=id)
    _check_harmless(role)
    if giver and giver.id != guild.owner_id and not _outranks(giver, role):
        raise Refusal(
            "<@&{role}> is not below your highest role. Pick a lower one.",
            role=id,
        )
    manages_roles = isinstance(giver, discord.Member) and giver.guild_permissions.manage_roles
    if giver and not manages_roles and _has_hidden_channels(guild):
        raise Refusal(
            "I cannot check <@&{role}> in hidden channels. Ask someone with **Manage Roles** to"
            " offer it.",
            role=id,
        )
    if not guild.me.guild_permissions.manage_roles:
        return Message(
            "To give <@&{role}>, I need **Manage Roles** and a higher role. See Server Settings"
            " → Roles.",
            role=id,
        )
    if not can_move(role):
        raise Refusal(
            "Drag my role above <@&{role}> in Server Settings → Roles.",
            role=id,
        )
    return None


def can_give(
    guild: discord.Guild, casino: Casino, id: int, giver: discord.Member | None = None
) -> bool:
    try:
        return check(guild, casino, id, giver) is None
    except Refusal:
        return False


def can_move(role: discord.Role) -> bool:
    """Whether the bot can give or take a role. Discord bans one that is refused too often."""
    return role.guild.me.guild_permissions.manage_roles and role.is_assignable()


def names_in(guild: discord.Guild | None) -> dict[int, str]:
    return {role.id: role.name for role in guild.roles} if guild else {}


def _outranks(giver: discord.User | discord.Member, role: discord.Role) -> bool:
    return any(own and own > role for own in map(role.guild.get_role, roles_of(giver)))


def _has_hidden_channels(guild: discord.Guild) -> bool:
    """Whether the bot may not view some channel, whose overwrites Discord then hides."""
    return not all(channel.permissions_for(guild.me).view_channel for channel in guild.channels)


def _check_harmless(role: discord.Role) -> None:
    # A new role starts with what everyone may do, which gives its holder nothing more.
    if (role.permissions & ~role.guild.default_role.permissions & MODERATING).value:
        raise Refusal(
            "<@&{role}> has moderating powers. Pick another.",
            role=role.id,
        )
    for channel in role.guild.channels:
        allowed, _ = channel.overwrites_for(role).pair()
        if (allowed & MODERATING).value:
            raise Refusal(
                "<@&{role}> has moderating powers in <#{channel}>. Pick another.",
                role=role.id,
                channel=channel.id,
            )
