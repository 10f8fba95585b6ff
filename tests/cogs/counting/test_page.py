from bot.casino.books import rules_of
from bot.odds import counting
from bot.pictures.canvas import has_glyph
from cogs.coach.practice import Practice
from cogs.counting import jobs, views
from cogs.counting.figures import SPREADS, USUAL_SPREAD, Figures
from tests.cogs.counting.support import FIGURES, LOSING, PUBLISHED, known

CLASSIC = rules_of("classic")


async def test_the_page_opens_from_the_chart_and_offers_spreads(casino, ada):
    await known(casino.env.bot, CLASSIC)
    page = await ada.run("strategy")
    await ada.press(page, "Counting")
    assert "These bets win" in page.text
    assert "gains nothing at a table that shuffles every round" in page.text
    usual = await page.file()
    await ada.pick(page, "1 2 4")
    assert "These bets lose" in page.text
    assert await page.file() != usual
    await ada.press(page, "Chart")
    assert "Basic strategy" in page.text


def test_a_game_that_cannot_be_beaten_is_called_so():
    figures = FIGURES._replace(outlooks=dict.fromkeys(SPREADS, LOSING), beatable=False)
    assert (
        "cannot beat this game"
        in views.counting(Practice.of("classic"), figures, USUAL_SPREAD, b"").text
    )
    assert "ruin" not in str(views.sheet(CLASSIC, figures, USUAL_SPREAD))


def test_the_picture_gives_the_figures_of_the_analysis(monkeypatch):
    edges = tuple(0.005 * (count - 1) for count in counting.COUNTS)
    analysis = counting.Analysis(6, PUBLISHED, edges, (1.3,) * len(edges))
    monkeypatch.setattr(counting, "analyse", lambda rules, parts: analysis)
    figures = Figures.from_json(jobs.sum_up(CLASSIC, []).to_json())
    sheet, earned = (
        views.sheet(CLASSIC, figures, "1 2 4 6 8"),
        counting.earnings(analysis, (1, 2, 4, 6, 8)),
    )
    assert sheet.plays[3][:3] == ("10-10", "5", "+5 or more")
    assert sheet.by_count[1][1:] == ["−0.3", "+0.2", "+0.7", "+1.2", "+1.7", "+2.2"]
    assert sheet.by_count[2][1:] == ["1", "1", "2", "4", "6", "8"]
    assert [figure for _, figure in sheet.totals] == [
        f"{earned.won_per_100:+.2f}",
        f"±{earned.sd_per_100:.0f}",
        f"{earned.bankroll:,.0f}",
    ]
    assert all(map(has_glyph, set(str(sheet))))
