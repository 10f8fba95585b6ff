"""`holecard odds` and `holecard simulate`."""

import json
from collections import Counter
from typing import Annotated

import typer

from bot.casino.books import BOOKS, rules_of
from bot.cli.shell import progress
from bot.engine import CHIP, Card, Decision, Refusal, Rules, total
from bot.engine.cards import POINTS, RANKS, SUITS
from bot.engine.side_bets import SIDE_BETS

LONGEST_HAND = 200

_AS_TYPED = str.maketrans(",♣♦♥♠", f" {SUITS}")

Book = Annotated[str, typer.Option("--rules", metavar="BOOK", help=f"{' or '.join(BOOKS)}.")]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="Override a rule. May be repeated."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def odds(
    book: Book = "classic",
    options: Options = None,
    hand: Annotated[str | None, typer.Option(help='Your cards, such as "T 6".')] = None,
    up: Annotated[str | None, typer.Option(help="The dealer's up card.")] = None,
    as_json: AsJson = False,
    side_bet: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"{' or '.join(SIDE_BETS)}.")
    ] = None,
) -> None:
    """Print the exact house edge, what each move of a hand is worth, or a side bet's odds."""
    from bot.odds import house_edge, move_values

    rules = _read_rules(book, options)
    if side_bet is not None:
        if hand is not None or up is not None:
            raise Refusal("A side bet is placed before the deal. Leave out --hand and --up.")
        _print_side_bet(side_bet.strip().lower(), rules, as_json)
        return
    if hand is None and up is None:
        edge = 100 * house_edge(rules)
        text = f"House edge: {edge:.4f}%" + (" (players have the advantage)" if edge < 0 else "")
        typer.echo(json.dumps({"house_edge_percent": edge}) if as_json else text)
        return
    if hand is None or up is None:
        raise Refusal('--hand and --up go together, as in --hand "T 6" --up T.')
    decision = _read_decision(rules, hand, up)
    values = move_values(decision)
    if as_json:
        typer.echo(json.dumps(values))
        return
    points, soft = total(decision.cards)
    typer.echo(f"{'Soft' if soft else 'Hard'} {points} against {decision.up}, per chip bet:")
    for place, move in enumerate(sorted(values, key=values.__getitem__, reverse=True)):
        typer.echo(f"  {move:<10}{values[move]:+.6f}{'' if place else '  best'}")


def simulate(
    book: Book = "classic",
    options: Options = None,
    rounds: Annotated[int, typer.Option(help="How many rounds to play.")] = 100_000,
    seed: Annotated[int, typer.Option(help="The same seed deals the same rounds.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Play the coach's moves through the engine, and compare the result with the exact edge."""
    from bot.coach import simulation
    from bot.odds import house_edge

    rules = _read_rules(book, options)
    simulation.check_rounds(rounds)
    with progress("Playing", rounds) as advance:
        estimate = simulation.simulate(rules, rounds, seed, advance)
    edge, error, exact = (100 * share for share in (*estimate, house_edge(rules)))
    result = {
        "rounds": rounds,
        "house_edge_percent": edge,
        "standard_error_percent": error,
        "exact_house_edge_percent": exact,
    }
    text = (
        f"House edge over {rounds:,} rounds: {edge:.4f}% (standard error {error:.4f}%)\n"
        f"Exact house edge: {exact:.4f}%"
    )
    typer.echo(json.dumps(result) if as_json else text)


def _print_side_bet(name: str, rules: Rules, as_json: bool) -> None:
    from bot.odds import side_bet_chances, side_bet_edge

    chances = side_bet_chances(name, rules.decks)
    edge = 100 * side_bet_edge(name, rules.decks)
    prizes = SIDE_BETS[name].prizes
    if as_json:
        pay_table = [
            {"prize": key, "pays": prize.pays, "chance": chances[key]}
            for key, prize in prizes.items()
        ]
        result = {
            "side_bet": name,
            "decks": rules.decks,
            "offered": rules.side_bets,
            "house_edge_percent": edge,
            "pay_table": pay_table,
        }
        typer.echo(json.dumps(result))
        return
    typer.echo(f"{SIDE_BETS[name].label}, from a {rules.decks}-deck shoe:")
    width = max(len(prize.name) for prize in prizes.values())
    for key, prize in prizes.items():
        typer.echo(f"  {prize.name:<{width}} {prize.pays:>4}:1 {chances[key]:>9.4%}")
    typer.echo(f"House edge: {edge:.4f}%")
    if not rules.side_bets:
        typer.echo("These rules offer no side bets. The option side_bets=true adds them.")


def _read_rules(book: str, options: list[str] | None) -> Rules:
    overrides = {}
    for option in options or ():
        name, equals, value = option.partition("=")
        if not equals:
            raise Refusal(f"Write an option as NAME=VALUE, such as decks=8; not {option!r}.")
        overrides[name] = value
    return rules_of(book, overrides)


def _read_decision(rules: Rules, hand: str, up: str) -> Decision:
    cards, shown = _read_cards(hand), _read_cards(up)
    if len(cards) < 2:
        raise Refusal('A hand has at least two cards, as in --hand "T 6".')
    if len(shown) != 1:
        raise Refusal("The dealer shows one card, as in --up T.")
    points = total(cards).points
    if points >= 21:
        state = "stands by itself" if points == 21 else "is bust"
        raise Refusal(f"A hand of {points} {state}, so it has no move. Give one of 20 or less.")
    _check_stock(rules, cards + shown)
    return Decision(rules, tuple(card[0] for card in cards), shown[0][0], CHIP)


def _read_cards(text: str) -> list[Card]:
    """Like the engine's `read_cards`, but suits may be left out.

    >>> _read_cards("a, 10 k♥")
    ['A', 'T', 'Kh']
    """
    if len(text) > LONGEST_HAND:
        raise Refusal(f"Write the cards in {LONGEST_HAND} characters at most.")
    cards = []
    for word in text.translate(_AS_TYPED).split():
        card = word.replace("10", "T").capitalize()
        if card[0] not in POINTS or card[1:] not in ("", *SUITS):
            raise Refusal(
                f"{word!r} is not a card. Write a rank ({RANKS}), with or without a suit "
                f"({SUITS}), and put spaces between cards."
            )
        cards.append(card)
    return cards


def _check_stock(rules: Rules, cards: list[Card]) -> None:
    named = Counter([card[0] for card in cards] + [card for card in cards if card[1:]])
    for name, count in named.items():
        stock = rules.decks * (1 if name[1:] else len(SUITS))
        if count > stock:
            raise Refusal(
                f"That takes {name} {count} times, and a shoe of {rules.decks} deck(s) has "
                f"{stock}. Change the cards, or add decks with --option decks=N."
            )
