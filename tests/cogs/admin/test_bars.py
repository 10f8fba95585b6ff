"""`/staff bar` and `/staff unbar`."""

import orjson
import pytest

from bot.casino import breaks, players
from bot.casino.audit import audit
from bot.casino.breaks import Bar
from bot.text.lengths import DAY, HOUR, read_length
from cogs.tournament import series
from tests.cogs.calendar.test_calendar import posts
from tests.cogs.challenge.test_challenge import labels
from tests.cogs.tournament.test_contests import TWENTY_BEATS_19
from tests.support.books import GUILD, NOW, enter

BARRED = "You are barred from this casino"


@pytest.fixture
async def sam(casino, owner):
    role = casino.guild.create_role("Croupiers")
    await owner.run("casino staff", role=role)
    await owner.run("casino gifts", account_age=0)
    sam = casino.join("Sam", roles=[role])
    sam.role = role
    yield sam
    assert (await audit(casino.db)).faults == []


async def test_a_barred_member_starts_nothing_here_until_unbarred(casino, ada, ben, sam):
    hand = await ada.play("Th 9c Kd 9s")
    lobby = await ben.run("tournament start")
    said = await sam.run("staff bar", user=ada, reason="*alts*  @everyone")
    assert said.is_private
    assert "until staff lift it. Reason: \\*alts\\* @\u200beveryone" in said.text
    await ada.press(hand, "Stand")
    assert await ada.chips() == 1100
    refusals = [
        *[await ada.run(each) for each in ("blackjack", "daily", "duel", "challenge", "shop")],
        await ada.run("bet", amount="10"),
        await ada.run("give", user=ben, amount="10"),
        await ada.run("tournament start"),
        await ada.press(lobby, "Join"),
        await ada.press(hand, next(each for each in hand.buttons if "Again" in each)),
    ]
    assert {each.text for each in refusals} == {f"{BARRED}. To appeal, ask the server's staff."}
    assert "cannot be given" in (await ben.run("give", user=ada, amount="10")).text
    assert "cannot be challenged" in (await ben.run("duel", user=ada)).text
    assert "streak" in (await casino.abroad(ada)[0].run("daily")).text

    await sam.run("staff unbar", user=ada)
    assert "streak" in (await ada.run("daily")).text
    assert "not barred" in (await sam.run("staff unbar", user=ada)).text
    log = (await sam.run("staff log")).text
    assert "**Sam** barred **Ada**: \\*alts" in log
    assert log.count("**Sam** unbarred **Ada**") == 1


async def test_undealt_bets_buy_ins_and_stakes_come_back(casino, ada, ben, sam):
    await ada.run("bet", amount="100")
    await ada.press(await ben.run("tournament start", buy_in="50"), "Join")
    await ada.run("duel", stake="25")
    elsewhere, _ = casino.abroad(ada)
    await elsewhere.run("bet", amount="100")
    assert await ada.chips() == 825
    await sam.run("staff bar", user=ada)
    assert (await ada.chips(), await elsewhere.chips()) == (1000, 900)


async def test_a_held_bet_is_dropped_and_the_dealt_hand_is_played(casino, ada, ben, owner):
    table = await casino.seat("Th Tc 9c Td Ts Kd", ada, ben)
    await ada.run("bet", amount="50")
    await owner.run("staff bar", user=ada)
    await ada.press(table, "Stand")
    await ben.press(table, "Stand")
    player = await ada.player()
    assert (await ada.chips(), player.staked) == (1100, 0)


async def bar_in_a_round(casino, ada, ben, owner, *commands, rounds):
    """Play a tournament's first round, which Ada wins, and use commands on her in the middle."""
    table = await owner.run("tournament start", rounds=rounds, prize="500")
    for player in (ada, ben):
        await player.press(table, "Join")
    casino.stack(TWENTY_BEATS_19)
    await owner.press(table, "Start")
    await casino.wait(2)
    await ada.run("bet", amount="500")
    for player in (ada, ben):
        await player.press(table, "Deal")
    await casino.wait(7)
    for command in commands:
        await owner.run(command, user=ada)
    for player in (ada, ben):
        await player.press(table, "Stand")
    await casino.wait(12)


async def test_a_leader_who_is_barred_in_the_last_round_wins_nothing(casino, ada, ben, owner):
    await bar_in_a_round(casino, ada, ben, owner, "staff bar", rounds=1)
    assert (await ada.chips(), await ben.chips()) == (1000, 1500)
    assert "Place **2** of 2 · out" in (await ada.run("tournament standings")).text


async def test_a_bar_that_is_lifted_within_a_round_puts_nobody_out(casino, ada, ben, owner):
    await bar_in_a_round(casino, ada, ben, owner, "staff bar", "staff unbar", rounds=3)
    assert "Place **1** of 2 · stack" in (await ada.run("tournament standings")).text


async def test_a_barred_host_cannot_start_their_tournament_early(casino, ada, ben, owner):
    lobby = await ada.run("tournament start")
    for player in (ben, owner):
        await player.press(lobby, "Join")
    await owner.run("staff bar", user=ada)
    assert BARRED in (await ada.press(lobby, "Start")).text


async def test_a_series_ends_when_its_host_is_barred(casino, owner, sam):
    await sam.run("tournament start", repeat="daily")
    await owner.run("staff bar", user=sam)
    await casino.wait(DAY + HOUR)
    assert await casino.db.read("SELECT COUNT(*) FROM contests") == [(1,)]
    assert await series.in_server(casino.db, casino.guild.id) == []


async def test_a_challenge_to_a_barred_member_is_called_off(casino, ada, ben, sam):
    await ben.run("duel", user=ada, stake="20")
    await sam.run("staff bar", user=ada)
    assert await ben.chips() == 1000


async def test_a_barred_member_is_left_off_the_podium_and_the_recap(casino, ada, ben, owner):
    news = casino.guild.create_text_channel("news")
    await owner.run("casino announcements", channel=news)
    await ada.play("Th 9c Kd 9s", "Stand")
    await ben.play("Th 9c Kd 9s", "Stand", bet="10")
    hers, his = await ada.run("challenge"), await ben.run("challenge")
    await ada.press(hers, *await labels(casino))
    await owner.run("staff bar", user=ada)
    await ben.press(his, *await labels(casino, max))
    assert ("Ada" in his.text, "🥇 **Ben**" in his.text) == (False, True)
    await casino.wait(5 * DAY)
    [recap] = posts(casino, news)
    assert ("Ada" in recap, "Most profit: **Ben**" in recap) == (False, True)


async def test_a_challenge_that_a_bar_outlasts_shuts_no_chart(ada, owner):
    await ada.run("challenge")
    await owner.run("staff bar", user=ada, length="1m")
    assert "Finish your `/challenge`" in (await ada.run("strategy")).text
    await owner.run("staff bar", user=ada, length="3d")
    assert "Basic strategy" in (await ada.run("strategy")).text


async def test_wallets_can_be_set_and_imported_and_the_bar_holds(casino, ada, ben, owner):
    await owner.run("staff bar", user=ada)
    await owner.run("casino set", user=ada, amount="5000")
    file = ("a.csv", f"id,balance\n{ada.id},9000".encode())
    await owner.press(await owner.run("casino import", file=file), "Import")
    assert await ada.chips() == 9000
    assert "Ada" not in (await ben.run("leaderboard", board="richest")).text
    assert BARRED in (await ada.run("daily")).text


async def test_neither_a_bar_nor_its_lifting_stores_an_erased_name_again(casino, ada, owner):
    await ada.run("daily")
    await ada.press(await ada.run("privacy"), "Erase…", "Erase everything")
    await owner.run("staff bar", user=ada)
    assert BARRED in (await ada.run("daily")).text
    await owner.run("staff unbar", user=ada)
    assert await players.everywhere(casino.db, ada.id) == []
    assert (await owner.run("staff log")).text.count("barred **Unnamed player**") == 2


async def test_a_bet_that_slips_in_beside_the_bar_is_not_dealt(casino, ada, owner):
    await ada.run("bet", amount="100")
    await casino.db.write(breaks.barring(casino.guild.id, Bar(ada.id, "", breaks.NO_END, "")))
    await casino.wait(120)
    assert await ada.chips() == 1000
    assert await casino.db.read("SELECT 1 FROM rounds") == []


async def test_a_timed_bar_takes_them_off_the_boards_and_ends_by_itself(casino, ada, ben, owner):
    async def listed(board):
        return "Ada" in (await ben.run("leaderboard", board=board)).text

    await ada.play("Th 9c Kd 9s", "Stand")
    await owner.run("staff bar", user=ada, length="1 year", reason="spam")
    again = await owner.run("staff bar", user=ada, length="5m")
    assert "Reason: spam\nThis replaces" in again.text
    assert f"{BARRED} until <t:" in (await ada.run("daily")).text
    assert [await listed("richest"), await listed("profit")] == [False, False]
    await casino.wait(370)
    assert [await listed("richest"), await listed("profit")] == [True, True]
    assert "streak" in (await ada.run("daily")).text


async def test_a_bar_outlasts_a_season_and_an_erasure_and_is_downloaded(casino, ada, ben, owner):
    await ada.run("daily")
    await ben.run("daily")
    await owner.run("staff bar", user=ada, reason="spam")
    await owner.press(await owner.run("casino season"), "Start season 2")
    final = (await ben.run("leaderboard", board="richest", season=1)).text
    assert ("Ada" in final, "Ben" in final) == (False, True)
    await ada.press(await ada.run("privacy"), "Erase…", "Erase everything")
    assert BARRED in (await ada.run("blackjack", bet="10")).text
    kept = orjson.loads(await (await ada.press(await ada.run("privacy"), "Download")).file())
    assert kept["bars"] == [{"server_id": str(casino.guild.id), "until": None, "reason": "spam"}]
    listing = await owner.press(await owner.run("casino log"), "Barred members")
    assert f"<@{ada.id}> is barred" in listing.text


async def test_a_bar_makes_no_wallet_and_neither_shows_nor_shortens_a_break(ada, ben, sam):
    await ada.press(await ada.run("break", length="1 week"), "Start my break")

    async def seen_by_staff(user):
        steps = ("staff unbar", "staff bar", "staff history", "staff unbar")
        return [(await sam.run(step, user=user)).text.replace("Ada", "Ben") for step in steps]

    seen = await seen_by_staff(ada)
    assert seen == await seen_by_staff(ben)
    assert "is barred" in seen[2]
    assert await ada.player() is None
    assert "on a break" in (await ada.run("daily")).text


async def test_who_may_bar_whom(casino, ada, owner, sam):
    async def bar(who, user):
        return (await who.run("staff bar", user=user)).text

    tess = casino.join("Tess", roles=[sam.role])
    manager = casino.join("Max", roles=[casino.guild.roles["Managers"]])
    robot = casino.guild.add_member(casino.env.create_user("Robot", bot=True))
    assert "You need" in await bar(ada, sam)
    assert "other than yourself" in await bar(sam, sam)
    assert "Bots do not play" in await bar(sam, robot)
    assert "Ask an owner" in await bar(sam, tess)
    assert "Ask an owner" in await bar(sam, owner)
    assert "their own bar" in await bar(owner, manager)
    assert "is barred" in await bar(owner, sam)
    assert BARRED in await bar(sam, ada)
    assert BARRED in (await sam.run("staff unbar", user=sam)).text
    assert "Only staff" in (await sam.run("tournament cancel", duel=ada)).text
    assert "Ask an owner" in (await tess.run("staff unbar", user=sam)).text


async def test_staff_cannot_bar_their_rival_in_a_duel(casino, ada, sam):
    await ada.press(await sam.run("duel", stake="100"), "Accept")
    assert "playing against them" in (await sam.run("staff bar", user=ada)).text


async def test_an_unclear_length_bars_nobody(casino, ada, owner):
    for length in ("7", "forever", "0d", "2 years"):
        assert "Leave it out" in (await owner.run("staff bar", user=ada, length=length)).text
    assert await casino.db.read("SELECT 1 FROM bars") == []


def test_lengths_are_read_as_people_type_them():
    ways = {
        HOUR: ["1h", "for 60 minutes"],
        3 * DAY: ["3d", "3j", "für 3 Tage"],
        30 * DAY: ["1 month", "1mo", "1 Monat", "1 mes", "1 mois", "1 mês"],
        365 * DAY: ["1y", "1 year", "1 Jahr", "1 año", "1 an"],
    }
    for seconds, typed in ways.items():
        assert {way: read_length(way) for way in typed} == dict.fromkeys(typed, seconds)


class TestStored:
    @pytest.fixture
    def database(self, either_database):
        return either_database

    async def test_the_later_of_a_break_and_a_bar_holds_and_only_ended_bars_go(self, db):
        ann, bob = await enter(db), await enter(db, "Bob")
        for player, until in ((ann, NOW + 5), (bob, breaks.NO_END)):
            await breaks.take_break(db, player.user_id, NOW + 9)
            await db.write(breaks.barring(GUILD, Bar(player.user_id, "", until, "")))
        assert (await enter(db)).break_until == NOW + 9
        assert (await enter(db, "Bob")).break_until == breaks.NO_END
        assert await breaks.away(db, [ann.id, bob.id], NOW + 9) == {bob.id: bob.user_id}
        await breaks.forget_ended_bars(db, NOW + 5)
        assert await db.read(breaks.BARRED, guild=GUILD) == [(bob.id,)]
        assert [bar.name for bar in await breaks.bars(db, GUILD, NOW, limit=5)] == ["Bob"]
