"""Hints, the tip on a solo result, and the strategy chart."""

from itertools import product

from bot.coach.advice import Advice
from bot.coach.review import Slip
from bot.engine import Message, Move, Rules
from bot.views import hands, reasons, words
from bot.views.hands import Faces
from bot.views.scene import label
from bot.views.screen import Screen, joined, page

TABLES = {"hard": Message("Hard"), "soft": Message("Soft"), "pair": Message("Pairs")}
_SURRENDER = {
    "none": Message("No surrender"),
    "late": Message("Late surrender"),
    "early": Message("Early surrender"),
}


def hint(advice: Advice, faces: Faces) -> Screen:
    decision, values, fine_point = advice.decision, advice.values, reasons.fine_point(advice)
    ranked = sorted(values, key=lambda move: -values[move])
    count = hands.count(decision.cards, from_split=decision.hands > 1)
    lines = [
        Message(
            "{cards} {total}, against {up}",
            cards=hands.spread(decision.cards, faces),
            total=count,
            up=hands.spread([decision.up], faces),
        ),
        reasons.reason(advice),
        "",
        Message("What each move gains on average, in {currency}:"),
        *(
            f"**{label(move)}** {words.signed(round(values[move] * decision.bet))}"
            for move in ranked
        ),
        *(["", fine_point] if fine_point else []),
    ]
    move = label(advice.chart)
    title = (
        Message("The chart's move: {move}", move=move)
        if fine_point
        else Message("Best move: {move}", move=move)
    )
    footer = Message(
        "From your cards and the up card alone. Hinted moves stay off the skill board."
    )
    return page(title, lines, footer=footer)


def tip(slip: Slip) -> list[str]:
    advice, decision = slip.advice, slip.advice.decision
    verdict = Message(
        "💡 With {hand} against {up}, **{chart}** beats {made}.",
        hand=hands.count(decision.cards, from_split=decision.hands > 1),
        up=hands.rank(decision.up),
        chart=label(advice.chart),
        made=label(slip.made),
    )
    return [
        f"{verdict} {reasons.reason(advice, slip.made)}",
        Message("*`/help` turns these tips off.*"),
    ]


def chart_rules(rules: Rules) -> list[Message]:
    """Those that can change an answer, beside surrender."""
    return [
        Message("One deck", "{count} decks", count=rules.decks),
        Message("Dealer hits soft 17")
        if rules.dealer_hits_soft_17
        else Message("Dealer stands on soft 17"),
        Message("Double after split")
        if rules.double_after_split
        else Message("No double after split"),
    ]


def caption(rules: Rules) -> str:
    return joined([*chart_rules(rules), _SURRENDER[rules.surrender]], " · ")


def chart_words() -> dict[str, str]:
    """The words in the strategy picture, by the keys that it asks for."""
    found: dict[str, str] = {"up": Message("Dealer’s up card"), **TABLES, "A": Message("Aces")}
    found |= {rank: Message("{rank}s", rank=hands.rank(rank)) for rank in "23456789T"}
    for move, fallback in product(Move, repeat=2):
        either = Message("{move}, else {fallback}", move=label(move), fallback=label(fallback))
        found[f"{move}/{fallback}"] = label(move) if move is fallback else either
    return {key: str(text) for key, text in found.items()}


def strategy(book: str, rules: Rules, chart: bytes) -> Screen:
    """Not in an embed, where a tall picture is drawn smaller."""
    text: str = Message(
        "**Basic strategy: {book}.** Find your hand on the left, the dealer's card on top.",
        book=book,
    )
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
