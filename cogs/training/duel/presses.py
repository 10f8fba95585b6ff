"""Opening and answering the drill. A button carries its position, so nothing is held."""

from contextlib import suppress

from bot.casino.players import NOBODY
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.db import Conflict
from bot.engine import CHIP, Move, Refusal
from cogs.coach.hooks import check_may_advise
from cogs.duel.store import is_playing
from cogs.training.duel import jobs, views
from cogs.training.duel.drill import Practice, Verdict
from cogs.training.duel.positions import decode
from cogs.training.views import out_of_date


class DuelDrill:
    def __init__(self, bot: Holecard) -> None:
        self._bot = bot

    async def open(self, visit: Visit) -> None:
        await self._admit(visit)
        await visit.reply.send(await self._screen(visit, await self._load(visit)))

    async def answered(self, reply: Reply, turn: str, code: str, answer: str) -> None:
        visit = await self._bot.look(reply.interaction)
        await self._admit(visit)
        practice, verdict = await self._load(visit), None
        if practice.turn == int(turn):
            verdict = await self._mark(code, answer)
            if visit.player.id == NOBODY:  # the first answer needs a player to be kept under
                visit = await self._bot.visit(reply.interaction)
            reply.check_alive()
            steps = practice.keeping(verdict, answer, visit.casino, visit.player.id, visit.now)
            with suppress(Conflict):  # another press got there first
                await self._bot.db.write(*steps)
            practice = await self._load(visit)
        last = practice.trainee
        if (practice.turn, last.last_question) != (int(turn) + 1, code):
            await reply.update(out_of_date(await self._screen(visit, practice)))
            return
        if verdict is None or last.last_answer != answer:  # the first tap's verdict stands
            verdict = await self._mark(code, last.last_answer)
        await reply.update(await self._screen(visit, practice, verdict))

    async def _admit(self, visit: Visit) -> None:
        await check_may_advise(self._bot, visit.user, visit.now)
        if await is_playing(self._bot.db, visit.user):
            raise Refusal("That would give away answers. Finish your `/duel` first.")

    async def _load(self, visit: Visit) -> Practice:
        return await Practice.load(self._bot.db, visit.player)

    async def _mark(self, code: str, answer: str) -> Verdict:
        position = decode(code)
        made = int(answer) * CHIP if answer.isdecimal() else Move(answer)
        return Verdict(position, made, await self._bot.worker.run(jobs.chances, position))

    async def _screen(
        self, visit: Visit, practice: Practice, verdict: Verdict | None = None
    ) -> Screen:
        """Draw the next question. The turn seeds it, so a double tap brings on the same one."""
        if mistake := practice.mistake():
            position = decode(mistake)
        else:
            position = await self._bot.worker.run(jobs.position, f"{visit.user}:{practice.turn}")
        return views.question(
            position, practice.turn, bool(mistake), self._bot.messages.faces, verdict
        )
