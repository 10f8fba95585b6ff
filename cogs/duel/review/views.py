"""A duel's review, and the rating as `/stats` shows it."""

from bot.chat.screen import Screen, joined, page
from bot.chat.table.hands import rank
from bot.engine import Message, Text
from cogs.duel.review.choices import BadMove, Mistake, Review
from cogs.duel.review.rating import Rating, ranked
from cogs.duel.review.reasons import named, reason

ROUTE = "duel-review"
MISTAKES_SHOWN = 3


def review(review: Review, rating: Rating | None, graph: bytes) -> Screen:
    given_up, given = round(-100 * review.given_up), round(100 * review.given)
    luck = round(100 * review.score) - 50 - given_up - given  # so that the shown parts add up
    lines: list[Text] = [
        Message("Your chance went from 50% to {end:.0%}.", end=review.score),
        Message("Luck **{luck:+d}%**", luck=luck),
        Message("Your choices **{cost:+d}%**", cost=given_up),
        Message("Their choices **{gift:+d}%**", gift=given),
    ]
    for number, mistake in enumerate(review.mistakes[:MISTAKES_SHOWN], 1):
        lines += ["", *_mistake(number, mistake)]
    if not review.mistakes:
        lines += ["", Message("No mistakes in the bets and moves that you chose.")]
    footer = rating_line(rating) if rating else None
    return page(Message("Review"), lines, footer=footer, picture=("review.png", graph))


def graph_words() -> tuple[str, list[str], str]:
    """The graph's title, its three levels and the name of its other axis."""
    levels = [str(Message("{chance:.0%}", chance=chance)) for chance in (0.0, 0.5, 1.0)]
    return str(Message("Your chance of winning")), levels, str(Message("Round"))


def rating_line(rating: Rating) -> Message:
    if rating.is_provisional:
        return Message("Duel rating {rating} (provisional)", rating=ranked(rating.points))
    return Message("Duel rating {rating}", rating=ranked(rating.points))


def _mistake(number: int, mistake: Mistake) -> list[Text]:
    time, chance = mistake.point
    heading = Message(
        "Round {round}: {made} cost {cost:.0%}",
        round=int(time) + 1,
        made=named(mistake.made),
        cost=max(mistake.chances.values()) - chance,
    )
    return [
        f"**{number} · {heading}**",
        f"-# {joined(_facts(mistake), ' · ')}",
        reason(mistake.position, mistake.chances, mistake.made),
    ]


def _facts(mistake: Mistake) -> list[Message]:
    """Recall the position, so that the reason can be checked."""
    if isinstance(mistake, BadMove):
        mine, theirs = mistake.position.mine, mistake.position.theirs
        cards, up = mine.hands[mistake.position.hand].cards, mistake.position.up
        totals = [str(hand.total.points) for hand in theirs.hands]
        return [
            _stacks(mine.stack, theirs.stack),
            Message("bets {mine:chips} to {theirs:chips}", mine=mine.staked, theirs=theirs.staked),
            Message("{cards} against {up}", cards=" ".join(map(rank, cards)), up=rank(up)),
            Message("they have {total}", total=joined(totals, " + ")),
        ]
    facts = [_stacks(mistake.position.mine, mistake.position.theirs)]
    if bet := mistake.position.their_bet:
        facts.append(Message("they bet {bet:chips}", bet=bet))
    return facts


def _stacks(mine: int, theirs: int) -> Message:
    return Message("Stacks {mine:chips} to {theirs:chips}", mine=mine, theirs=theirs)
