"""What Discord holds for the application: its connections, commands and card emojis."""

from bot.chat import emojis
from bot.chat.commands import out_of_step
from bot.client import Holecard
from bot.doctor.findings import Finding, Level
from bot.runtime.shards import Shards
from bot.views import words

SERVERS_PER_SHARD = 2500


async def gateway(bot: Holecard, shards: Shards | None) -> list[Finding]:
    assert bot.application
    advised, _, logins = await bot.http.get_bot_gateway()
    servers, left = bot.application.approximate_guild_count, logins["remaining"]
    if shards and servers > shards.total * SERVERS_PER_SHARD:
        text = f"{servers:,} servers need more shards. Set HOLECARD_SHARD_COUNT to {advised}."
        return [Finding(Level.FAILURE, "Gateway", text)]
    if left < (len(shards.ids) if shards else advised):
        minutes = words.count(logins["reset_after"] // 60_000 + 1, "minute")
        text = (
            "Today's connections are used up, and a start now could get the token reset. "
            f"Stop whatever keeps restarting the bot, and wait {minutes}."
        )
        return [Finding(Level.FAILURE, "Gateway", text)]
    return [Finding(Level.OK, "Gateway", f"{left:,} of today's connections are left.")]


async def commands(bot: Holecard) -> list[Finding]:
    ours = {command.name for command in bot.tree.get_commands()}
    odd = await out_of_step(bot.tree)
    if not odd:
        return [Finding(Level.OK, "Commands", f"Discord has all {len(ours)}, up to date.")]
    if ours <= set(odd):
        fault = "Discord does not have this version's commands yet."
    else:
        fault = f"Discord's list differs in {words.listed([f'/{name}' for name in odd])}."
    text = f"{fault} Start or restart the bot to sync them; if this stays, its log says why."
    return [Finding(Level.WARNING, "Commands", text)]


async def cards(bot: Holecard) -> list[Finding]:
    total, missing = len(emojis.NAMES), emojis.missing(await emojis.uploaded(bot))
    if not missing:
        return [Finding(Level.OK, "Cards", f"All {total} emojis are uploaded.")]
    text = (
        f"{total - len(missing)} of {total} emojis are uploaded, so some hands show as text. "
        "Leave the bot running: it uploads the rest, which can take over an hour."
    )
    return [Finding(Level.WARNING, "Cards", text)]
