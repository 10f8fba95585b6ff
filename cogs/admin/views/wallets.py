"""What owners and staff are shown of players' wallets, and asked before resetting them."""

from collections.abc import Sequence

from bot.casino import Casino
from bot.casino.players import Player
from bot.chat.screen import CANCEL_ROUTE, Colour, Screen, Style, button, joined, page, route
from bot.engine import CHIP, Message, Text
from bot.text import words

SEASON_ROUTE = "season"
HISTORY_ROUTE = "staff-history"


def balance(casino: Casino, player: Player, *, staked: int = 0) -> str:
    """Say what a player now has."""
    name, chips = words.name(player.name), words.chips(casino, player.balance)
    lines = [Message("{name} now has {chips}.", name=name, chips=chips)]
    if staked:
        lines.append(Message("Also in play: {staked:chips}.", staked=staked))
    return joined(lines, " ")


def history(player: Player, own: Screen, notes: Sequence[Text]) -> Screen:
    """Put a page of someone's own `/history` under their name."""
    assert own.embed
    own.embed.title = None
    heading = Message("History of {name}", name=words.name(player.name))
    return own._replace(text=joined([heading, *notes]))


def new_season(casino: Casino) -> Screen:
    season, chips = casino.season, words.chips(casino, casino.starting_chips * CHIP)
    effects = [
        Message("Every table closes."),
        Message("Every wallet resets to {chips}.", chips=chips),
        Message("Leaderboards and records restart."),
        Message("`/leaderboard season:{season}` keeps the standings.", season=season),
    ]
    lines: list[Text] = [*(f"- {effect}" for effect in effects), Message("This cannot be undone.")]
    label = Message("Start season {season}", season=season + 1)
    start = button(label, route(SEASON_ROUTE, season), Style.RED)
    row = [start, button(Message("Cancel"), CANCEL_ROUTE)]
    return page(Message("End season {season}?", season=season), lines, row, colour=Colour.WARNING)
