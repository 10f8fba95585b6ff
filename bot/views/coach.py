"""Hints, the tip on a solo result, and the strategy chart."""

from bot.casino import Casino
from bot.coach.advice import Advice
from bot.coach.review import Slip
from bot.engine import Message, Rules, signed
from bot.views import hands, reasons, words
from bot.views.hands import Faces
from bot.views.scene import label
from bot.views.screen import Screen, page


def hint(casino: Casino, advice: Advice, faces: Faces) -> Screen:
    decision, values, fine_point = advice.decision, advice.values, reasons.fine_point(advice)
    ranked = sorted(values, key=lambda move: -values[move])
    count = hands.count(decision.cards, from_split=decision.hands > 1)
    lines = [
        f"{hands.spread(decision.cards, faces)} {count}, against "
        f"{hands.spread([decision.up], faces)}",
        reasons.reason(advice),
        "",
        f"What each move gains on average, in {words.plain(casino.chip_name)}:",
        *(f"**{label(move)}** {signed(round(values[move] * decision.bet))}" for move in ranked),
        *(["", fine_point] if fine_point else []),
    ]
    title = "The chart's move: {move}" if fine_point else "Best move: {move}"
    footer = "From your cards and the up card alone. Hinted moves stay off the skill board."
    return page(Message(title, move=label(advice.chart)), lines, footer=footer)


def tip(slip: Slip) -> list[str]:
    advice, decision = slip.advice, slip.advice.decision
    verdict = Message(
        "💡 With {hand} against {up}, **{chart}** beats {made}.",
        hand=hands.count(decision.cards, from_split=decision.hands > 1),
        up=hands.rank(decision.up),
        chart=reasons.DOING[advice.chart],
        made=reasons.DOING[slip.made],
    )
    return [
        f"{verdict} {reasons.reason(advice, slip.made)}",
        Message("*`/help` turns these tips off.*"),
    ]


def caption(rules: Rules) -> str:
    """The options that shape a chart."""
    return ", ".join(
        [
            words.count(rules.decks, "deck"),
            f"dealer {'hits' if rules.dealer_hits_soft_17 else 'stands on'} soft 17",
            f"{'' if rules.double_after_split else 'no '}double after split",
            f"{rules.surrender.replace('none', 'no')} surrender",
        ]
    )


def strategy(book: str, rules: Rules, chart: bytes) -> Screen:
    """Not in an embed, where a tall picture is drawn smaller."""
    text = f"**Basic strategy: {book}.** Find your hand on the left, the dealer's card on top."
    if rules.insurance != "none":
        text += "\n" + _never_insure(rules)
    return Screen(text=text, file=("strategy.png", chart))


def _never_insure(rules: Rules) -> Message:
    if rules.blackjack_pays == "3:2":
        return Message(
            "**Decline insurance and even money.** They are bets that the dealer's hidden card "
            "is worth ten, at odds that need one card in three. Fewer than that are."
        )
    return Message(
        "**Decline insurance.** It is a bet that the dealer's hidden card is worth ten, "
        "at odds that need one card in three. Fewer than that are."
    )
