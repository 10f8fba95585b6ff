"""Who is ahead in a contest."""

from collections.abc import Mapping, Sequence

from bot.casino.contests import Standing, State
from bot.engine import Message
from bot.tables import contests
from bot.views import words
from bot.views.scene import Scene
from bot.views.words import figure, signed

SHOWN = 8


def top(scene: Scene, most: int = SHOWN) -> list[str]:
    """With what the last round did to each stack, or at the end with the prizes."""
    table = scene.table
    ranked = contests.standings(table, scene.players)
    is_finished = table.contest and table.contest.state is State.FINISHED
    prizes = contests.prizes(table, scene.players) if is_finished else None
    lines = [_line(scene, standing, prizes) for standing in ranked[:most]]
    if more := len(ranked[most:]):
        lines.append(Message("and one more player", "and {count:,} more players", count=more))
    return lines


def _line(scene: Scene, standing: Standing, prizes: Mapping[int, int] | None) -> str:
    place, player, stack, is_out = standing
    parts = [f"`{place}` {scene.name(player)} {figure(stack)}"]
    round = None if scene.table.in_play else scene.table.round
    if prizes is None and round and player in round.boxes:
        parts[0] += f" ({signed(round.boxes[player].net)})"
    if is_out:
        parts.append(Message("out"))
    if prizes and prizes.get(player):
        parts.append(Message("wins {prize}", prize=words.chips(scene.casino, prizes[player])))
    return " · ".join(parts)


def own_place(ranked: Sequence[Standing], player: int) -> list[str]:
    """Nothing for someone who only watches."""
    own = next((standing for standing in ranked if standing.player == player), None)
    if not own:
        return []
    values = {"place": own.place, "players": len(ranked), "stack": own.stack}
    if own.is_out:
        return [Message("You are out, in place **{place:,}** of {players:,}.", **values)]
    return [
        Message(
            "You are in place **{place:,}** of {players:,}, with a stack of **{stack:chips}**.",
            **values,
        )
    ]
