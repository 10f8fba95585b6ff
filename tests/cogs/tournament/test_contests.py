"""Tournaments, as their players see them."""

import pytest

from bot.casino.audit import audit

TWENTY_BEATS_19 = "Th 9c Td Ts"
SIXTEEN_DRAWS_5 = "Th 9c 6d Ts 5c"


@pytest.fixture(autouse=True)
async def _books_balance(casino, owner):
    await owner.run("casino gifts", account_age=0)
    yield
    assert (await audit(casino.db)).faults == []


async def lobby_of(host, *players, **options):
    lobby = await host.run("tournament start", **options)
    for player in players:
        assert "You have joined" in (await player.press(lobby, "Join")).text
    return lobby


async def play(casino, table, cards, moves):
    """One round. `moves` gives each player's bet, if any, and their moves."""
    casino.stack(cards)
    await casino.wait(2)
    for player, (bet, *_) in moves.items():
        if bet:
            await player.run("bet", amount=bet)
        await player.press(table, "Deal")
    await casino.wait(7)
    for step in (1, 2):
        for player, theirs in moves.items():
            if theirs[step:]:
                await player.press(table, theirs[step])
        await casino.wait(2)
    await casino.wait(2)


async def test_a_tournament_from_its_lobby_to_its_prize(casino, owner, ada, ben):
    table = await lobby_of(owner, ada, ben, rounds=2, prize="500", buy_in="100")
    await casino.wait(2)
    assert "2 players" in table.text
    assert "🥇 **700**" in table.text
    assert "Only its host" in (await ada.press(table, "Start")).text
    await owner.press(table, "Start")

    await casino.wait(2)
    assert "Your bet is **333**" in (await ada.run("bet", amount="333")).text
    await casino.wait(2)
    assert "333" not in table.text
    assert "333" not in (await ben.run("tournament standings")).text
    await play(casino, table, TWENTY_BEATS_19, {ada: (None, "Stand"), ben: (None, "Stand")})
    assert "`1` **Ada** 1,333 (+333)\n`2` **Ben** 1,010 (+10)" in table.text
    assert "Last round!" in table.text
    assert "Place **2** of 2" in (await ben.press(table, "My hand")).text
    assert (await ada.chips(), await ben.chips()) == (900, 900)

    await play(casino, table, SIXTEEN_DRAWS_5, {ada: ("200", "Stand"), ben: ("200", "Hit")})
    await casino.wait(8)
    assert "`1` **Ben** 1,210 · wins **700** chips" in casino.latest("wins!").text
    assert "1,210" not in table.text
    assert table.buttons == []
    assert (await ada.chips(), await ben.chips()) == (900, 1600)
    stats = (await ben.run("stats")).text
    assert ("Tournaments: 1 won of 1" in stats, "Profit" in stats) == (True, False)
    assert "secret" in (await ben.run("verify")).text.lower()


async def test_nobody_is_named_the_winner_while_the_dealer_still_plays(casino, owner, ada, ben):
    table = await lobby_of(owner, ada, ben, rounds=1, prize="500")
    await owner.press(table, "Start")
    await play(casino, table, TWENTY_BEATS_19, {ada: ("200",), ben: ("100",)})
    await ben.press(table, "Stand")
    await ada.press(table, "Stand")
    await owner.run("tournament cancel")  # it is decided, so this pays it at once
    assert await ada.chips() == 1500
    assert "500" not in (await ada.press(table, "My hand")).text + table.text
    await casino.wait(10)
    assert "wins **500**" in (await ben.run("tournament standings")).text


async def test_leaving_or_too_few_players_return_the_buy_in(casino, ada, ben):
    table = await lobby_of(ada, ada, ben, buy_in="50", starts_in="2 min")
    await ben.press(table, "Join", "Leave", "Leave")
    assert (await ada.chips(), await ben.chips()) == (950, 1000)
    assert "takes two" in (await ada.press(table, "Start")).text
    await casino.wait(125)
    assert "fewer than two players.\nEvery buy-in was returned" in table.text
    assert await ada.chips() == 1000


async def test_a_host_cannot_call_off_what_has_begun_but_an_owner_can(casino, owner, ada, ben):
    table = await lobby_of(ada, ada, ben, buy_in="50")
    assert "has a tournament already" in (await ben.run("tournament start")).text
    assert "Only staff" in (await ben.run("tournament cancel")).text
    await ada.press(table, "Start")
    assert "Only staff" in (await ada.run("tournament cancel")).text
    await owner.run("tournament cancel")
    assert (await ada.chips(), await ben.chips()) == (1000, 1000)


async def test_a_member_adds_no_prize(ada):
    assert "Only staff" in (await ada.run("tournament start", prize="5")).text


async def test_a_season_returns_the_buy_ins_before_it_keeps_the_standings(casino, owner, ada, ben):
    table = await lobby_of(owner, ada, ben, buy_in="400")
    await owner.press(table, "Start")
    question = await owner.run("casino season")
    await owner.press(question, question.buttons[0])
    await casino.wait(2)
    assert "Called off" in table.text
    assert {kept for (kept,) in await casino.db.read("SELECT balance FROM standings")} == {100_000}
