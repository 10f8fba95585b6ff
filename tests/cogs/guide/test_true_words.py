"""Help, tips, labels and refusals say what is so."""

import pytest

from bot.casino import Casino
from bot.casino.books import rules_of
from bot.chat import screen
from bot.chat.wording import speaking
from bot.engine import CHIP, Decision, Message, Move
from cogs.coach import jobs
from cogs.coach import views as coach
from cogs.coach.tips import Slip
from cogs.guide import lesson
from tests.cogs.privacy.test_privacy import erase


async def whole_help(person):
    shown = await person.run("help")
    first = shown.text
    await person.press(shown, "More")
    return first + shown.text


async def test_help_leads_with_five_commands(ada):
    assert (await ada.run("help")).text.count("`/") == 5


async def test_help_offers_only_what_works_here(ada, owner):
    for command in ("/daily", "/give", "/table", "/leaderboard", "/casino"):
        assert command in await whole_help(ada)
    in_dms = await whole_help(ada.in_dms)
    for command in ("/give", "/table", "/shop", "/leaderboard", "/casino"):
        assert command not in in_dms
    await owner.run("casino gifts", cap="0")
    await owner.run("casino chips", daily="0")
    for command in ("/daily", "/give", "/reminders"):
        assert command not in await whole_help(ada)


def test_a_currency_is_escaped_in_text_but_not_on_a_button():
    with speaking("en", Casino(chip_name="V_Bucks")):
        label = Message("Free {currency}")
        drawn = screen.page("", [label], [screen.button(label, "id")], footer=label)
    assert drawn.embed.description == r"Free V\_Bucks"
    assert drawn.rows[0][0]["label"] == drawn.embed.footer.text == "Free V_Bucks"


def test_a_tip_names_a_pair_as_a_pair():
    slip = Slip(Decision(Casino().rules, ("9h", "9c"), "6d", CHIP), Move.SPLIT, Move.STAND)
    assert "9-9 against 6: **Split** beats Stand" in str(coach.tip(slip)[0])


async def test_a_gift_after_an_erasure_names_the_erasure(ada, ben, owner):
    await owner.run("casino gifts", account_age=0)
    await ada.run("daily")
    await erase(ada)
    await ada.run("daily")
    assert "You erased your data today" in (await ada.run("give", user=ben, amount="5")).text


async def test_nobody_outside_the_server_is_granted_chips(casino, owner):
    stranger = casino.env.create_user("Zed")
    for refusal in (
        await owner.run("staff grant", user=stranger, amount="5", reason="a prize"),
        await owner.run("casino grant", user=stranger, amount="5"),
        await owner.run("casino set", user=stranger, amount="5"),
    ):
        assert "in this server" in refusal.text
    assert not await casino.db.read("SELECT 1 FROM players WHERE user_id = :id", id=stranger.id)


async def test_privacy_links_to_the_hosts_policy(casino, ada):
    assert "policy" not in (await ada.run("privacy")).text
    casino.env.bot.application.privacy_policy_url = "https://example.org/privacy"
    assert "<https://example.org/privacy>" in (await ada.run("privacy")).text


@pytest.mark.parametrize("book", ["classic", "european"])
def test_the_coach_agrees_with_the_lesson_on_doubles_and_splits(book):
    assert "10 or 11 against a 2 to 9" in str(lesson.LESSONS[3].after)
    assert "aces and 8s against a 2 to 9" in str(lesson.LESSONS[4].after)
    for up in "23456789":
        asked = [
            Decision(rules_of(book), tuple(hand), up, CHIP) for hand in ("64", "65", "AA", "88")
        ]
        assert [jobs.advise(each).chart for each in asked] == ["double"] * 2 + ["split"] * 2


async def test_a_double_tap_in_the_lesson_takes_one_card(ada):
    shown = await ada.run("help")
    await ada.press(shown, "Learn to play")
    await ada.double_tap(shown, "Hit")
    assert "**19**" in shown.text
