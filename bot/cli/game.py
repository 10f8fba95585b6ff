"""The commands that need only the game: `odds`, `simulate`, `replay` and `verify`."""

import json
from collections import Counter
from io import StringIO
from typing import Annotated, Any

import typer

from bot.app.shell import progress
from bot.casino.books import BOOKS, rules_of
from bot.engine import CHIP, DECK, Card, Decision, Refusal, Rules, total
from bot.engine.cards import POINTS, RANKS, SUITS
from bot.engine.side_bets import SIDE_BETS
from bot.rounds.script import play_script
from bot.runtime.files import decoded

LONGEST_HAND = 200
LONGEST_SEEN = 4000
"""Room for every card of the largest shoe."""

_AS_TYPED = str.maketrans(",♣♦♥♠", f" {SUITS}")

Book = Annotated[str, typer.Option("--rules", metavar="BOOK", help=f"{' or '.join(BOOKS)}.")]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="Override a rule. May be repeated."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]

LONGEST_LINE = 1_000_000
"""Room for the proof of the largest crowd, with a seed and four long hands each."""

File = Annotated[typer.FileBinaryRead, typer.Argument(help="A file, or - for standard input.")]


def odds(
    book: Book = "classic",
    options: Options = None,
    hand: Annotated[str | None, typer.Option(help='Your cards, such as "T 6".')] = None,
    up: Annotated[str | None, typer.Option(help="The dealer's up card.")] = None,
    as_json: AsJson = False,
    side_bet: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"{' or '.join(SIDE_BETS)}.")
    ] = None,
    seen: Annotated[
        str, typer.Option(metavar="CARDS", help='Other cards gone from the shoe, such as "5 5 K".')
    ] = "",
) -> None:
    """Print the exact house edge, what each move of a hand is worth, or a side bet's odds."""
    from bot.odds import house_edge, move_values

    rules = read_rules(book, options)
    gone = _read_cards(seen, LONGEST_SEEN)
    if side_bet is not None:
        if hand is not None or up is not None:
            raise Refusal("A side bet is placed before the deal. Leave out --hand and --up.")
        if gone:
            raise Refusal("A side bet's odds are for a fresh shoe. Leave out --seen.")
        _print_side_bet(side_bet.strip().lower(), rules, as_json)
        return
    if hand is None and up is None:
        _check_stock(rules, gone)
        _check_a_round_is_left(rules, gone)
        edge = 100 * house_edge(rules, gone)
        text = f"House edge: {edge:.4f}%" + (" (players have the advantage)" if edge < 0 else "")
        typer.echo(json.dumps({"house_edge_percent": edge}) if as_json else text)
        return
    if hand is None or up is None:
        raise Refusal('--hand and --up go together, as in --hand "T 6" --up T.')
    decision = _read_decision(rules, hand, up, gone)
    _check_a_round_is_left(rules, gone)
    values = move_values(decision, gone)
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
    from bot.cli import simulation
    from bot.odds import house_edge

    rules = read_rules(book, options)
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
        result = {
            "side_bet": name,
            "decks": rules.decks,
            "offered": rules.side_bets,
            "house_edge_percent": edge,
            "pay_table": [
                {"prize": key, "pays": prize.pays, "chance": chances[key]}
                for key, prize in prizes.items()
            ],
        }
        typer.echo(json.dumps(result))
        return
    typer.echo(f"{SIDE_BETS[name].label}, from a {rules.decks}-deck shoe:")
    width = max(len(str(prize.name)) for prize in prizes.values())
    for key, prize in prizes.items():
        typer.echo(f"  {prize.name:<{width}} {prize.pays:>4}:1 {chances[key]:>9.4%}")
    typer.echo(f"House edge: {edge:.4f}%")
    if not rules.side_bets:
        typer.echo("These rules offer no side bets. The option side_bets=true adds them.")


def read_rules(book: str, options: list[str] | None) -> Rules:
    overrides = {}
    for option in options or ():
        name, equals, value = option.partition("=")
        if not equals:
            raise Refusal(f"Write an option as NAME=VALUE, such as decks=8; not {option!r}.")
        overrides[name] = value
    return rules_of(book, overrides)


def _read_decision(rules: Rules, hand: str, up: str, gone: list[Card]) -> Decision:
    cards, shown = _read_cards(hand), _read_cards(up)
    if len(cards) < 2:
        raise Refusal('A hand has at least two cards, as in --hand "T 6".')
    if len(shown) != 1:
        raise Refusal("The dealer shows one card, as in --up T.")
    points = total(cards).points
    if points >= 21:
        state = "stands by itself" if points == 21 else "is bust"
        raise Refusal(f"A hand of {points} {state}, so it has no move. Give one of 20 or less.")
    _check_stock(rules, cards + shown + gone)
    return Decision(rules, tuple(card[0] for card in cards), shown[0][0], CHIP)


def _read_cards(text: str, longest: int = LONGEST_HAND) -> list[Card]:
    """Like the engine's `read_cards`, but suits may be left out.

    >>> _read_cards("a, 10 k♥")
    ['A', 'T', 'Kh']
    """
    if len(text) > longest:
        raise Refusal(f"Write the cards in {longest:,} characters at most.")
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
    # A plain T stands for any ten-value card, so it is counted with the pictures.
    stocks = Counter(name for card in DECK for name in _names_of(card))
    for name, count in Counter(name for card in cards for name in _names_of(card)).items():
        stock = rules.decks * stocks[name]
        if count > stock:
            raise Refusal(
                f"That takes {name} {count} times, and a shoe of {rules.decks} deck(s) has "
                f"{stock}. Change the cards, or add decks with --option decks=N."
            )


def _names_of(card: Card) -> list[str]:
    """Each kind of card that this one uses up."""
    names = [] if card == "T" else list(dict.fromkeys([card[0], card]))
    return [*names, "a ten-value card"] if POINTS[card[0]] == 10 else names


def _check_a_round_is_left(rules: Rules, gone: list[Card]) -> None:
    from bot.odds.stock import FEWEST_CARDS

    left = rules.decks * len(DECK) - len(gone)
    if left < FEWEST_CARDS:
        raise Refusal(
            f"That leaves {left} card(s), and a round takes {FEWEST_CARDS}. Give --seen fewer."
        )


def replay(file: File) -> None:
    """Play scripted rounds, one JSON object a line, and print each result."""
    failed = False
    for line in filter(str.strip, StringIO(decoded(file.read()), newline=None)):
        script: dict[str, Any] = {}
        try:
            script = _read_object(line)
            result = play_script(script)
        except Refusal as refusal:
            result, failed = {"error": str(refusal)}, True
        typer.echo(json.dumps({"id": script.get("id")} | result))
    raise typer.Exit(int(failed))


def verify(file: File = "-") -> None:  # type: ignore[assignment]
    """Check a round from the proof that /verify attaches. Needs no database."""
    from bot.rounds import proof

    text = decoded(file.read(4 * LONGEST_LINE))
    if "{" not in text:
        raise Refusal("There is no proof in that. Give the file that /verify attaches.")
    round = _read_object(text[text.find("{") : text.rfind("}") + 1 or None])  # it may be pasted
    proof.check(round)
    typer.echo(f"Round {round.get('id')} is what its secret deals: {round['cards']}")
    typer.echo(f"Check that this is the hash you were shown before the bet: {round['hash']}")


def _read_object(text: str) -> dict[str, Any]:
    if len(text) > LONGEST_LINE:
        raise Refusal(f"A round may take {LONGEST_LINE:,} characters at most.")
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"This is not JSON: {error}.") from None
    if not isinstance(value, dict):
        raise Refusal("A round is a JSON object, in braces.")
    return value
