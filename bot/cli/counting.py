"""`holecard count`: what counting cards is worth under a set of rules."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from bot.app.shell import progress
from bot.cli.game import AsJson, Book, Options, read_rules
from bot.engine.counting import BETS, PENETRATION, WIDEST, read_bets

if TYPE_CHECKING:
    from bot.odds.counting import Analysis, Earnings


def count(
    book: Book = "classic",
    options: Options = None,
    bets: Annotated[
        str, typer.Option(help="In units, at a true count of 1 or less, 2, 3 and so on.")
    ] = " ".join(map(str, BETS)),
    penetration: Annotated[
        float, typer.Option(help="The share of the shoe that is dealt.")
    ] = PENETRATION,
    as_json: AsJson = False,
) -> None:
    """Work out Hi-Lo's indices, the edge at each true count, and what a spread earns and risks."""
    from bot.odds import counting

    rules, spread = read_rules(book, options), read_bets(bets)
    counting.check_penetration(rules.decks, penetration)
    parts = []
    with progress("Working out each count", len(counting.COUNTS)) as advance:
        for true_count in counting.COUNTS:
            parts.append(counting.work_out(rules, true_count))
            advance(1)
        analysis = counting.analyse(rules, parts)
    earnings = counting.earnings(analysis, spread, penetration)
    (_print_json if as_json else _print_text)(analysis, earnings)


def _print_json(analysis: "Analysis", earnings: "Earnings") -> None:
    indices = [
        {"hand": hand, "up": up, "move": move, "index": index}
        for hand, up, move, index, _ in analysis.indices
    ]
    counts = [
        {"true_count": count, "frequency": frequency, "edge_percent": 100 * edge, "bet": bet}
        for count, frequency, edge, bet in earnings.counts
    ]
    typer.echo(json.dumps({"indices": indices} | earnings._asdict() | {"counts": counts}))


def _print_text(analysis: "Analysis", earnings: "Earnings") -> None:
    typer.echo("Indices, most valuable first:")
    for hand, up, move, index, below in analysis.indices:
        typer.echo(f"  {hand:>3} against {up}: {move} at {index:+} or more, otherwise {below}")

    typer.echo("\nTrue count   Rounds  Your edge   Bet")
    ends = {earnings.counts[0].true_count: " or less", earnings.counts[-1].true_count: " or more"}
    for count, frequency, edge, bet in earnings.counts:
        typer.echo(f"{count:+3}{ends.get(count, ''):<8}{frequency:>8.1%}{edge:>+11.2%}{bet:>6g}")

    typer.echo(
        f"\nPer 100 rounds: {earnings.won_per_100:+.2f} units, "
        f"with a standard deviation of {earnings.sd_per_100:.1f}. "
        f"Mean bet: {earnings.mean_bet:.2f}."
    )
    if earnings.bankroll is not None:
        typer.echo(f"Bankroll for a 5% risk of ruin: {earnings.bankroll:,.0f} units.")
    elif earnings.beatable:
        typer.echo("These bets lose, whatever the bankroll. A wider spread can win.")
    else:
        typer.echo(f"This game cannot be beaten: even a spread of 1 to {WIDEST} loses.")
