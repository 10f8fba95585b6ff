"""A contest before it begins."""

from bot.casino.contests import LEAST_BET, STACK, Terms, scale
from bot.engine import Message
from bot.views import words
from bot.views.scene import Scene
from bot.views.screen import ActionRow, Style, button

NAMED = 20


def lines(scene: Scene, terms: Terms) -> list[str]:
    game = Message(
        "One round, on the same cards for all. Each player gets a stack of {stack:chips} for "
        "this game alone, and bets {least:chips} or more. The biggest stack wins.",
        "{count} rounds, on the same cards for all. Each player gets a stack of {stack:chips} for "
        "this game alone, and bets {least:chips} or more a round. The biggest stack wins.",
        count=terms.rounds,
        stack=STACK,
        least=LEAST_BET,
    )
    return _duel(scene, terms, game) if terms.is_duel else _tournament(scene, terms, game)


def rows(scene: Scene, terms: Terms) -> list[ActionRow]:
    if terms.is_duel:
        accept = button(Message("Accept"), scene.id("accept"), Style.GREEN)
        return [[accept, button(Message("No thanks"), scene.id("refuse"))]]
    return [
        [
            button(Message("Join"), scene.id("join"), Style.GREEN),
            button(Message("Leave"), scene.id("quit")),
            button(Message("Start"), scene.id("start"), Style.BLUE),
        ]
    ]


def _duel(scene: Scene, terms: Terms, game: Message) -> list[str]:
    host, invited = scene.name(terms.host), scene.name(terms.invited)
    lines = [Message("{host} challenges {invited}.", host=host, invited=invited), game]
    if terms.buy_in:
        stake = words.chips(scene.casino, terms.buy_in)
        lines.append(Message("Each puts up {stake}, and the winner takes both.", stake=stake))
    return [
        *lines,
        Message("The offer stands until {time}.", time=words.when(terms.starts_at, "t")),
    ]


def _tournament(scene: Scene, terms: Terms, game: Message) -> list[str]:
    start = Message(
        "It starts {at:date}, or when {host} presses **Start**.",
        at=terms.starts_at,
        host=scene.name(terms.host),
    )
    entrants = scene.table.entrants
    joined = Message("One player has joined", "{count:,} players have joined", count=len(entrants))
    heading = joined if entrants else Message("Nobody has joined yet")
    names = ", ".join(map(scene.name, entrants[:NAMED])) + (" …" if entrants[NAMED:] else "")
    return [game, *_stakes(scene, terms), start, f"### {heading}", names]


def _stakes(scene: Scene, terms: Terms) -> list[str]:
    casino, entrants = scene.casino, len(scene.table.entrants)
    lines: list[str] = []
    if terms.buy_in:
        lines.append(Message("Joining costs {buy_in}.", buy_in=words.chips(casino, terms.buy_in)))
    else:
        lines.append(Message("It is free to join."))
    if terms.buy_in or terms.prize:
        lines.append(Message("The pool is {pool}.", pool=words.chips(casino, terms.pool(entrants))))
        lines.append(
            Message(
                "The winner takes it. Four players share it {two}, and six or more {three}.",
                two="/".join(map(str, scale(4))),
                three="/".join(map(str, scale(6))),
            )
        )
    if terms.role:
        lines.append(Message("The winner gets {role}.", role=f"<@&{terms.role}>"))
    return lines
