"""Work for the worker process. The late import keeps numpy out of the bot's."""

from bot.engine import Rules


def house_edge(rules: Rules) -> float:
    from bot import odds

    return odds.house_edge(rules)
