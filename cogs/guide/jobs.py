"""What `/rules` has the worker do."""

from bot.engine import SIDE_BETS, Rules


def edges(rules: Rules) -> tuple[float, dict[str, float]]:
    """Work out the house edge, and that of each side bet on offer."""
    from bot import odds  # late, to keep numpy out of the bot's process

    offered = SIDE_BETS if rules.side_bets else {}
    return odds.house_edge(rules), {name: odds.side_bet_edge(name, rules.decks) for name in offered}
