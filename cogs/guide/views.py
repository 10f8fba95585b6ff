"""Draws `/help`, and a server's rules in plain words."""

from collections.abc import Iterator, Mapping, Sequence

from bot.casino import Casino
from bot.casino.players import NOBODY, Player
from bot.chat.scope import Scope
from bot.chat.screen import Screen, Style, button, joined, page, route
from bot.engine import CHIP, LARGEST_CROWD, Message, Rules, Text
from bot.engine.side_bets import SIDE_BETS, SideBet
from bot.text import words
from cogs.guide import lesson
from cogs.guide.hooks import InHelp, Section

HELP_ROUTE, RULES_ROUTE, TIPS_ROUTE = "help", "rules", "tips"
FIRST_PAGE = "first"
_BACK = Message("Back")
_MOVES, _SIDE_BETS, _TABLES = Message("Moves"), Message("Side bets"), Message("Tables")
_SURRENDER = {
    "none": Message("No surrender."),
    "late": Message("**Surrender**, as your first move, returns half your bet."),
    "early": Message(
        "**Surrender**, as your first move, returns half your bet, even against a blackjack."
    ),
}
_PEEK = Message("With an ace or a ten, the dealer checks for blackjack first.")
_NO_HOLE_CARD = Message(
    "The dealer's second card comes after you play. A blackjack then takes doubles and splits too."
)


def help(casino: Casino, player: Player, *, in_server: bool) -> Screen:
    """Name the few commands that a newcomer needs."""
    lines: list[Text] = [
        Message(
            "Blackjack for fun, never for money. You start with {chips}.",
            chips=words.chips(casino, casino.starting_chips * CHIP),
        ),
        "",
        Message("`/blackjack` deals you a hand."),
    ]
    if in_server:
        lines.append(Message("`/bet` joins this channel's table."))
    if casino.daily_chips:
        lines.append(Message("`/daily` gives free {currency}."))
    lines += [Message("`/train` teaches the best moves."), Message("`/rules` has the limits.")]
    onward = [
        button(Message("Learn to play"), route(lesson.ROUTE, 0), Style.BLUE),
        button(Message("More"), route(HELP_ROUTE, "all")),
    ]
    label = Message("Turn tips off") if player.tips else Message("Turn tips on")
    tips = [button(label, route(TIPS_ROUTE, "off" if player.tips else "on"))]
    has_wallet = player.id != NOBODY  # the choice is kept with it
    return page("Holecard", lines, onward, tips if has_wallet else [])


def commands(casino: Casino, features: Sequence[InHelp], *, in_server: bool) -> Screen:
    """List every command that works here."""
    added = [feature.help_commands(casino, in_server=in_server) for feature in features]

    def more(section: Section) -> list[str]:
        return [command for each in added for command in each.get(section, ())]

    def if_in_server(*names: str) -> Sequence[str]:
        return names if in_server else ()

    daily = ["/daily"] if casino.daily_chips else []
    give = if_in_server("/give") if casino.gift_cap else ()
    sections = {
        Message("Play"): ["/blackjack", *if_in_server("/bet", "/table"), *more("play")],
        Message("Learn"): ["/train", *more("learn"), "/rules", "/strategy"],
        Message("Wallet"): [*daily, "/balance", *give, *more("wallet")],
        Message("Records"): [*if_in_server("/leaderboard"), "/stats", "/history", *more("records")],
        Message("Fairness"): ["/fair", "/verify"],
        Message("Breaks and privacy"): ["/break", "/privacy"],
        Message("Owners and staff"): if_in_server("/casino settings", "/staff", *more("staff")),
    }
    lines = [
        f"**{heading}**\n" + " · ".join(f"`{name}`" for name in names)
        for heading, names in sections.items()
        if names
    ]
    return page("Holecard", lines, [button(_BACK, route(HELP_ROUTE, FIRST_PAGE))])


def rules(casino: Casino, scope: Scope, edge: float) -> Screen:
    """Draw the first page of a channel's rules. It has to fit one phone screen."""
    here = casino.rules_in(scope.channel, scope.parent)
    limits = Message(
        "Bet {least:,} to {most:,} on one box.",
        "Bet {least:,} to {most:,} on up to {count} boxes.",
        least=here.min_bet,
        most=here.max_bet,
        count=here.boxes_per_player,
    )
    points = [
        Message("J, Q and K count 10. An ace counts 11 (*soft*) or 1."),
        Message(
            "Blackjack, an ace and a ten, pays {odds}. Other wins pay 1:1. A tie returns your bet.",
            odds=here.blackjack_pays,
        ),
        _dealer(here),
        _shoe(casino, here),
        Message(
            "You have {seconds} seconds to move, or {solo} solo.",
            seconds=casino.turn_seconds,
            solo=casino.solo_seconds,
        ),
        Message("House edge: {edge:.2%} with perfect play.", edge=edge),
    ]
    lines: list[Text] = [
        f"**{limits}**",
        Message("Beat the dealer's total without going over 21."),
        *(f"- {point}" for point in points),
    ]
    row = [button(_MOVES, route(RULES_ROUTE, "moves"))]
    if here.side_bets:
        row.append(button(_SIDE_BETS, route(RULES_ROUTE, "side-bets")))
    if not scope.is_dm:
        row.append(button(_TABLES, route(RULES_ROUTE, "tables")))
    book = casino.book_in(scope.channel, scope.parent)
    return page(Message("Rules here: {book}", book=book), lines, row)


def moves(rules: Rules) -> Screen:
    points: list[Text] = [
        Message("**Hit** takes a card. **Stand** stops."),
        _double(rules),
        joined(_split(rules), " "),
        _surrender(rules),
        joined(_insurance(rules), " "),
        _PEEK if rules.has_hole_card else _NO_HOLE_CARD,
    ]
    return _further_rules(_MOVES, [f"- {point}" for point in points])


def side_bets(edges: Mapping[str, float]) -> Screen:
    """Draw the pay tables. `edges` has the edge of each side bet on offer."""
    how = Message("Add them before the deal, each up to your bet. Only the best prize pays.")
    offered = [_side_bet(SIDE_BETS[name], edge) for name, edge in edges.items()]
    return _further_rules(_SIDE_BETS, [how, *offered])


def tables(casino: Casino, kind: str | None) -> Screen:
    """Explain a channel's table. `kind` is the one that it is held to, if any."""
    if kind == "seats":
        return _further_rules(_TABLES, [Message("This channel always has six boxes.")])
    crowd = Message(
        "At a crowd table, up to {most:,} players get the same cards from a fresh shoe. "
        "Each picks their own move, within {seconds:g} seconds.",
        most=LARGEST_CROWD,
        seconds=casino.turn_seconds / 2,
    )
    fixed = Message("This channel is always a crowd table.")
    free = Message("`/table` switches this channel between six boxes and a crowd.")
    return _further_rules(_TABLES, [fixed if kind else free, crowd])


def _further_rules(title: Text, lines: Sequence[Text]) -> Screen:
    return page(title, lines, [button(_BACK, route(RULES_ROUTE, FIRST_PAGE))])


def _side_bet(bet: SideBet, edge: float) -> str:
    prizes = ", ".join(f"{prize.name} {prize.pays}:1" for prize in bet.prizes.values())
    its_edge = Message("House edge: {edge:.2%}.", edge=edge)
    return f"- **{bet.label}.** {bet.about}: {prizes}. {its_edge}"


def _shoe(casino: Casino, rules: Rules) -> Message:
    decks = Message("One deck", "{count} decks", count=rules.decks)
    if casino.lasting_shoe:
        return Message("{decks}, shuffled when a quarter is left (solo: every round).", decks=decks)
    return Message("{decks}, shuffled every round.", decks=decks)


def _dealer(rules: Rules) -> Message:
    if rules.dealer_hits_soft_17:
        return Message("The dealer draws to 17, and hits soft 17.")
    return Message("The dealer draws to 17, and stands on soft 17.")


def _double(rules: Rules) -> Message:
    hands = Message("any two cards")
    if rules.double_on != "any":
        hands = Message("two cards that make a hard {totals}", totals=rules.double_on)
    if rules.double_after_split:
        return Message("**Double** your bet on {hands}, for one last card.", hands=hands)
    return Message(
        "**Double** your bet on {hands}, for one last card, but not after a split.", hands=hands
    )


def _surrender(rules: Rules) -> Message:
    if rules.surrender == "late" and not rules.has_hole_card:
        return Message(
            "**Surrender**, as your first move, returns half your bet, but not against an ace."
        )
    return _SURRENDER[rules.surrender]


def _split(rules: Rules) -> Iterator[Message]:
    if rules.max_hands == 1:
        yield Message("No splitting.")
        return
    yield Message(
        "**Split** a pair into up to {most} hands, each with a bet.", most=rules.max_hands
    )
    if rules.split == "rank":
        yield Message("K and Q are not a pair.")
    else:
        yield Message("K and Q are a pair.")
    if rules.split_aces != "free":
        yield Message("Split aces get one card each.")
    if rules.split_aces == "resplit" and rules.max_hands > 2:
        yield Message("If it is an ace, you may split again.")


def _insurance(rules: Rules) -> Iterator[Message]:
    if rules.insurance == "none":
        yield Message("No insurance.")
        return
    if rules.insurance == "any":
        yield Message("**Insure** against an ace, for up to half your bet.")
    else:
        yield Message("**Insure** a blackjack against an ace, for up to half your bet.")
    yield Message("It pays 2:1 if the dealer has blackjack.")
    if rules.blackjack_pays == "3:2":
        yield Message("**Even money** pays your blackjack a sure 1:1.")
