"""A review's jobs for the worker. Late imports keep numpy and Pillow out of the bot's process."""

from collections.abc import Sequence

from cogs.duel.review.choices import Point, Review, Story
from cogs.duel.review.rating import Effort


def judge(story: Story) -> dict[int, tuple[Review, Effort]]:
    from cogs.duel.review import verdicts

    return verdicts.judge(story)


def picture(
    line: Sequence[Point], marked: Sequence[Point], title: str, levels: Sequence[str], rounds: str
) -> bytes:
    from cogs.duel.review.graph import graph

    return graph(line, marked, title, levels, rounds)
