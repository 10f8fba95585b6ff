REVEAL = 4
TWO_HANDS = "Th 9h 8c Td 7d Ts"  # 20 and 16 against 18


async def test_a_full_table_plays_every_move_and_pays_everyone(casino):
    ada, ben, cleo, dev, eve, finn, gus = casino.people
    casino.stack("Ah Tc 9d 6h 8s Td 7c Kd 9c 8d 5h 8c 6s Ts Th Tc 9s")
    six = casino.people[:6]
    table, *receipts = [await p.run("bet", amount=f"{10 * n}") for n, p in enumerate(six, 1)]
    assert not table.is_private
    assert all(receipt.is_private for receipt in receipts)
    refusal = await gus.press(table, "+10")
    assert refusal.is_private
    assert "table is full" in refusal.text

    for person in six:
        assert "Place your bets" in table.text
        await person.press(table, "Deal")
    assert "`A♥` `K♦` blackjack" in table.text
    assert "**Ben** to play" in table.text
    assert "**Ben** is playing" in (await ada.press(table, "Hit")).text
    assert "not in this round" in (await gus.press(table, "Hit")).text
    assert "kind:crowd" in (await gus.run("bet", amount="5")).text
    await ben.press(table, "Stand")
    await cleo.press(table, "Stand")
    await dev.press(table, "Double")
    await eve.press(table, "Split", "Stand")
    await casino.wait(1)
    await eve.press(table, "Stand")
    await finn.press(table, "Surrender")
    await casino.wait(REVEAL)
    assert [await person.chips() for person in six] == [1015, 1020, 1000, 1080, 1050, 970]
    assert "**Dev** **+80** → 1,080" in table.text
    assert "+10" in table.buttons


async def test_a_blackjacks_chips_cannot_be_spent_until_the_round_ends(casino, ada, ben):  # rule 20
    table = await casino.seat("Ah 9h 8c Kd 7d Ts", ada, ben)
    assert "`A♥` `K♦` blackjack" in table.text
    assert await ada.chips() == 900


async def test_cards_come_twenty_seconds_after_the_first_bet(casino, ada, ben):
    casino.stack(TWO_HANDS)
    table = await ada.run("bet", amount="100")
    await casino.wait(10)
    await ben.press(table, "+100")
    await casino.wait(9)
    assert "Dealer" not in table.text
    await casino.wait(1)
    assert "**Ada** to play" in table.text


async def test_someone_alone_waits_five_seconds_for_friends(casino, ada, ben):
    casino.stack("Th 9c Kd 9s")
    table = await ada.run("bet", amount="100")
    await ada.press(table, "Deal")
    await casino.wait(4)
    await ben.press(table, "+10")
    await casino.wait(4)
    assert "Dealer" not in table.text
    await ben.press(table, "Leave")
    await casino.wait(0.1)
    assert "**Ada** to play" in table.text


async def test_chips_can_be_added_typed_taken_back_and_cleared(ada):
    table = await ada.run("table")
    await ada.press(table, "+100", "+10", "+10", "Undo")
    await ada.type(table, "Amount…", "0.2k")
    assert "`1` **Ada** 310" in table.text
    assert await ada.chips() == 690
    assert "not an amount" in (await ada.type(table, "Amount…", "lots")).text
    await ada.press(await ada.press(table, "More…"), "Clear")
    assert await ada.chips() == 1000
    assert "Deal" not in table.buttons


async def test_a_box_cannot_be_built_past_the_limit(ada, owner):
    await owner.run("casino limits", minimum="25", maximum="500")
    table = await ada.run("bet", amount="450")
    assert table.buttons[:3] == ["+25", "+50", "+100"]
    assert "room for 50" in (await ada.press(table, "+100")).text
    await ada.run("bet", amount="all")
    assert await ada.chips() == 500


async def test_changing_a_bet_withdraws_deal(casino, ada, ben):
    table = await ada.run("bet", amount="100")
    await ben.press(table, "+10")
    await ada.press(table, "Deal", "+10")
    await ben.press(table, "Deal")
    assert "Dealer" not in table.text


async def test_only_those_with_chips_down_can_deal_or_leave(ada, ben):
    table = await ada.run("bet", amount="100", box=4)
    for label in ("Deal", "Leave", "Undo"):
        assert "no bet yet" in (await ben.press(table, label)).text
    assert "Box 4 is taken" in (await ben.run("bet", amount="5", box=4)).text
    assert "one box" in (await ada.run("bet", amount="5", box=2)).text


async def test_again_repeats_the_last_bets_on_the_same_boxes(casino, ada, ben):
    table = await casino.seat(TWO_HANDS, ada, ben, bet="35")
    await ada.press(table, "Stand")
    await ben.press(table, "Stand")
    await casino.wait(REVEAL)
    await ben.press(table, "Again")
    assert "`2` **Ben** 35" in table.text
    assert "**Ada** **+35**" in table.text
    assert "**Ben** **−35**" in table.text
    assert "no bet to repeat" in (await casino.people[2].press(table, "Again")).text


async def test_crockfords_lets_one_player_work_three_boxes(casino, ada, ben, owner):
    await owner.run("casino rules", book="crockfords")
    casino.stack("Ah Th As Ac Kd 9d Ks 5s 2c")
    table = await ada.run("bet", amount="10")
    more = await ada.press(table, "More…")
    for box in ("3", "5"):
        await ada.pick(more, box)
        assert f"`{box}` **Ada** ◀" in table.text
        await ada.press(table, "+10")
    assert "3 boxes" in (await ada.pick(more, "6")).text
    await ada.pick(more, "3")
    await ada.press(table, "+10", "Deal")
    await casino.wait(5)
    assert table.text.count("👉") == 1
    await ada.press(table, "Even money")  # rule 9: box 5 is asked first
    await ada.type(table, "Insure less…", "3")
    await ada.press(table, "Stand")
    assert await ada.chips() == 1000 + (15 - 3) + 20 + 10


async def test_offers_are_answered_together_and_only_ones_own(casino, ada, ben):
    table = await casino.seat("Ah Th Ac Kd 9d Ks", ada, ben)
    assert table.buttons[2:5] == ["Decline", "Insure", "Even money"]
    assert "only for a blackjack" in (await ben.press(table, "Even money")).text
    await ben.press(table, "Insure")
    assert "Wait for the others" in (await ben.press(table, "Decline")).text
    await ada.press(table, "Even money")
    assert [await ada.chips(), await ben.chips()] == [1100, 1000]


async def test_one_who_runs_out_of_time_is_not_waited_for_again(casino, ada, ben):
    table = await casino.seat("8h Th Ac 8d 9d 7s", ada, ben)
    await casino.wait(20)
    await ben.press(table, "Decline")
    await casino.wait(10)
    assert "out of time" in table.text
    assert "**Ben** to play" in table.text
    await casino.wait(30)
    assert [await ada.chips(), await ben.chips()] == [900, 1100]


async def test_the_dealer_reveals_card_by_card_before_any_verdict(casino, ada):
    table = await casino.seat("Th 6c 9d 5s 2h 7d", ada)
    await ada.press(table, "Stand")
    for cards in ("`6♣` `??`", "`6♣` `5♠` **11**", "`6♣` `5♠` `2♥` **13**"):
        assert cards in table.text
        assert "Lose" not in table.text
        assert "−100" not in table.text
        assert table.buttons == ["More…", "Again"]
        await casino.wait(1.2)
    assert "`6♣` `5♠` `2♥` `7♦`" in table.text
    assert "**−100**" in table.text


async def test_an_idle_table_closes_and_a_bet_opens_a_new_message(casino, ada):
    table = await ada.run("table")
    await casino.wait(300)
    assert "has closed" in table.text
    assert table.buttons == []
    assert "Deal" in (await ada.run("bet", amount="5")).buttons


async def test_new_rules_wait_for_the_next_round(casino, ada, owner):
    casino.stack("Ah 9c Kd 7s")
    table = await ada.run("bet", amount="100")
    await owner.run("casino rules", blackjack_pays="6:5")
    await casino.wait(20 + REVEAL)
    assert await ada.chips() == 1150
    casino.stack("Ah 9c Kd 7s")
    await ada.press(table, "Again")
    await casino.wait(20)
    assert await ada.chips() == 1270


async def test_a_lasting_shoe_runs_down_and_is_shuffled_at_three_quarters(casino, ada, owner):
    await owner.run("casino rules", decks=1)
    assert "can beat" in (await owner.run("casino shoe", lasting=True)).text
    table = await casino.seat(" ".join(["Th"] * 52), ada, bet="1")
    for left in range(48, 15, -4):
        assert f"{left} cards left" in table.text
        await ada.press(table, "Stand")
        await casino.wait(REVEAL)
        assert "still in use" in (await ada.run("verify")).text
        await ada.press(table, "Again", "Deal")
        await casino.wait(5)
    await ada.press(table, "Stand")
    await casino.wait(REVEAL)
    assert "new shoe" in table.text
    assert "✅" in (await ada.run("verify")).text


async def test_suggestions_allow_for_the_chips_on_the_box(casino, ada, owner):
    await owner.run("casino limits", maximum="500")
    await ada.run("bet", amount="400")
    for command, option, most in (("bet", "amount", 100), ("blackjack", "bet", 500)):
        [choice] = await ada.actor.autocomplete(casino.channel, command, option, "all")
        assert choice["name"] == f"all = {most}"


async def test_a_push_returns_the_stake(casino, ada):
    table = await casino.seat("Th Tc Td Ts", ada)
    await ada.press(table, "Stand")
    await casino.wait(5)
    assert "20 push" in table.text
    assert await ada.chips() == 1000


async def test_two_players_with_one_name_are_told_apart(casino, ada):
    twin = casino.join("Ada")
    await ada.run("bet", amount="10")
    await twin.run("bet", amount="10")
    names = [f"**Ada \\#{(await each.player()).id}**" for each in (ada, twin)]
    for shown in (await ada.run("table"), await ada.run("leaderboard", board="richest")):
        assert all(name in shown.text for name in names)
