"""A tournament's or a duel's message. No bet shows on it until the deal."""

from dataclasses import replace
from functools import partial

from bot.casino.contests import LEAST_BET, Contest, State
from bot.engine import CrowdRound, Message
from bot.tables import contests
from bot.views import betting, crowd, lobby, standings
from bot.views.hands import Faces
from bot.views.scene import Scene
from bot.views.screen import ActionRow, Colour, Screen, Style, button, page


def draw(scene: Scene) -> Screen:
    table, contest, round = scene.table, scene.table.contest, scene.table.round
    assert contest
    if contest.state is State.LOBBY:
        embed = scene.embed(name(contest), Colour.GOLD, lambda _: lobby.lines(scene, contest.terms))
        return Screen(embed, lobby.rows(scene, contest.terms))
    if contest.is_over:
        return page(name(contest), _ending(scene, contest), colour=Colour.EVEN)
    if isinstance(round, CrowdRound) and (table.in_play or scene.revealed):
        title = _title(contest, contest.played + bool(table.in_play))
        stamp = crowd.step_stamp(round) if table.in_play else ""
        embed = scene.embed(title, Colour.TURN, partial(crowd.in_play, scene, round), stamp)
        unaided = scene._replace(casino=replace(scene.casino, hints=False))
        return Screen(embed, [*crowd.play_rows(unaided, round), _last_row(scene)])
    title = _title(contest, contest.played + (not table.is_decided))
    embed = scene.embed(title, Colour.GOLD, partial(_between, scene, contest))
    return Screen(embed, _betting_rows(scene))


def name(contest: Contest) -> Message:
    return Message("Duel") if contest.terms.is_duel else Message("Tournament")


def _title(contest: Contest, round: int) -> Message:
    return Message(
        "{contest} · round {round} of {rounds}",
        contest=name(contest),
        round=round,
        rounds=contest.terms.rounds,
    )


def _ending(scene: Scene, contest: Contest) -> list[str]:
    if contest.state is State.FINISHED:
        return [f"### {Message('Final standings')}", *standings.top(scene)]
    if contest.terms.buy_in:
        return [Message("It was called off, and every buy-in was returned.")]
    return [Message("It was called off.")]


def _between(scene: Scene, contest: Contest, faces: Faces) -> list[str]:
    table, lines = scene.table, []
    if isinstance(table.round, CrowdRound):
        lines += [*crowd.result(scene, table.round, faces), f"### {Message('Standings')}"]
        lines += standings.top(scene)
    if table.is_decided:
        return [*lines, f"### {Message('That was the last round')}"]
    is_last = contest.played + 1 == contest.terms.rounds
    heading = Message("Last round! Place your bets") if is_last else Message("Place your bets")
    contenders = table.contenders
    ready = sum(table.seat(player).ready for player in contenders)
    return [
        *lines,
        f"### {heading}",
        Message("Bets are secret. With none, you play {least:chips}.", least=LEAST_BET),
        Message(
            "{ready:,} of {players:,} have pressed **Deal**. Cards come by {time}.",
            ready=ready,
            players=len(contenders),
            time=scene.ends,
        ),
    ]


def _betting_rows(scene: Scene) -> list[ActionRow]:
    """They are lit whether or not bets are down, which is nobody else's business."""
    if scene.table.is_decided:
        return [_last_row(scene)]
    amend = [
        button(Message("Amount…"), scene.id("ask-bet")),
        button(Message("Undo"), scene.id("undo")),
        button(Message("Clear"), scene.id("clear")),
    ]
    return [betting.chip_row(scene), amend, _last_row(scene)]


def _last_row(scene: Scene) -> ActionRow:
    table = scene.table
    is_betting = not (table.in_play or scene.revealed or table.is_decided)
    may_repeat = is_betting and bool(table.round)
    return [
        button(Message("Deal"), scene.id("deal"), Style.GREEN, enabled=is_betting),
        button(Message("Again"), scene.id("again:1"), Style.BLUE, enabled=may_repeat),
        button(Message("My hand"), scene.id("own")),
    ]


def overview(scene: Scene, player: int) -> Screen:
    """`/tournament standings`."""
    contest = scene.table.contest
    assert contest
    if contest.state is State.LOBBY:
        return page(name(contest), lobby.lines(scene, contest.terms), colour=Colour.GOLD)
    played = Message(
        "{played} of {rounds} rounds have been played.",
        played=contest.played,
        rounds=contest.terms.rounds,
    )
    own = standings.own_place(contests.standings(scene.table, scene.players), player)
    return page(name(contest), [played, *standings.top(scene, 20), "", *own], colour=Colour.GOLD)
