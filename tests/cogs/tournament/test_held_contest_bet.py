"""A bet for a tournament's next round that the last round has left too little for."""

from asyncio import sleep

from tests.cogs.tournament.test_faults import open_lobby


async def test_a_held_bet_that_cannot_be_paid_is_reported(venue):
    ann, table = venue.ann, await open_lobby(venue)
    venue.stack("5h Tc 6d Ts 2c")
    await sleep(61)
    await ann.slash(venue.channel, "bet", amount="400")
    await venue.world.until(lambda: "Stand" in table.buttons, within=60)
    await ann.slash(venue.channel, "bet", amount="600")
    await venue.play(ann, table, "Double")
    await venue.play(venue.ben, table, "Stand")
    await sleep(8)
    [receipt] = [m for m in venue.channel.messages if "stack **200**" in m.text]
    assert "more than your stack" in receipt.text
