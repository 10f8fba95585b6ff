from cogs.leaderboard.cog import BOARDS
from cogs.leaderboard.hooks import every_board

WIN, LOSE, PUSH, BLACKJACK = "Th 9c Kd 9s", "Th 9c 6d 9s", "Th 9c 8d 9s", "Ah 9c Kd 7s"
DAY = 24 * 3600


async def test_the_first_board_ranks_the_first_hands_by_their_moves_alone(ada, ben):
    await ben.run("daily")
    await ben.play("Th 9c 2d 9s", "Stand", bet="500")
    await ben.play("Th 9c 2d 7s Kd", "Stand", bet="500")  # a poor move that wins
    await ada.play("Th Tc 9d Ts", "Stand", bet="1")  # the best move, which loses
    board = await ben.run("leaderboard")
    assert board.text.splitlines()[:4] == [
        "Skill · Whole season",
        "Under 30 moves so far:",
        "`#1` **Ada** · 100.00% of 1",
        "`#2` **Ben** · 0.00% of 2 ◀",
    ]
    labels = [option["label"] for option in board.rows[0][0]["options"]]
    assert labels == [choice.name for choice in BOARDS]
    assert ["luck" in label for label in labels] == [False] * 4 + [True] * 5


async def test_each_board_ranks_by_its_own_measure(casino, ada, ben):
    for cards in (WIN, PUSH, WIN, LOSE):
        await ada.play(cards, "Stand", bet="10")
    await ben.play(BLACKJACK)
    board = await ada.run("leaderboard")
    for name, line in {
        "richest": "`#1` **Ben** · 1,150",
        "profit": "`#2` **Ada** · +10",
        "biggest-win": "`#1` **Ben** · +150",
        "blackjacks": "**Ada** is not on this board",
        "streak": "`#1` **Ada** · 2",
        "win-rate": "Nobody yet",
    }.items():
        assert (await ada.pick(board, name)).id == board.id
        assert line in board.text


async def test_rates_need_enough_play_and_skill_leaves_out_hinted_moves(casino, ada):
    hand = await ada.play(WIN, "Hint", "Stand", bet="1")
    for cards in [WIN] * 27 + [LOSE] * 3:
        casino.stack(cards)
        await ada.press(hand, "Again", "Stand")
    await casino.wait(2)
    assert "**Ada** · 90.32%" in (await ada.run("leaderboard", board="win-rate")).text  # 28 of 31
    assert "**Ada** · 90.00%" in (await ada.run("leaderboard", board="skill")).text  # 27 of 30


async def test_periods_start_afresh(casino, ada):  # simcord starts on Thursday, 1 January
    for bet, days in (("1", 31), ("10", 1), ("100", 1), ("500", 0)):
        await ada.play(WIN, "Stand", bet=bet)
        await casino.wait(days * DAY)
    board = await ada.run("leaderboard", board="profit", period="day")
    assert "+500" in board.text
    for span, profit in (("2", "+600"), ("3", "+610"), ("0", "+611")):
        await ada.pick(board, span, row=1)
        assert profit in board.text


async def test_ties_share_a_rank_across_pages_and_ones_own_rank_always_shows(casino, ada, owner):
    for number in range(11):
        await owner.run("casino grant", user=casino.join(f"Rich{number}"), amount="5")
    await owner.run("casino set", user=ada, amount="999")
    board = await ada.run("leaderboard", board="richest")
    assert board.text.count("`#1`") == 10
    assert "`#12` **Ada** · 999" in board.text
    await ada.press(board, "Next")
    assert [line.split()[0] for line in board.text.splitlines()[1:3]] == ["`#1`", "`#12`"]
    assert board.buttons == ["Previous"]


async def test_someone_else_who_switches_a_board_gets_their_own_copy(ada, ben):
    board = await ada.run("leaderboard")
    copy = await ben.pick(board, "profit")
    assert copy.is_private
    assert "**Ben** is not on this board" in copy.text
    assert "Skill" in board.text


async def test_those_who_left_drop_off_and_their_chips_wait(casino, ada, ben):
    await ben.play(BLACKJACK)
    casino.guild.remove_member(ben.actor)
    for name in ("richest", "profit"):
        assert "Ben" not in (await ada.run("leaderboard", board=name)).text
    casino.guild.add_member(ben.actor.user)
    assert "`#1` **Ben** · 1,150" in (await ben.run("leaderboard", board="richest")).text


async def test_a_name_stays_text(casino):
    joker = casino.join("joker", nick="**[x](http://a.b)** @everyone")
    text = (await joker.run("leaderboard")).text
    assert r"\*\*\[x\](http\://a.b)\*\*" in text
    assert "@everyone" not in text


async def test_a_board_without_periods_says_so(ada, owner):
    assert "no periods" not in (await ada.run("leaderboard", period="week")).text
    richest = await ada.run("leaderboard", board="richest", period="week")
    assert "Richest has no periods" in richest.text
    await owner.press(await owner.run("casino season"), "Start season 2")
    finished = await ada.run("leaderboard", season=1, period="day")
    assert "finished season" in finished.text


async def test_a_menu_from_before_a_feature_was_removed_shows_the_first_board(ada, monkeypatch):
    board = await ada.run("leaderboard", board="tournaments")
    monkeypatch.delitem(every_board(), "tournaments")
    await ada.pick(board, "tournaments")
    assert board.text.startswith("Skill")
