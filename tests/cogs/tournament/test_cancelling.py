"""Calling off a tournament, and answering `/bet`, twice at once."""

from asyncio import gather, sleep

from tests.cogs.tournament.test_faults import open_lobby, wallets


async def test_two_cancels_at_once_call_it_off_once(venue):
    lobby = await open_lobby(venue)
    admins = [venue.guild.join(venue.world.user(name), manage_guild=True) for name in "AB"]
    answers = await gather(*(admin.slash(venue.channel, "tournament cancel") for admin in admins))
    await sleep(3)
    assert sum("Every buy-in was returned" in each.message.text for each in answers) == 1
    assert "Called off" in lobby.text
    assert wallets(venue) == [(1000, 0), (1000, 0)]
    standings = await venue.ann.slash(venue.channel, "tournament standings")
    assert "Called off" in standings.message.text


async def test_a_double_tap_on_the_table_bets_once(venue):
    await open_lobby(venue)
    question = (await venue.ann.slash(venue.channel, "bet", amount="100")).message
    await gather(venue.ann.press(question, "Table"), venue.ann.press(question, "Table"))
    await sleep(1)
    assert venue.chips(venue.ann) == (800, 200)
    assert any("Ann" in table.text and "Deal" in table.buttons for table in venue.tables)
