"""`/casino`: what those with Manage Server can do."""

from discord import app_commands
from discord.ext import commands

from bot.client import Holecard
from cogs.admin.calendar import Calendar
from cogs.admin.channel_table import ChannelTable
from cogs.admin.check import Check
from cogs.admin.economy import Economy
from cogs.admin.game import Game
from cogs.admin.house import House
from cogs.admin.moving_in import MovingIn
from cogs.admin.panel import Panel
from cogs.admin.staffing import Staffing


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class Admin(
    Panel,
    Game,
    ChannelTable,
    House,
    Staffing,
    Economy,
    Calendar,
    MovingIn,
    Check,
    commands.GroupCog,
    group_name="casino",
    group_description="Run this server's casino.",
):
    pass


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Admin(bot))
