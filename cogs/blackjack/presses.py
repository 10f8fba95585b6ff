"""The presses that play a round at any table, and those that bet at a shared one."""

import asyncio
from collections.abc import Sequence
from functools import partial

from bot.casino import players
from bot.chat.screen import ActionRow, Screen, amount_form, route
from bot.chat.table.scene import ROUTE
from bot.engine import Decision, Message, Move, Refusal
from bot.engine.chips import HALF_CHIP
from bot.rounds.record import Record
from bot.tables import BaseTable, Draft, Outdated, betting, dealing, early, taps
from bot.text.amounts import Bounds, read_amount
from bot.text.words import figure
from cogs.blackjack.press import Action, Press, PressHandler
from cogs.blackjack.views import moves, receipts
from cogs.blackjack.views.betting import side_bets_form
from cogs.coach import jobs, tips
from cogs.coach import views as coach
from cogs.coach.hooks import check_may_advise

_LIMIT = Message("You can insure for {most:chips} at most.")
_STEPS = Message("Insurance goes in steps of half a chip.")
_TOO_LATE = Message("The cards are already dealt. Use `/bet` for the next round.")
_LEAVING = Message("You leave after this round. Your hand still plays.")


async def _move(press: Press) -> None:
    move = Move(press.value)

    def play(draft: Draft, player: int) -> Screen | Draft:
        taps.check_move(draft, player, press.seen)
        if draft.table.mode.is_shared and (coming := early.next_to_pick(draft, player)):
            early.pick(draft, player, coming[0], move)
            return _panel(press, draft, player, coming[0])
        dealing.play(draft, player, move)
        return draft

    made = await (press.act_seated if move in (Move.HIT, Move.STAND) else press.act)(play)
    if isinstance(made, Screen):
        await press.message.panels.give(press.reply, press.player, made, is_hint=False)
    else:
        await _show_move(press, made)


async def _pick(press: Press) -> None:
    """Pick a move on the private panel. If its turn has come meanwhile, it is made at once."""
    number, name = press.value.split(",")
    box, move = int(number), None if name in (moves.NO_PICK, moves.SHOW) else Move(name)

    def change(draft: Draft, player: int) -> Screen:
        round = draft.table.in_play
        if round and press.seen.version == draft.table.dealt:
            if box in early.to_come(draft, player):
                if name != moves.SHOW:
                    early.pick(draft, player, box, move)
                return _panel(press, draft, player, box)
            is_first_move = round.turn == (box, 0) and early.is_unplayed(round, box)
            if move and is_first_move and round.boxes[box].player == player:
                dealing.play(draft, player, move)
                return Screen(text=Message("It was your turn, so you played that move."))
        return Screen(text=Message("Too late to pick. Use the table's buttons."))

    panel = await press.act(change)
    if not panel.rows:
        press.bot.messages.changed(press.session)
    await press.message.panels.update(press.reply, press.player, panel)


def _panel(press: Press, draft: Draft, player: int, box: int) -> Screen:
    coming, chosen = early.to_come(draft, player), draft.table.seat(player).chosen
    prefix = route(ROUTE, "shared", draft.key.id, draft.table.dealt, "pick")
    return moves.panel(prefix, box, coming, chosen, press.bot.messages.faces)


async def _ask_insurance(press: Press) -> None:
    most, id = await press.act(_most_insurance), press.form_id("insure")
    label = Message("From {least:chips} to {most:chips}", least=HALF_CHIP, most=most)
    form = amount_form(Message("Insurance"), id, label, figure(5 * HALF_CHIP), figure(most))
    await press.reply.ask(form)


async def _insure(press: Press) -> None:
    def play(draft: Draft, player: int) -> Draft:
        taps.check_move(draft, player, press.seen)
        most = _most_insurance(draft, player)
        # The form asks for a part of the most allowed, so that is what `half` is a share of.
        bounds = Bounds(most, HALF_CHIP, most, HALF_CHIP, _LIMIT, _STEPS)
        amount = read_amount(press.reply.chosen, bounds, draft.casino.chip_name)
        dealing.play(draft, player, Move.INSURE, amount)
        return draft

    await _show_move(press, await press.act(play))


def _most_insurance(draft: Draft, player: int) -> int:
    round, box = dealing.asked_of(draft, player)
    decision = round.decision(box, draft.players[player].funds)
    if objection := decision.objection(Move.INSURE):
        raise Refusal(objection)
    return decision.most_insurance


async def _hint(press: Press) -> None:
    def ask(draft: Draft, player: int) -> tuple[Decision, Sequence[ActionRow]]:
        decision, coming = dealing.take_hint(draft, player), early.next_to_pick(draft, player)
        return decision, _panel(press, draft, player, coming[0]).rows if coming else []

    bot, user = press.bot, press.reply.interaction.user.id
    await check_may_advise(bot, user, bot.now())
    decision, rows = await press.act(ask)
    advice = await bot.worker.run(jobs.advise, decision)
    screen = coach.hint(advice, bot.messages.faces)._replace(rows=rows)
    if rows:
        await press.message.panels.give(press.reply, press.player, screen, is_hint=True)
    else:
        await press.reply.send(screen)


async def _ping(press: Press) -> None:
    visit = await press.bot.look(press.reply.interaction)
    if visit.player.id == players.NOBODY:
        raise Refusal("Pings are for players. Place a bet first.")
    player = await players.toggle_ping(press.bot.db, visit.player.id)
    await press.reply.say(
        Message("I will ping you on your turn. Press again to stop.")
        if player.ping
        else Message("No more pings.")
    )


async def _show_move(press: Press, draft: Draft) -> None:
    """Answer a move. A solo result names any mistake, by a later edit if it needs the worker."""
    player = press.session.player_of(press.reply.interaction.user.id)
    if draft.settled and draft.table.solo and player and player.tips:
        press.bot.background.start(_tip(press, draft.settled, draft.table.dealt))
        await asyncio.sleep(0)  # long enough for a tip whose odds are known
    await press.show()


async def _tip(press: Press, record: Record, dealt: int) -> None:
    if slip := await tips.worst_slip(press.bot.worker, record):
        press.message.add_tip(dealt, coach.tip(slip))


MOVES: dict[str, PressHandler] = {
    "move": _move,
    "pick": _pick,
    "ask-insurance": _ask_insurance,
    "insure": _insure,
    "hint": _hint,
    "ping": _ping,
}


def _check_undealt(table: BaseTable, form: int | None = None) -> None:
    """Refuse a bet whose round has been dealt. `form` is the version in a form's id."""
    if table.in_play or form not in (None, table.dealt):
        raise Outdated(_TOO_LATE)


async def _amend(
    press: Press, action: Action[object], form: int | None = None, *, is_bet: bool = True
) -> None:
    """Change a player's chips before the deal, and show the table."""

    def amend(draft: Draft, player: int) -> None:
        _check_undealt(draft.table, form)
        action(draft, player)

    await (press.bet if is_bet else press.act)(amend)
    await press.show()


async def _ask_amount(press: Press) -> None:
    table = await press.session.look()
    _check_undealt(table)
    label, hint = Message("Amount to add"), Message("Such as 250, half or 1.5k")
    id = press.form_id("bet", version=table.dealt)
    await press.reply.ask(amount_form(Message("Bet"), id, label, hint))


async def _amount(press: Press) -> None:
    await _amend(press, partial(betting.add, amount=press.reply.chosen), press.seen.version)


async def _ask_side_bets(press: Press) -> None:
    async with press.in_order:
        visit = await press.bot.look(press.reply.interaction)
        table = await press.session.look()
    _check_undealt(table)
    box = betting.picked_box(table, visit.player.id)
    stack = table.stacks[box]
    title = (
        Message("Side bets") if table.mode.is_crowd else Message("Side bets on box {box}", box=box)
    )
    id = press.form_id("sides", version=table.dealt)
    await press.reply.ask(side_bets_form(title, id, stack.side_bets, stack.amount))


async def _side_bets(press: Press) -> None:
    place = partial(betting.set_side_bets, side_bets=press.typed_side_bets)
    await _amend(press, place, press.seen.version)


async def _leave(press: Press) -> None:
    await press.act(betting.leave)
    await press.show(_LEAVING if betting.is_playing(press.session.table, press.player) else None)


async def _deal(press: Press) -> None:
    await press.act(betting.ready)
    await press.show()


async def _again(press: Press) -> None:
    await press.bet(betting.repeat)
    await press.show()


async def _own_hand(press: Press) -> None:
    await press.session.look()
    await press.show()


async def _more(press: Press) -> None:
    await press.session.look()
    await press.reply.send(receipts.more(press.message.scene, press.player))


AT_SHARED_TABLES: dict[str, PressHandler] = MOVES | {
    "chip": lambda press: _amend(press, partial(betting.add, amount=int(press.value))),
    "box": lambda press: _amend(press, partial(betting.choose, box=int(press.reply.chosen))),
    "undo": lambda press: _amend(press, betting.undo, is_bet=False),
    "clear": lambda press: _amend(press, betting.clear, is_bet=False),
    "ask-bet": _ask_amount,
    "bet": _amount,
    "ask-side": _ask_side_bets,
    "sides": _side_bets,
    "leave": _leave,
    "deal": _deal,
    "again": _again,
    "own": _own_hand,
    "more": _more,
}
