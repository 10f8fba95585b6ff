"""`holecard duel`: the chance of winning a duel with each bet."""

import json
from typing import Annotated

import typer

from bot.cli.game import AsJson
from bot.duel.positions import BETS, MOST_STAKES, OPENING_STACK, ROUNDS, BetPosition, bets_from
from bot.engine import CHIP, Refusal
from bot.engine.chips import HALF_CHIP, figure


def duel(
    mine: Annotated[float, typer.Option(help="Your stack, before this round's bet.")],
    theirs: Annotated[float, typer.Option(help="Their stack, before this round's bet.")],
    rounds_left: Annotated[int, typer.Option(help="Counting this one.")],
    their_bet: Annotated[int | None, typer.Option(help="If they have bet first.")] = None,
    as_json: AsJson = False,
) -> None:
    """Work out the chance of winning a duel with each bet. A draw counts half."""
    position = _read_position(mine, theirs, rounds_left, their_bet)

    from bot.solver import bet_chances

    chances = {bet // CHIP: round(chance, 4) for bet, chance in bet_chances(position).items()}
    if as_json:
        typer.echo(json.dumps({"bets": chances}))
        return
    typer.echo("Bet  Chance of winning")
    for bet, chance in chances.items():
        typer.echo(f"{bet:>3}  {chance:>6.1%}{'  best' if chance == max(chances.values()) else ''}")


def _read_position(mine: float, theirs: float, rounds_left: int, bet: int | None) -> BetPosition:
    if not 1 <= rounds_left <= ROUNDS:
        raise Refusal(f"--rounds-left counts this round, so it is 1 to {ROUNDS}.")
    played = ROUNDS - rounds_left
    stacks = _read_stack("--mine", mine, played), _read_stack("--theirs", theirs, played)
    if bet is None:
        return BetPosition(*stacks, rounds_left)
    allowed = bets_from(stacks[1])
    if bet * CHIP not in allowed:
        raise Refusal(f"--their-bet is 1 to {figure(allowed[-1])} with a stack of {theirs:g}.")
    return BetPosition(*stacks, rounds_left, bet * CHIP)


def _read_stack(option: str, chips: float, played: int) -> int:
    stack, most = chips * CHIP, OPENING_STACK
    for _ in range(played):
        most += min(most, MOST_STAKES * BETS[-1])
    if stack < CHIP:
        raise Refusal(f"{option} must be 1 or more. A smaller stack ends the duel.")
    if not played and stack != OPENING_STACK:
        raise Refusal(f"{option} must be {figure(OPENING_STACK)} in the first of {ROUNDS} rounds.")
    if stack > most:
        raise Refusal(f"{option} can be at most {figure(most)} before round {played + 1}.")
    if stack % HALF_CHIP:
        raise Refusal(f"{option} must be whole or half chips, such as 18 or 18.5.")
    return int(stack)
