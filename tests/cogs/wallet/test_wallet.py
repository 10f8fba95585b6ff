import pytest

DAY = 24 * 3600
LOSE = "Th 9c 6d 9s"


async def test_a_newcomer_has_a_thousand_chips_with_no_sign_up(ada):
    assert "**1,000** chips" in (await ada.run("balance")).text


async def test_the_daily_goes_by_calendar_day_and_grows_with_a_streak(casino, ada):
    await casino.wait(DAY - 60)  # simcord starts at midnight
    assert "Day 1 of your streak: **200**" in (await ada.run("daily")).text
    assert "had today's chips" in (await ada.run("daily")).text
    await casino.wait(61)
    assert "Day 2 of your streak: **233**" in (await ada.run("daily")).text
    await casino.wait(2 * DAY)
    assert "one missed day a week.\nDay 3 of your streak: **266**" in (await ada.run("daily")).text
    await casino.wait(2 * DAY)
    assert (await ada.run("daily")).text.startswith("Day 1 of your streak: **200**")
    assert await ada.chips() == 1899


async def test_a_broke_player_is_topped_up_hourly_but_not_while_chips_are_on_a_table(casino, ada):
    await ada.run("daily")
    hand = await ada.play(LOSE, bet="all")
    assert "If you go broke" in (await ada.run("daily")).text
    await ada.press(hand, "Stand")
    assert "Top-up: **50**" in (await ada.run("daily")).text
    await ada.play(LOSE, "Stand", bet="all")
    await casino.wait(3598)
    assert "next top-up" in (await ada.run("daily")).text
    await casino.wait(2)
    await ada.run("daily")
    assert await ada.chips() == 50


async def test_top_ups_cannot_be_farmed_by_giving_them_away(casino, ada, ben, owner):
    await owner.run("casino gifts", account_age=0)
    await ada.run("daily")
    await ada.play(LOSE, "Stand", bet="all")
    assert "Top-up:" in (await ada.run("daily")).text
    await ada.run("give", user=ben, amount="all")
    await casino.wait(3600)
    assert "gave chips away" in (await ada.run("daily")).text


async def test_gifts_come_off_the_top_up_and_daily_promises_no_more(casino, ada, ben, owner):
    await owner.run("casino gifts", account_age=0)
    for person in (ada, ben):
        await person.run("daily")
    await ada.run("give", user=ben, amount="1")
    assert "tops you up to 49" in (await ada.run("daily")).text
    await ada.play(LOSE, "Stand", bet="all")
    assert "Top-up: **49**" in (await ada.run("daily")).text
    await ben.run("give", user=ada, amount="50")
    refusal = (await ben.run("daily")).text
    assert "gave chips away" in refusal
    assert "tops you up" not in refusal


async def test_new_accounts_cannot_give(casino, ada, ben):
    assert "too new" in (await ada.run("give", user=ben, amount="5")).text
    await casino.wait(30 * DAY)
    assert "**Ada** gave **Ben** **5** chips" in (await ada.run("give", user=ben, amount="5")).text
    assert [await ada.chips(), await ben.chips()] == [995, 1005]


async def test_the_gift_cap_binds_the_giver_and_stops_many_feeding_one(casino, ada, ben, owner):
    cleo = casino.people[2]
    await owner.run("casino gifts", account_age=0)
    await ada.run("give", user=ben, amount="400")
    assert "give 100 more" in (await ada.run("give", user=cleo, amount="101")).text
    assert "get 100 more" in (await cleo.run("give", user=ben, amount="101")).text
    await casino.wait(DAY)
    await ada.run("give", user=ben, amount="all")
    assert "reached today's gift cap" in (await ada.run("give", user=cleo, amount="1")).text
    assert [await ada.chips(), await ben.chips(), await cleo.player()] == [100, 1900, None]


@pytest.mark.parametrize(
    ("cap", "to", "amount", "cause"),
    [
        ("500", 0, "5", "other than yourself"),
        ("500", 1, "-5", "positive"),
        ("5k", 1, "2k", "more than the 1,000"),
        ("0", 1, "5", "Gifts are off"),
    ],
)
async def test_a_bad_gift_is_refused_privately(casino, ada, owner, cap, to, amount, cause):
    await owner.run("casino gifts", account_age=0, cap=cap)
    refusal = await ada.run("give", user=casino.people[to], amount=amount)
    assert cause in refusal.text
    assert (refusal.is_private, await ada.player()) == (True, None)
