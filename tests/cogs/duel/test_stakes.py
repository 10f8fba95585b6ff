"""A duel's offer and stake keep the limits of a buy-in, and come back whenever one would."""

import asyncio

import pytest

from bot.app.database import make_fit
from bot.casino.audit import audit
from bot.db.backups.register import Entry
from bot.engine import CHIP
from cogs.duel import mode, store
from cogs.duel.rules import Duel
from tests.cogs.duel.test_playing import FIRST_WINS, begun, play_round
from tests.cogs.tournament.test_two_shards import erase, take_break
from tests.loopback import Upload
from tests.support.books import CHANNEL, GUILD, enter

BOTH_WIN = "Th Tc 9c Td Ts 9d"


@pytest.fixture
async def cleo(casino, owner):
    await owner.run("casino gifts", account_age=0)
    yield casino.people[2]
    assert (await audit(casino.db)).faults == []


async def test_a_duel_says_how_it_came_to_nothing_and_pings_once_an_hour(casino, ada, ben):
    async def challenge():
        is_pinged = f"<@{ben.id}>" in (await ada.run("duel", user=ben)).text
        return casino.latest("challenges"), is_pinged

    duel, is_pinged = await challenge()
    await ben.press(duel, "No thanks")
    await casino.wait(2)
    assert is_pinged
    assert "was declined" in duel.text
    assert await ben.player() is None

    duel, is_pinged = await challenge()
    await ada.press(duel, "No thanks")
    await casino.wait(2)
    assert not is_pinged
    assert "withdrew" in duel.text

    duel, _ = await challenge()
    await casino.wait(3902)
    assert "not accepted in time" in duel.text
    assert (await challenge())[1]


async def test_a_duel_can_be_declined_and_a_new_account_plays_only_for_nothing(
    casino, owner, ada, ben, cleo
):
    await ada.run("duel", user=ben, stake="200")
    assert "open duel" in (await ada.run("duel", user=owner)).text
    await ben.press(casino.latest("challenges"), "No thanks")
    assert await ada.chips() == 1000
    await owner.run("casino gifts", account_age=3650)
    assert "too new" in (await ada.run("duel", user=ben, stake="1")).text
    assert "challenged" in (await ada.run("duel", user=owner)).text


async def test_the_winner_takes_both_stakes_and_they_count_as_a_gift(casino, ada, ben, cleo):
    await ada.run("duel", user=ben, stake="200")
    duel = casino.latest("challenges")
    assert "someone else" in (await cleo.press(duel, "Accept")).text
    await ben.press(duel, "Accept")
    await cleo.run("bet", amount="5")
    assert await cleo.chips() == 995
    await casino.wait(2)
    assert "You resigned" in (await ada.press(await ada.press(duel, "Resign"), "Resign")).text
    assert (await ada.chips(), await ben.chips()) == (800, 1200)
    assert "Duels: 1 won of 1" in (await ben.run("stats")).text

    assert "300" in (await ada.run("give", user=cleo, amount="301")).text
    assert "past the gift cap" in (await ada.run("duel", user=cleo, stake="301")).text
    lobby = await ada.run("tournament start", buy_in="301")
    assert "past the gift cap" in (await ada.press(lobby, "Join")).text
    await cleo.run("duel", user=ben, stake="301")
    assert "past the gift cap" in (await ben.press(casino.latest("challenges"), "Accept")).text


async def test_a_buy_in_uses_up_the_cap_for_a_stake(ada, ben, cleo):
    await ada.press(await cleo.run("tournament start", buy_in="300"), "Join")
    assert "past the gift cap" in (await ada.run("duel", user=ben, stake="201")).text


async def as_owner(venue, command, **options):
    owner = venue.guild.join(venue.world.user("Owner"), manage_guild=True)
    answer = (await owner.slash(venue.channel, command, **options)).message
    if answer.buttons:
        await venue.play(owner, answer, answer.buttons[0])


async def set_balance(venue, user):
    await as_owner(venue, "casino set", user=user, amount="40")


async def import_balance(venue, user):
    file = Upload("balances.csv", f"user_id,balance\n{user.id},40".encode())
    await as_owner(venue, "casino import", file=file)


async def start_season(venue, _):
    await as_owner(venue, "casino season")


async def cancel(venue, user):
    await as_owner(venue, "tournament cancel", duel=user)


async def delete_channel(venue, _):
    venue.channel.delete()


async def offer(venue, is_accepted):
    """Ann has staked 100, and perhaps Ben has too."""
    ann, ben = venue.ann, venue.guild.join(venue.ben)
    await ben.slash(venue.channel, "blackjack")
    duel = (await ann.slash(venue.channel, "duel", user=ben, stake="100")).message
    await asyncio.sleep(1)
    if is_accepted:
        await venue.play(ben, duel, "Accept")
    assert venue.chips(ann) == (900, 100)
    assert venue.chips(ben) == ((900, 100) if is_accepted else (1000, 0))
    return duel


@pytest.mark.parametrize("is_accepted", [False, True], ids=["offered", "accepted"])
@pytest.mark.parametrize(
    ("event", "left"),
    [
        (set_balance, 40),
        (import_balance, 40),
        (start_season, 1000),
        (cancel, 1000),
        (delete_channel, 1000),
        (take_break, 1000),
        (erase, None),
    ],
)
async def test_it_is_called_off_and_no_stake_is_left(venue, is_accepted, event, left):
    await offer(venue, is_accepted)
    await event(venue, venue.ann)
    await asyncio.sleep(3)
    assert venue.rig.store.rows("SELECT state FROM contests") == [("called-off",)]
    assert venue.chips(venue.ben) == (1000, 0)
    assert left is None or venue.chips(venue.ann) == (left, 0)
    assert not venue.rig.store.audit()


async def bet_and_stand(venue, duel):
    """Play a round in which both bet 1, whoever is first."""
    for label in ("1", "Stand"):
        for user in (venue.ann, venue.ben, venue.ann):
            await asyncio.sleep(1)
            if label in duel.buttons:
                await user.press(duel, label)
    await asyncio.sleep(5)


async def test_a_draw_returns_both_stakes(venue, stack):
    duel = await offer(venue, is_accepted=True)
    for _ in range(5):
        stack(BOTH_WIN)
        await bet_and_stand(venue, duel)
    assert "A draw" in duel.text
    assert venue.chips(venue.ann) == venue.chips(venue.ben) == (1000, 0)


@pytest.mark.parametrize("leave", [take_break, erase])
async def test_leaving_after_a_round_loses_the_stake(venue, stack, leave):
    stack(BOTH_WIN)
    await bet_and_stand(venue, await offer(venue, is_accepted=True))
    await leave(venue, venue.ann)
    await asyncio.sleep(3)
    assert venue.chips(venue.ben) == (1100, 0)


async def test_a_leader_who_is_barred_in_the_last_round_loses_the_stake(venue):
    ann, ben = venue.ann, venue.ben
    duel = await begun(venue, *[FIRST_WINS] * 5, stake="100")
    for first, second in [(ann, ben), (ben, ann)] * 2:
        await play_round(venue, duel, first, second)
    for player in (ann, ben):
        await venue.play(player, duel, "1")
    await as_owner(venue, "staff bar", user=ann)
    for player in (ann, ben):
        await venue.play(player, duel, "Stand")
    assert (venue.chips(ann), venue.chips(ben)) == ((900, 0), (1100, 0))


@pytest.mark.parametrize("in_play", [False, True])
async def test_a_restore_calls_it_off_only_in_the_middle_of_a_round(room, in_play):
    ann, ben = await enter(room.db, "Ann"), await enter(room.db, "Ben")
    session, duel = (
        room.pit.game(GUILD, 77, CHANNEL),
        Duel(ann.id, ben.id, 100 * CHIP, begins=ann.id),
    )
    await room.do("Ann", lambda draft, _: mode.offer(draft, CHANNEL, duel), at=session)
    await room.do("Ben", mode.accept, at=session)
    room.stack(BOTH_WIN)
    for name in ("Ann", "Ben")[: 1 + in_play]:
        await room.do(name, mode.bet, CHIP, at=session)
    await room.pit.stop()
    assert await make_fit(room.db, room.pit.now(), Entry()) == in_play
    await room.restart()
    chips = (1000, 0) if in_play else (900, 100)
    assert await room.chips("Ann") == await room.chips("Ben") == chips
    assert bool(await store.open_duel(room.db, ann.id)) != in_play
