"""The presses that play a round, or ask about it."""

from functools import partial

from bot.casino.amounts import Bounds, Limit, read_amount
from bot.coach import jobs
from bot.engine import Decision, Message, Move, Refusal
from bot.engine.chips import HALF_CHIP
from bot.store import players
from bot.tables import Draft, dealing, early, taps
from bot.views import coach
from bot.views import early as early_view
from bot.views.scene import ROUTE
from bot.views.screen import ActionRow, Screen, amount_form, route
from bot.views.words import figure
from cogs.presses import tips
from cogs.presses.press import Press

_LIMIT = Limit(
    "the insurance limit", Message("{amount:chips} is above the insurance limit of {most:chips}.")
)
_STEPS = Message("Insurance goes in steps of half a chip.")


async def move(press: Press) -> None:
    move, interaction = Move(press.value), press.reply.interaction

    def play(draft: Draft, player: int) -> Screen | None:
        press.reply.check_alive()
        taps.check_move(draft, player, move, press.seen)
        if draft.table.mode.is_shared and (coming := early.next_to_pick(draft, player)):
            return _pick(press, draft, player, coming[0], move)
        dealing.play(draft, player, move)
        return None

    seated = press.session.player_of(interaction.user.id)
    if seated and move in (Move.HIT, Move.STAND):  # most presses; they need no look at a wallet
        async with press.in_order:
            action = partial(play, player=seated.id)
            panel = await press.session.change(action, cause=interaction.id)
    else:
        panel = await press.act(play)
    await (press.reply.send(panel) if panel else press.show())
    tips.follow(press)


async def pick(press: Press) -> None:
    """On the private panel. If the box's turn has come meanwhile, the move is made at once."""
    number, name = press.value.split(",")
    box, move = int(number), None if name == early_view.NO_PICK else Move(name)

    def change(draft: Draft, player: int) -> Screen:
        round = draft.table.in_play
        if round and press.seen.version == draft.table.dealt:
            if box in early.to_come(draft, player):
                return _pick(press, draft, player, box, move)
            is_first_move = round.turn == (box, 0) and early.is_unplayed(round, box)
            if move and is_first_move and round.boxes[box].player == player:
                dealing.play(draft, player, move)
                return Screen(text=Message("Your turn had come, so that move was made."))
        return Screen(text=Message("That turn has come, so nothing was changed. See the table."))

    panel = await press.act(change)
    if not panel.rows:
        press.bot.messages.changed(press.session)
    await press.reply.update(panel)


def _pick(press: Press, draft: Draft, player: int, box: int, move: Move | None) -> Screen:
    early.pick(draft, player, box, move)
    decision, faces = early.to_come(draft, player)[box], press.bot.messages.faces
    return early_view.panel(_pick_id(draft), box, decision, move, faces)


def _pick_id(draft: Draft) -> str:
    return route(ROUTE, "shared", draft.key.id, draft.table.dealt, "pick")


async def ask_insurance(press: Press) -> None:
    most, id = await press.act(_most_insurance), press.form_id("insure")
    label = Message("From {least:chips} to {most:chips}", least=HALF_CHIP, most=most)
    form = amount_form(Message("Insurance"), id, label, figure(5 * HALF_CHIP), figure(most))
    await press.reply.ask(form)


async def insure(press: Press) -> None:
    def play(draft: Draft, player: int) -> None:
        taps.check_move(draft, player, Move.INSURE, press.seen)
        most = _most_insurance(draft, player)
        # The form asks for a part of the most allowed, so that is what `half` is a share of.
        bounds = Bounds(most, HALF_CHIP, most, HALF_CHIP, _LIMIT, _STEPS)
        amount = read_amount(press.reply.chosen, bounds, draft.casino.chip_name)
        dealing.play(draft, player, Move.INSURE, amount)

    await press.act(play)
    await press.show()
    tips.follow(press)


def _most_insurance(draft: Draft, player: int) -> int:
    round, box = dealing.asked_of(draft, player)
    decision = round.decision(box, draft.players[player].funds)
    if objection := decision.objection(Move.INSURE):
        raise Refusal(objection)
    return decision.most_insurance


async def hint(press: Press) -> None:
    def ask(draft: Draft, player: int) -> tuple[Decision, list[ActionRow]]:
        decision, coming = dealing.take_hint(draft, player), early.next_to_pick(draft, player)
        if not coming:
            return decision, []
        picked = draft.table.seat(player).chosen.get(coming[0])
        return decision, early_view.rows(_pick_id(draft), coming[0], decision, picked)

    decision, rows = await press.act(ask)
    advice = await press.bot.worker.run(jobs.advise, decision)
    await press.reply.send(coach.hint(advice, press.bot.messages.faces)._replace(rows=rows))


async def ping(press: Press) -> None:
    visit = await press.bot.look(press.reply.interaction)
    if visit.player.id == players.NOBODY:
        raise Refusal("Pings are for players. Place a bet in the next round, then ask again.")
    player = await players.toggle_ping(press.bot.db, visit.player.id)
    await press.reply.say(
        Message("I will ping you when it is your turn at a table. Press again to stop.")
        if player.ping
        else Message("No more pings.")
    )
