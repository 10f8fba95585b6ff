"""How a contest stands: that it has begun, who is ahead, who won, or why it was called off."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby

from bot.casino import Casino
from bot.chat.screen import Colour, Screen, joined, page
from bot.chat.table.scene import Scene
from bot.engine import Message, Text
from bot.text import words
from bot.text.words import figure, signed
from cogs.tournament import rules, state
from cogs.tournament.jobs import Step
from cogs.tournament.queries import Entrant, Summary
from cogs.tournament.rules import Contest, State
from cogs.tournament.state import contest_of
from cogs.wallet.contests import Standing, Why

BADGE, COLOUR = "🏆", Colour.GOLD
"""What tells a contest from the channel's usual table."""
MEDALS = "🥇🥈🥉"
SHOWN = 8
_REASONS: dict[Why | None, Message] = {
    Why.DECLINED: Message("The challenge was declined."),
    Why.WITHDRAWN: Message("The challenger withdrew."),
    Why.EXPIRED: Message("The challenge was not accepted in time."),
    Why.TOO_FEW: Message("Called off: fewer than two players."),
    Why.NOBODY_PLAYED: Message("Called off: nobody played enough rounds."),
    Why.NEW_SEASON: Message("Called off: a new season began."),
    Why.REPLACED: Message("Called off for the regular tournament."),
}
LISTED = 10
NAMES_A_STEP = 3


def top(scene: Scene, most: int = SHOWN) -> list[Text]:
    """List the leaders, with their bets once dealt, then their results, and at last the prizes."""
    ranked = list(_ranked(scene).values())
    won = prizes(scene) if is_final(scene) else None
    return [*(_line(scene, each, won) for each in ranked[:most]), *_and_more(len(ranked[most:]))]


def is_final(scene: Scene) -> bool:
    """Whether the winners may be named: it has finished, and the dealer's last card is shown."""
    return contest_of(scene.table).state is State.FINISHED and not scene.revealed


def prizes(scene: Scene) -> dict[int, int]:
    about = "prizes", scene.table.since
    return scene.kept(about, partial(state.prizes, scene.table, scene.players))


def _ranked(scene: Scene) -> dict[int, Standing]:
    """Give each entrant's standing, the best first. Every receipt needs it, so it is kept."""
    table = scene.table
    entries = tuple([seat.state for seat in table.seats.values()])
    about = table.since, scene.revealed, entries
    return scene.kept(about, lambda: {each.player: each for each in _rank(scene)})


def _rank(scene: Scene) -> list[Standing]:
    """Rank the entrants. While the dealer plays, leave out the round, which is already paid."""
    table, round = scene.table, scene.table.round
    ranked = state.standings(table, scene.players)
    if not (scene.revealed and round):
        return ranked
    nets = {box.player: box.net for box in round.boxes.values()}
    stacks = {each.player: each.stack - nets.get(each.player, 0) for each in ranked}
    lasted = {player: state.out_after(table, player) or 0 for player in stacks.keys() - nets}
    return rules.standings(stacks, lasted)


def _line(scene: Scene, standing: Standing, prizes: Mapping[int, int] | None) -> str:
    player, round = standing.player, scene.table.round
    start = f"`{standing.place}` {scene.name(player)} {figure(standing.stack)}"
    if prizes is None and round and (box := round.boxes.get(player)):
        if scene.table.in_play or scene.revealed:
            start += f" · {Message('bet {bet:chips}', bet=box.bet)}"
        else:
            start += f" ({signed(box.net)})"
    prize = prizes.get(player, 0) if prizes else 0
    return _noted(start, scene.casino, prize, is_absent=standing.is_absent, is_out=standing.is_out)


def _noted(line: str, casino: Casino, prize: int, *, is_absent: bool, is_out: bool = False) -> str:
    """Add to a player's line that they are absent or out, and what they win."""
    parts: list[Text] = [line]
    if is_absent or is_out:
        parts.append(Message("absent") if is_absent else Message("out"))
    if prize:
        parts.append(Message("wins {prize}", prize=words.chips(casino, prize)))
    return joined(parts, " · ")


def _and_more(count: int) -> list[Message]:
    more = Message("and one more player", "and {count:,} more players", count=count)
    return [more] if count else []


def own_place(scene: Scene, player: int) -> list[Text]:
    """Say a player's place, or nothing to someone who only watches."""
    ranked = _ranked(scene)
    if not (own := ranked.get(player)):
        return []
    values = {"place": own.place, "players": len(ranked), "stack": own.stack}
    if own.is_absent and state.is_absent(scene.table, scene.players[player]):  # or else barred
        return [Message("You missed too many rounds, so you rank last.")]
    if own.is_absent or own.is_out:
        return [Message("Place **{place:,}** of {players:,} · out", **values)]
    still_in = Message(
        "Place **{place:,}** of {players:,} · stack **{stack:chips}**",
        **values,
    )
    return [still_in]


def called_off(contest: Contest) -> list[Text]:
    said: list[Text] = [_REASONS.get(contest.why, Message("Called off."))]
    if contest.terms.buy_in:
        said.append(Message("Every buy-in was returned."))
    return said


def begun(users: Sequence[int], *, is_duel: bool) -> Message:
    players = " ".join(f"<@{user}>" for user in users)
    if is_duel:
        return Message("{players} your duel has begun!", players=players)
    return Message("{players} the tournament has begun!", players=players)


def title(contest: Summary) -> Message:
    return Message("The duel is over") if contest.is_duel else Message("The tournament is over")


def ending(
    casino: Casino, contest: Summary, ranked: Sequence[Entrant], picture: bytes | None
) -> Screen:
    """Draw the podium's message. Its text says all that the picture does."""
    names = words.told_apart({each.player: each.name for each in ranked})
    ranked = [each._replace(name=names[each.player]) for each in ranked]
    lines: list[Text] = [f"### {_headline(ranked)}"]
    for each in ranked[:LISTED]:
        start = f"`{each.place}` {words.name(each.name)} {figure(each.stack)}"
        lines.append(_noted(start, casino, each.prize, is_absent=bool(each.is_absent)))
    lines += _and_more(len(ranked[LISTED:]))
    if contest.role and ranked[0].won:
        lines.append(Message("The winner gets {role}.", role=f"<@&{contest.role}>"))
    attached = ("podium.png", picture) if picture else None
    return page(f"{BADGE} {title(contest)}", lines, colour=COLOUR, picture=attached)


def picture_words(contest: Summary, ranked: Sequence[Entrant]) -> tuple[str, list[Step], str]:
    """Word the podium's title, its steps, and what stands in for a name that cannot be drawn."""
    steps: list[Step] = []
    placed = (each for each in ranked if each.place <= 3 and not each.is_absent)
    for place, group in groupby(placed, lambda each: each.place):
        tied = list(group)
        names = [each.name or str(Message("Unnamed player")) for each in tied]
        if len(names) > NAMES_A_STEP:
            names[NAMES_A_STEP - 1 :] = [f"+{len(names) - NAMES_A_STEP + 1}"]
        steps.append((place, names, figure(tied[0].stack)))
    return str(title(contest)), steps, str(Message("Named above"))


def _headline(ranked: Sequence[Entrant]) -> Message:
    winners = [entrant for entrant in ranked if entrant.won]
    if not winners:
        return Message("It is a tie")
    if len(winners) > 1:
        return Message("{players:,} players share the win", players=len(winners))
    return Message("{name} wins!", name=words.name(winners[0].name))
