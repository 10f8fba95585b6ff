"""The floor: an ordinary discord.py bot with no game and no storage. Run as a script.

It shares Holecard's intents and, like it, keeps no message cache, which discord.py would search
on every edit. Nothing else is tuned. Its messages are as long as Holecard's.
"""

import os
from functools import partial

import discord
from discord import app_commands, ui
from discord.gateway import DiscordWebSocket
from yarl import URL

CARD = "<:Th_2:1400000000000000000>"
BOARD = f"{CARD * 4}\n{CARD * 5}"
HAND = "### You lose 2\n**You** · 15 · bet 2\nWallet: **1,000** chips"
BOX = f"`1` **Player1000** 1 · {CARD * 2} 15\n"
TABLE = f"### **Player1000** to play\n{BOX * 6}until <t:1800000000:T>"


class Buttons(ui.View):
    def __init__(self, text, is_one_hand=False):
        super().__init__(timeout=None)
        self.text, self.is_one_hand = text, is_one_hand
        for label in ("Hit", "Stand", "Double", "Surrender", "Hint"):
            button = ui.Button(label=label, custom_id=label.ljust(32, "0"))
            button.callback = partial(self.pressed, label)
            self.add_item(button)

    def embed(self):
        embed = discord.Embed(description=self.text, colour=0x5865F2)
        return embed.set_author(name="Player1000 · Blackjack")

    async def pressed(self, label, interaction):
        if label == "Stand" and self.is_one_hand:
            self.stop()  # or finished hands would pile up, and slow the floor down
        await interaction.response.edit_message(content=BOARD, embed=self.embed(), view=self)


class Floor(discord.AutoShardedClient):
    def __init__(self):
        intents = discord.Intents(guilds=True, guild_messages=True)
        super().__init__(intents=intents, max_messages=None)
        self.tree = app_commands.CommandTree(self)

        @self.tree.command(description="Show a hand.")
        async def blackjack(interaction, bet: str):
            await self.show(interaction, Buttons(HAND, is_one_hand=True))

        @self.tree.command(description="Show a table.")
        async def table(interaction):
            await self.show(interaction, Buttons(TABLE))

    async def show(self, interaction, view):
        await interaction.response.send_message(BOARD, embed=view.embed(), view=view)

    async def setup_hook(self):
        self.add_view(Buttons(HAND))  # or a press that overtakes Discord's receipt would be lost
        await self.tree.sync()


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["HOLECARD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = URL(os.environ["HOLECARD_GATEWAY_URL"])
    Floor().run(os.environ["DISCORD_TOKEN"])
