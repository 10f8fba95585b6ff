"""The Review button, and the rating's line in `/stats`."""

from bot.casino.players import Player
from bot.chat.feature import Feature, Handler, Job
from bot.chat.reply import Reply
from bot.client import Holecard
from bot.engine import Refusal, Text
from cogs.duel.review import jobs, store, views
from cogs.duel.review.judge import Judge, ReadStory
from cogs.records.hooks import RecordSource

JUDGE_SECONDS = 20


class Reviews(Feature, RecordSource):
    def __init__(self, bot: Holecard, read_story: ReadStory) -> None:
        super().__init__(bot)
        self.judge = Judge(bot, read_story)

    def routes(self) -> dict[str, Handler]:
        return {views.ROUTE: self.pressed}

    def jobs(self) -> list[Job]:
        return [Job(JUDGE_SECONDS, self.judge.catch_up)]

    async def pressed(self, reply: Reply, duel: str) -> None:
        db, player = self.bot.db, (await self.bot.look(reply.interaction)).player
        await self.judge.judge(int(duel))
        review = await store.review(db, player.id, int(duel))
        if not review:
            raise Refusal("Only a duel's players can review it, once it is over. Try `/duel`.")
        marked = [mistake.point for mistake in review.mistakes[: views.MISTAKES_SHOWN]]
        graph = await self.bot.worker.run(jobs.picture, review.line, marked, *views.graph_words())
        await reply.send(views.review(review, await store.rating(db, player.id), graph))

    async def stats_lines(self, player: Player, season: int) -> list[Text]:
        rating = await store.rating(self.bot.db, player.id)
        return [views.rating_line(rating)] if rating else []
