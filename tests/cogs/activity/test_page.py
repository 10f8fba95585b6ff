"""The Activity page, as an owner sees it."""

from io import BytesIO

import pytest
from PIL import Image

from bot.engine import WALLET_LIMIT
from cogs.activity import fold, jobs, views
from cogs.activity.picture import GREEN, MARGIN, RED
from cogs.activity.rules import Week


async def turn(owner, panel, page):
    await owner.pick(panel, page, row=-1)
    return panel


async def activity(owner):
    return await turn(owner, await owner.run("casino settings"), "activity")


async def test_a_new_server_is_told_how_to_begin(owner):
    page = await activity(owner)
    assert "Nobody has played" in page.text
    assert not page.message.attachments


async def test_the_page_is_current_names_nobody_and_takes_its_picture_with_it(owner, ada, ben):
    await ada.play("Th Td Tc 9s", "Stand")
    await ben.play("8h Tc 8d Td 3s 2s", "Split", "Stand", "Stand")
    page = await activity(owner)
    assert "This week: **2** players · **3** hands" in page.text
    assert "**2k** chips made, and **100** spent. Main source: New wallets." in page.text
    assert "Counted up to" not in page.text
    assert "Ada" not in page.text
    assert (await page.file()).startswith(b"\x89PNG")
    assert not (await turn(owner, page, "overview")).message.attachments


async def test_a_page_that_is_behind_says_so_and_the_job_catches_up(
    casino, owner, ada, monkeypatch
):
    monkeypatch.setattr(fold, "BATCH", 1)
    await ada.play("Th Td Tc 9s", "Stand")
    await casino.wait(2)
    assert "Counted up to <t:" in (await activity(owner)).text
    await casino.wait(65)
    text = (await activity(owner)).text
    assert "**1** player · **1** hand" in text
    assert "Counted up to" not in text


def test_this_weeks_newcomers_have_yet_to_come_back():
    weeks = [Week(4, {}, 9, 90, 8, 2), Week(11, {}, 4, 40, 2, 1), Week(18, {}, 51, 99, 50)]
    assert (
        "**3** of 10 newcomers came back" in views.activity(weeks, b"", None, []).embed.description
    )
    assert [bar.figure for bar in views.sheet(weeks).came_back.bars] == ["25%", "50%", ""]


@pytest.mark.parametrize("huge", [250_000 * WALLET_LIMIT, -250_000 * WALLET_LIMIT])
def test_a_huge_amount_stays_in_the_picture_and_a_tiny_one_is_still_seen(huge):
    chips = {"import": huge, "win": -1 if huge > 0 else 1}
    weeks = [Week(4 + 7 * n, chips, 10**n, 999 * 10**n, 10**n, 1) for n in range(8)]
    picture = Image.open(BytesIO(jobs.picture(views.sheet(weeks))))
    for left in (0, picture.width - MARGIN + 2):
        assert len(picture.crop((left, 0, left + MARGIN - 4, picture.height)).getcolors()) == 1
    bars = picture.getcolors(10**5)
    assert {GREEN[1], RED[1]} <= {f"#{bytes(rgb).hex()}" for _, rgb in bars}


def test_a_busy_servers_picture_is_not_much_taller_than_it_is_wide():
    reasons = ("start", "daily", "top-up", "challenge", "prize", "grant", "import")
    weeks = [Week(4 + 7 * n, dict.fromkeys(reasons, 100)) for n in range(8)]
    picture = Image.open(BytesIO(jobs.picture(views.sheet(weeks))))
    assert picture.height < 1.1 * picture.width
