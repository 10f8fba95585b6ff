"""Tournaments and duels, as their players see them."""

import pytest

from bot.store.audit import audit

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
    assert "2 players have joined" in table.text
    assert "The pool is **700** chips" in table.text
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
    assert "place **2** of 2" in (await ben.press(table, "My hand")).text
    assert (await ada.chips(), await ben.chips()) == (900, 900)

    await play(casino, table, SIXTEEN_DRAWS_5, {ada: ("200", "Stand"), ben: ("200", "Hit")})
    await casino.wait(8)
    assert "`1` **Ben** 1,210 · wins **700** chips" in table.text
    assert table.buttons == []
    assert (await ada.chips(), await ben.chips()) == (900, 1600)
    assert "No rounds yet" in (await ben.run("stats")).text
    assert "secret" in (await ben.run("verify")).text.lower()


async def test_leaving_or_too_few_players_return_the_buy_in(casino, ada, ben):
    table = await lobby_of(ada, ada, ben, buy_in="50", starts_in="2 min")
    await ben.press(table, "Join", "Leave", "Leave")
    assert (await ada.chips(), await ben.chips()) == (950, 1000)
    assert "takes two" in (await ada.press(table, "Start")).text
    await casino.wait(125)
    assert "called off, and every buy-in was returned" in table.text
    assert await ada.chips() == 1000


async def test_a_host_cannot_call_off_what_has_begun_but_an_owner_can(casino, owner, ada, ben):
    table = await lobby_of(ada, ada, ben, buy_in="50")
    assert "has a tournament already" in (await ben.run("tournament start")).text
    assert "Its host can" in (await ben.run("tournament cancel")).text
    await ada.press(table, "Start")
    assert "ask staff" in (await ada.run("tournament cancel")).text
    await owner.run("tournament cancel")
    assert (await ada.chips(), await ben.chips()) == (1000, 1000)


async def test_a_member_adds_no_prize(ada):
    assert "Only owners and staff" in (await ada.run("tournament start", prize="5")).text


async def test_a_duel_leaves_the_channels_table_alone(casino, ada, ben):
    cleo = casino.people[2]
    call = await ada.run("duel", user=ben, stake="200")
    assert f"<@{ben.id}>" in call.text
    duel = casino.latest("challenges")
    assert "for someone else" in (await cleo.press(duel, "Accept")).text
    await ben.press(duel, "Accept")
    await cleo.run("bet", amount="5")
    assert await cleo.chips() == 995
    await cleo.press(casino.latest("Blackjack table"), "Leave")
    await play(casino, duel, SIXTEEN_DRAWS_5, {ada: ("all", "Stand"), ben: (None, "Hit")})
    await casino.wait(8)
    assert "`2` **Ada** 0 · out" in duel.text
    assert (await ada.chips(), await ben.chips()) == (800, 1200)

    assert "300" in (await ada.run("give", user=cleo, amount="301")).text
    assert "past the cap" in (await ada.run("duel", user=cleo, stake="301")).text
    await cleo.run("duel", user=ben, stake="301")
    assert "past the cap" in (await ben.press(casino.latest("challenges"), "Accept")).text


async def test_a_duel_can_be_declined_and_a_new_account_plays_only_for_nothing(
    casino, owner, ada, ben
):
    await ada.run("duel", user=ben, stake="200")
    assert "duel open already" in (await ada.run("duel", user=owner)).text
    await ben.press(casino.latest("challenges"), "No thanks")
    assert await ada.chips() == 1000
    await owner.run("casino gifts", account_age=3650)
    assert "too new" in (await ada.run("duel", user=ben, stake="1")).text
    assert "challenged" in (await ada.run("duel", user=ben)).text


async def test_a_season_returns_the_buy_ins_before_it_keeps_the_standings(casino, owner, ada, ben):
    table = await lobby_of(owner, ada, ben, buy_in="400")
    await owner.press(table, "Start")
    question = await owner.run("casino season")
    await owner.press(question, question.buttons[0])
    await casino.wait(2)
    assert "called off" in table.text
    assert {kept for (kept,) in await casino.db.read("SELECT balance FROM standings")} == {100_000}
