"""A tiny bot that the loopback Discord is tested against. Run as a script, it is the process."""

import io
import os

import discord
from discord import app_commands, ui
from discord.gateway import DiscordWebSocket
from yarl import URL


def controls(count):
    view = ui.View()
    view.add_item(ui.Button(label="Add", custom_id=f"add:{count}"))
    view.add_item(ui.Button(label="Type", custom_id="type"))
    view.add_item(ui.Button(label="Never", custom_id="never", disabled=True))
    options = [discord.SelectOption(label="Ten", value="10")]
    view.add_item(ui.Select(custom_id="pick", options=options))
    view.stop()
    return {"embed": discord.Embed(title=f"Count {count}"), "view": view}


class Typed(ui.Modal, title="Count"):
    count = ui.Label(text="Count", component=ui.TextInput())

    async def on_submit(self, interaction):
        await interaction.response.defer()
        await interaction.edit_original_response(**controls(self.count.component.value))


class Counter(discord.AutoShardedClient):
    def __init__(self, guild_messages=False, **options):
        intents = discord.Intents(guilds=True, guild_messages=guild_messages)
        super().__init__(intents=intents, **options)
        self.tree, self.seen = app_commands.CommandTree(self), []
        group = app_commands.Group(name="file", description="Files.")
        self.tree.add_command(group)

        @self.tree.command(description="Start counting.")
        async def count(interaction, start: app_commands.Range[int, 0, 99] = 0):
            await interaction.response.send_message(**controls(start))

        @count.autocomplete("start")
        async def doubled(interaction, typed):
            return [app_commands.Choice(name="twice", value=2 * int(typed))]

        @group.command(description="Shout a file back.")
        async def shout(interaction, file: discord.Attachment, at: discord.Member):
            loud = discord.File(io.BytesIO((await file.read()).upper()), "loud.txt")
            await interaction.response.send_message(at.display_name, file=loud)

        @self.tree.command(description="Leave the answer to the test.")
        async def ask(interaction):
            pass

    async def setup_hook(self):
        await self.tree.sync()

    async def on_interaction(self, interaction):
        self.seen.append(interaction)
        match interaction.data.get("custom_id", "").split(":"):
            case ["add", count]:
                await interaction.response.edit_message(**controls(int(count) + 1))
            case ["pick"]:
                await interaction.response.edit_message(**controls(interaction.data["values"][0]))
            case ["type"]:
                await interaction.response.send_modal(Typed())


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["HOLECARD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = URL(os.environ["HOLECARD_GATEWAY_URL"])
    Counter(
        shard_count=int(os.environ["HOLECARD_SHARD_COUNT"]),
        shard_ids=[int(os.environ["HOLECARD_SHARD_IDS"])],
    ).run(os.environ["DISCORD_TOKEN"])
