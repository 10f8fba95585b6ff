"""The daily challenge. All of it is answered by token, so the bot need not be in the server."""

import discord
from discord import app_commands

from bot.chat import failures
from bot.chat.examiner import Examiner
from bot.chat.reply import Reply
from bot.chat.router import Handler
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import Move
from bot.store import challenges
from bot.store.challenges import Attempt
from bot.views import challenge as view
from bot.views.screen import Screen
from cogs.base import Feature


class Challenge(Feature):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self._examiner = Examiner(bot.db, bot.worker)

    def routes(self) -> dict[str, Handler]:
        return {view.ANSWER_ROUTE: self.answered, view.SHARE_ROUTE: self.share}

    @app_commands.command(description="Ten hard decisions, the same for everyone here today.")
    async def challenge(self, interaction: discord.Interaction) -> None:
        visit = await self._admit(interaction)
        attempt = await self._examiner.under_way(visit.casino, visit.player, visit.now)
        if attempt is None:
            player = await self.bot.player(visit.guild, interaction.user)
            attempt = await self._examiner.begin(visit.casino, player, visit.now)
        await visit.reply.send(await self._screen(visit, attempt))

    async def answered(self, reply: Reply, day: str, place: str, move: str) -> None:
        visit = await self._admit(reply.interaction)
        attempt = await self._examiner.attempt(visit.player.id, int(day))
        reply.check_alive()
        attempt = await self._examiner.answer(
            visit.casino, attempt, int(place), Move(move), visit.now
        )
        await reply.update(await self._screen(visit, attempt))

    async def share(self, reply: Reply, day: str) -> None:
        visit = await self._admit(reply.interaction)
        attempt = await self._examiner.attempt(visit.player.id, int(day))
        paper, streak = await self._examiner.paper(attempt), await self._examiner.streak(attempt)
        reply.check_alive()
        await challenges.share(self.bot.db, attempt)
        try:
            with visit.aloud():
                text = view.shared(visit.player.name, paper, attempt, streak)
                sent = await reply.send(Screen(text=text), public=True)
        except failures.FAILURES as error:
            if failures.code(error):  # Discord said no, so another try cannot post it twice
                await challenges.unshare(self.bot.db, attempt)
            raise
        if sent.is_private:  # nobody else saw it, so it may yet be shared elsewhere
            await challenges.unshare(self.bot.db, attempt)

    async def _admit(self, interaction: discord.Interaction) -> Visit:
        visit = await self.bot.look(interaction)
        visit.check_may_play()
        return visit

    async def _screen(self, visit: Visit, attempt: Attempt) -> Screen:
        paper, faces = await self._examiner.paper(attempt), self.bot.messages.faces
        if attempt.score is None:
            return view.question(paper, attempt, faces)
        result = await self._examiner.result(paper, attempt)
        return view.result(visit.casino, result, faces, visit.now)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Challenge(bot))
