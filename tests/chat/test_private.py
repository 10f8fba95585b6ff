"""A private solo game never reaches the channel, and a public one stays public."""

from asyncio import sleep

import pytest

from bot.client import Holecard
from bot.tables import betting
from tests.chat.casino import CALLBACK, SOLO


async def deal(casino, **options):
    casino.stack(SOLO)
    answer = await casino.ann.slash(casino.channel, "blackjack", **options)
    await sleep(1)
    return [answer.message, *answer.followups][-1]


async def result(casino, **options):
    hand = await deal(casino, **options)
    await casino.ann.press(hand, "Stand")
    await sleep(1)
    return hand


def assert_nothing_was_public(casino):
    assert [message for message in casino.channel.messages if not message.ephemeral] == []
    assert casino.requests("/channels/") == []


@pytest.fixture
def slow(monkeypatch):
    look = Holecard.look

    async def look_slowly(bot, interaction):
        await sleep(2)
        return await look(bot, interaction)

    return lambda: monkeypatch.setattr(Holecard, "look", look_slowly)


async def test_a_timer_edits_it_by_its_token(casino):
    hand = await deal(casino, bet="100", private=True)
    await sleep(125)
    assert "Time ran out" in hand.text
    assert_nothing_was_public(casino)


@pytest.mark.parametrize("mishap", ["dead token", "restart", "deleted"])
async def test_with_no_way_to_edit_it_the_hand_is_settled_in_silence(casino, mishap):
    hand = await deal(casino, bet="100", private=True)
    if mishap == "dead token":
        casino.world.expire_tokens()
    elif mishap == "restart":
        await casino.rig.stop()
        await casino.rig.start()
    else:
        hand.delete()
    await sleep(300)
    assert casino.chips(casino.ann) == (900, 0)
    if mishap != "deleted":
        await casino.ann.press(hand, "Hit")
        assert "You lose 100" in hand.text
    assert_nothing_was_public(casino)


async def test_a_slow_command_is_deferred_privately(casino, slow):
    slow()
    answer = await casino.ann.slash(casino.channel, "blackjack", bet="100", private=True)
    assert answer.message.ephemeral
    assert answer.followups == []


async def test_an_answer_that_fails_is_not_posted_instead(casino):
    casino.faults.fail("POST", CALLBACK, 400)
    casino.stack(SOLO)
    casino.ann.slash(casino.channel, "blackjack", bet="100", private=True)
    await sleep(10)
    assert "hard 11" in (await deal(casino)).text
    assert_nothing_was_public(casino)


@pytest.mark.parametrize("private", [True, False])
async def test_an_open_hand_is_shown_again_as_it_was_dealt(casino, private):
    await deal(casino, bet="100", private=private)
    assert (await deal(casino, private=not private)).ephemeral == private


@pytest.mark.parametrize("is_slow", [False, True])
@pytest.mark.parametrize("private", [True, False])
async def test_again_on_an_old_result_deals_as_that_was_dealt(casino, slow, private, is_slow):
    older = await result(casino, bet="100", private=private)
    newer = await result(casino, bet="50", private=not private)
    assert (older.ephemeral, newer.ephemeral) == (private, not private)
    history = older.text, newer.text
    if is_slow:
        slow()
    casino.stack(SOLO)
    await casino.ann.press(older, "Again")
    await sleep(130)
    hand = casino.channel.messages[-1]
    assert (hand.ephemeral, "Time ran out" in hand.text) == (private, True)
    assert (older.text, newer.text) == history


async def test_offered_chips_and_a_new_bet_keep_it_private(casino):
    offer = await deal(casino, private=True)
    hand = (await casino.ann.press(offer, "10")).message
    await casino.ann.press(hand, "Stand")
    await sleep(1)
    casino.stack(SOLO)
    await casino.ann.submit(await casino.ann.press(hand, "New bet…"), "25")
    casino.world.expire_tokens()
    await sleep(300)
    assert casino.chips(casino.ann) == (965, 0)
    assert_nothing_was_public(casino)


async def test_a_hand_that_a_crash_left_unposted_is_not_shown_on_a_public_message(casino):
    public = await deal(casino, bet="100")
    buttons = public.data
    await sleep(125)
    casino.stack(SOLO)
    session = casino.rig.bot.pit.solo(casino.guild.id, casino.ann.id, casino.channel.id)
    [player] = (await session.look()).seats

    def deal_privately(draft):
        draft.table.private = True
        betting.play_solo(draft, player, ["70"])

    await session.change(deal_privately, cause=casino.world.snowflake())
    await casino.rig.stop()
    await casino.rig.start()
    public.data = buttons
    await casino.ann.press(public, "Hit")
    assert "moved" in public.text
