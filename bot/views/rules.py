"""A server's rules in plain words."""

from collections.abc import Iterator, Mapping

from bot.casino import Casino
from bot.engine import CHIP, LARGEST_CROWD, Message, Rules
from bot.engine.side_bets import SIDE_BETS, SideBet
from bot.views.screen import Screen, joined, page

_SURRENDER = {
    "none": Message("No surrender."),
    "late": Message(
        "**Surrender** gives up the hand for half your bet back, as your first move, "
        "after the dealer's check."
    ),
    "early": Message(
        "**Surrender** gives up the hand for half your bet back, as your first move, "
        "even before the dealer's check."
    ),
}


def rules(
    casino: Casino,
    channel: int,
    edge: float,
    parent: int = 0,
    side_edges: Mapping[str, float] | None = None,
) -> Screen:
    """`side_edges` has the edge of each side bet that is offered here."""
    lines = [*_in_words(casino, casino.rules_in(channel, parent)), "", edge_in_words(edge)]
    lines += _crowd(casino, casino.kind_in(channel, parent))
    if side_edges:
        lines += [
            f"### {Message('Side bets')}",
            Message(
                "Before the deal, a box may add any of these, each up to its opening bet. "
                "They pay whatever becomes of the hand, and only the best prize counts."
            ),
        ]
        lines += [_side_bet(SIDE_BETS[name], its_edge) for name, its_edge in side_edges.items()]
    return page(Message("Rules here: {book}", book=casino.book_in(channel, parent)), lines)


def _crowd(casino: Casino, kind: str | None) -> list[str]:
    if kind == "seats":
        return [Message("This channel's table always has six boxes.")]
    return [
        f"### {Message('The crowd table')}",
        Message(
            "Up to {most:,} players each bet on one box, hold the same two cards from a "
            "fresh shoe, and choose at once, with {seconds:g} seconds a step. "
            "Those who choose alike draw the same cards.",
            most=LARGEST_CROWD,
            seconds=casino.turn_seconds / 2,
        ),
        Message("This channel's table is always a crowd table.")
        if kind
        else Message(
            "`/table` switches this channel between six boxes and a crowd, when no bets are down."
        ),
    ]


def _side_bet(bet: SideBet, edge: float) -> str:
    prizes = ", ".join(f"{prize.name} {prize.pays}:1" for prize in bet.prizes.values())
    its_edge = Message("House edge: {edge:.2%}.", edge=edge)
    return f"- **{bet.label}.** {bet.about}: {prizes}. {its_edge}"


def edge_in_words(edge: float) -> str:
    amount = round(abs(edge) * 100 * CHIP)
    if edge >= 0:
        fate = Message("Perfect play loses {amount:chips} per 100 bet.", amount=amount)
    else:
        fate = Message("Perfect play gains {amount:chips} per 100 bet.", amount=amount)
    return f"**{Message('House edge: {edge:.2%}.', edge=edge)}** {fate}"


def _in_words(casino: Casino, rules: Rules) -> list[str]:
    points: list[str] = [
        _shoe(casino, rules),
        Message(
            "Bet {least:,} to {most:,} on one box.",
            "Bet {least:,} to {most:,} on up to {count} boxes.",
            least=rules.min_bet,
            most=rules.max_bet,
            count=rules.boxes_per_player,
        ),
        Message(
            "**Blackjack** pays {odds}, a win 1:1. A tie returns your bet.",
            odds=rules.blackjack_pays,
        ),
        _dealer(rules),
        Message("**Hit** takes another card. **Stand** keeps what you have."),
        *(joined(move(rules), " ") for move in (_double, _split, _insurance)),
        _SURRENDER[rules.surrender],
        Message(
            "You have {seconds} seconds to move, or {solo} solo.",
            seconds=casino.turn_seconds,
            solo=casino.solo_seconds,
        ),
    ]
    return [
        Message("Beat the dealer's total without going over 21. An ace is 11 (*soft*) or 1."),
        Message("J, Q and K are 10. An ace and a ten as your first two cards are a blackjack."),
        *(f"- {point}" for point in points),
    ]


def _shoe(casino: Casino, rules: Rules) -> Message:
    if casino.lasting_shoe:
        return Message(
            "{count} deck, shuffled when three quarters are dealt (solo: for every round).",
            "{count} decks, shuffled when three quarters are dealt (solo: for every round).",
            count=rules.decks,
        )
    return Message(
        "{count} deck, shuffled afresh for every round.",
        "{count} decks, shuffled afresh for every round.",
        count=rules.decks,
    )


def _dealer(rules: Rules) -> Message:
    if rules.dealer_hits_soft_17:
        return Message("The dealer hits soft 17, and checks for blackjack under an ace or a ten.")
    return Message("The dealer stands on soft 17, and checks for blackjack under an ace or a ten.")


def _double(rules: Rules) -> Iterator[Message]:
    yield Message("**Double** doubles your bet for one last card.")
    if rules.double_after_split:
        yield Message("Double on any two cards, even after a split.")
    else:
        yield Message("Double on any two cards, but not after a split.")


def _split(rules: Rules) -> Iterator[Message]:
    if rules.max_hands == 1:
        yield Message("No splitting.")
        return
    yield Message("**Split** makes two hands of a pair, for a second bet.")
    if rules.split == "rank":
        yield Message(
            "Split two cards of one rank (K and K, never K and Q), to {most} hands.",
            most=rules.max_hands,
        )
    else:
        yield Message(
            "Split any two cards of one value, such as K and Q, to {most} hands.",
            most=rules.max_hands,
        )
    if rules.split_aces == "one_card":
        yield Message("Split aces get one card each.")
    else:
        yield Message("Split aces play on like any hand.")


def _insurance(rules: Rules) -> Iterator[Message]:
    if rules.insurance == "none":
        yield Message("No insurance.")
        return
    if rules.insurance == "any":
        yield Message("Against an ace, **insure** any hand for up to half its bet.")
    else:
        yield Message("Against an ace, **insure** a blackjack for up to half its bet.")
    yield Message("It pays 2:1 if the dealer has blackjack.")
    if rules.blackjack_pays == "3:2":
        yield Message("A blackjack may take **even money**: a sure win at 1:1.")
