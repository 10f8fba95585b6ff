"""A contest's message, from its lobby on, and its receipts. No bet shows until the deal."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.casino import Casino
from bot.chat.screen import ActionRow, Colour, Screen, Style, button, joined, page
from bot.chat.table.hands import Faces
from bot.chat.table.scene import Scene
from bot.engine import CHIP, LARGEST_CROWD, CrowdRound, Message, Text
from bot.text import words
from cogs.blackjack.views import betting, crowd, receipts
from cogs.tournament.rules import LEAST_BET, STACK, Contest, State, Terms, shares
from cogs.tournament.state import (
    contenders,
    contest_of,
    entrants,
    is_contending,
    is_decided,
    is_entrant,
)
from cogs.tournament.views import standings
from cogs.tournament.views.standings import BADGE, COLOUR

NAMED = 20
SHOWN_IN_PLAY = 5
RoleCheck = Callable[[int, Casino, int], bool]
"""Says whether the bot could give a role in a server just now."""


def draw(scene: Scene, can_give: RoleCheck) -> Screen:
    table, contest, round = scene.table, contest_of(scene.table), scene.table.round
    if contest.state is State.LOBBY:
        embed = scene.embed(_badged(contest), COLOUR, lambda _: _lobby_lines(scene, can_give))
        return Screen(embed, _lobby_rows(scene, contest.terms))
    if contest.state is State.CALLED_OFF:
        return page(_badged(contest), standings.called_off(contest), colour=Colour.EVEN)
    if isinstance(round, CrowdRound) and (table.in_play or scene.revealed):
        title = _title(contest, contest.played + bool(table.in_play))
        embed = scene.embed(title, COLOUR, partial(_in_play, scene, round))
        unaided = replace(scene, casino=replace(scene.casino, hints=False))
        rows = crowd.play_rows(unaided, round) + scene.addressed([[crowd.own_button()]])
    else:
        is_over = contest.is_over or is_decided(table)
        title = _title(contest, contest.played + (not is_over))
        embed = scene.embed(title, COLOUR, partial(_ended if is_over else _between, scene))
        rows = [] if is_over else _betting_rows(scene)
    return Screen(embed, rows, crowd.board(scene, round) if isinstance(round, CrowdRound) else None)


def name(contest: Contest) -> Message:
    return Message("Duel") if contest.terms.is_duel else Message("Tournament")


def _badged(contest: Contest) -> str:
    return f"{BADGE} {name(contest)}"


def _title(contest: Contest, round: int) -> Message:
    values = {"contest": _badged(contest), "round": round, "rounds": contest.terms.rounds}
    return Message("{contest} · round {round} of {rounds}", **values)


def _in_play(scene: Scene, round: CrowdRound, faces: Faces) -> list[Text]:
    return [*crowd.in_play(scene, round, faces), "", *_standings(scene, SHOWN_IN_PLAY)]


def _standings(scene: Scene, most: int = standings.SHOWN) -> list[Text]:
    return [f"{BADGE} **{Message('Standings')}**", *standings.top(scene, most)]


def _last_hands(scene: Scene, faces: Faces) -> list[Text]:
    round = scene.table.round
    return [*crowd.result(scene, round, faces), ""] if isinstance(round, CrowdRound) else []


def _ended(scene: Scene, faces: Faces) -> list[Text]:
    """Show how the last round went. The standings are left to the podium, which follows."""
    return [*_last_hands(scene, faces), Message("That was the last round.")]


def _between(scene: Scene, faces: Faces) -> list[Text]:
    table, contest = scene.table, contest_of(scene.table)
    is_last = contest.played + 1 == contest.terms.rounds
    prompt = Message("Last round! Bet in secret") if is_last else Message("Bet in secret")
    still_in = contenders(table)
    ready = Message(
        "{ready:,} of {players:,} ready · cards by {time}",
        ready=sum(table.seat(player).ready for player in still_in),
        players=len(still_in),
        time=scene.ends,
    )
    return [*_last_hands(scene, faces), *_standings(scene), "", f"**{prompt}**", ready]


def _betting_rows(scene: Scene) -> list[ActionRow]:
    """Build the betting buttons. All are lit, since who has a bet down is secret."""
    amend = [
        button(Message("Amount…"), "ask-bet"),
        button(Message("Undo"), "undo"),
        button(Message("Clear"), "clear"),
    ]
    deal = button(Message("Deal"), "deal", Style.GREEN)
    again = betting.again_button(enabled=bool(scene.table.round))
    last = [deal, again, crowd.own_button()]
    return scene.addressed([betting.chip_row(scene.table.rules), amend, last])


def overview(scene: Scene, player: int, can_give: RoleCheck) -> Screen:
    """Draw the answer to `/tournament standings`."""
    contest = contest_of(scene.table)
    if contest.state is State.LOBBY:
        return page(_badged(contest), _lobby_lines(scene, can_give), colour=COLOUR)
    if contest.state is State.CALLED_OFF:
        return draw(scene, can_give)
    if standings.is_final(scene):
        progress = Message("Final standings")
    else:
        counts = {"played": contest.played - bool(scene.revealed), "rounds": contest.terms.rounds}
        progress = Message("Rounds played: {played} of {rounds}", **counts)
    lines = [progress, *standings.top(scene, 20), "", *standings.own_place(scene, player)]
    return page(_badged(contest), lines, colour=COLOUR)


def record(won: int, played: int) -> Message:
    """Word a line of `/stats`."""
    return Message("Tournaments: {won:,} won of {played:,}", won=won, played=played)


def _lobby_lines(scene: Scene, can_give: RoleCheck) -> list[Text]:
    terms = contest_of(scene.table).terms
    if terms.role and not can_give(scene.key.guild, scene.casino, terms.role):
        terms = terms._replace(role=0)
    rounds = Message("One round", "{count} rounds", count=terms.rounds)
    game: list[Text] = [
        Message("**{rounds}** · same cards for all", rounds=rounds),
        Message("Each stack starts at {stack:chips}. The biggest wins.", stack=STACK),
    ]
    return _duel(scene, terms, game) if terms.is_duel else _tournament(scene, terms, game)


def _lobby_rows(scene: Scene, terms: Terms) -> list[ActionRow]:
    if terms.is_duel:
        accept = button(Message("Accept"), scene.id("accept"), Style.GREEN)
        return [[accept, button(Message("No thanks"), scene.id("refuse"))]]
    join = button(Message("Join"), scene.id("join"), Style.GREEN)
    start = button(Message("Start"), scene.id("start"), Style.BLUE)
    return [[join, button(Message("Leave"), scene.id("quit")), start]]


def _duel(scene: Scene, terms: Terms, game: list[Text]) -> list[Text]:
    host, invited = scene.name(terms.host), scene.name(terms.invited)
    lines = [Message("{host} challenges {invited}.", host=host, invited=invited), *game]
    if terms.buy_in:
        stake = words.chips(scene.casino, terms.buy_in)
        lines.append(Message("Each pays {stake}. The winner takes both.", stake=stake))
    ends = words.when(terms.starts_at, "t")
    return [*lines, Message("Accept by {time}.", time=ends)]


def _tournament(scene: Scene, terms: Terms, game: list[Text]) -> list[Text]:
    start = Message(
        "Starts {at:date}, or when {host} presses **Start**.",
        at=terms.starts_at,
        host=scene.name(terms.host),
    )
    players, most = entrants(scene.table), _most_entrants(terms, scene.casino)
    count = Message("One player", "{count:,} players", count=len(players))
    if most < LARGEST_CROWD:
        count = Message("{count:,} of {most:,} players", count=len(players), most=most)
    names = ", ".join(map(scene.name, players[:NAMED])) + (" …" if players[NAMED:] else "")
    return [*game, "", *_stakes(scene, terms), start, "", f"**{count}**", names]


def _stakes(scene: Scene, terms: Terms) -> list[Text]:
    """Say what it costs, and what each place would win if it began now."""
    casino, count = scene.casino, max(len(entrants(scene.table)), 2)  # it takes two
    cost = Message("Buy-in: {buy_in}", buy_in=words.chips(casino, terms.buy_in))
    lines: list[Text] = [cost if terms.buy_in else Message("Free to join")]
    if pool := terms.pool(count):
        paid = zip(standings.MEDALS, shares(count), strict=False)
        won = [f"{medal} **{words.figure(pool * share // 100)}**" for medal, share in paid]
        lines.append(Message("Prizes so far: {prizes}", prizes=" · ".join(won)))
    if terms.role:
        lines.append(Message("The winner gets {role}.", role=f"<@&{terms.role}>"))
    return lines


def _most_entrants(terms: Terms, casino: Casino) -> int:
    """Count how many may join. What one could win from the others must fit the gift cap."""
    if not (terms.capped and terms.buy_in):
        return LARGEST_CROWD
    return min(LARGEST_CROWD, casino.gift_cap * CHIP // terms.buy_in + 1)


def receipt(scene: Scene, player: int) -> Screen:
    """Tell one entrant in private their hand, their secret bet and their place."""
    contest = contest_of(scene.table)
    return Screen(text=joined([f"**{_badged(contest)}**", *_own_lines(scene, contest, player)]))


def _own_lines(scene: Scene, contest: Contest, player: int) -> list[Text]:
    table, round = scene.table, scene.table.round
    if contest.state is State.CALLED_OFF:
        return standings.called_off(contest)
    if not is_entrant(table, player):
        return [_to_onlooker(contest, player)]
    if contest.state is State.LOBBY:
        return [Message("You have joined. Play more than half of the rounds to win.")]
    lines: list[Text] = []
    if isinstance(round, CrowdRound) and player in round.boxes:
        lines += receipts.of_round(scene, round, player)
    lines += standings.own_place(scene, player)
    if standings.is_final(scene) and (prize := standings.prizes(scene).get(player)):
        lines.append(Message("You win {prize}.", prize=words.chips(scene.casino, prize)))
    return lines + _next_bet(scene, player)


def _to_onlooker(contest: Contest, player: int) -> Message:
    if contest.state is State.RUNNING and player == contest.terms.host:
        return Message("It has begun, with you as its host.")
    return Message("You are not in this game. Try `/blackjack`.")


def _next_bet(scene: Scene, player: int) -> list[Text]:
    table, seat = scene.table, scene.table.seat(player)
    if not table.is_open or is_decided(table) or not is_contending(table, player):
        return []
    stack = table.stacks.get(player)
    if stack and (table.in_play or seat.ready):
        return [Message("Your next bet is **{bet:chips}**.", bet=stack.amount)]
    if stack:
        return [
            Message("Your bet is **{bet:chips}**. Press **Deal** when ready.", bet=stack.amount)
        ]
    if table.in_play or scene.revealed:
        return []
    prompt = Message("Bet, or press **Deal** to play {least:chips}.", least=LEAST_BET)
    if seat.held_by:
        return [Message("⚠️ Your bet was more than your stack."), prompt]
    return [prompt]
