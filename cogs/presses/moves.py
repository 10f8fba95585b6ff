"""The presses that play a round, or ask about it."""

from functools import partial

from bot.casino.amounts import Bounds, Limit, read_amount
from bot.coach import jobs
from bot.engine import Message, Move, Refusal, figure
from bot.engine.chips import HALF_CHIP
from bot.store import players
from bot.tables import Draft, dealing, taps
from bot.views import coach
from bot.views.screen import amount_form
from cogs.presses.press import Press

_LIMIT = Limit(
    "the insurance limit", Message("{amount:chips} is above the insurance limit of {most:chips}.")
)
_STEPS = Message("Insurance goes in steps of half a chip.")


async def move(press: Press) -> None:
    move, interaction = Move(press.value), press.reply.interaction

    def play(draft: Draft, player: int) -> None:
        press.reply.check_alive()
        taps.check_move(draft, player, move, press.seen)
        dealing.play(draft, player, move)

    seated = press.session.player_of(interaction.user.id)
    if seated and move in (Move.HIT, Move.STAND):  # most presses; they need no look at a wallet
        async with press.in_order:
            await press.session.change(partial(play, player=seated.id), cause=interaction.id)
    else:
        await press.act(play)
    await press.show()


async def ask_insurance(press: Press) -> None:
    most = figure(await press.act(_most_insurance))
    form = amount_form("Insurance", press.form_id("insure"), f"From 0.5 to {most}", "2.5", most)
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


def _most_insurance(draft: Draft, player: int) -> int:
    round, box = dealing.asked_of(draft, player)
    decision = round.decision(box, draft.players[player].funds)
    if objection := decision.objection(Move.INSURE):
        raise Refusal(objection)
    return decision.most_insurance


async def hint(press: Press) -> None:
    decision = await press.act(dealing.take_hint)
    values = await press.bot.worker.run(jobs.move_values, decision)
    casino, faces = press.session.casino, press.bot.messages.faces
    await press.reply.send(coach.hint(casino, decision, values, faces))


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
