"""A private solo game never reaches the channel, and a public one stays public."""

from asyncio import sleep

import pytest

from bot.client import Holecard
from bot.tables import betting
from tests.support.venue import CALLBACK, SOLO


async def deal(venue, **options):
    venue.stack(SOLO)
    answer = await venue.ann.slash(venue.channel, "blackjack", **options)
    await sleep(1)
    return [answer.message, *answer.followups][-1]


async def result(venue, **options):
    hand = await deal(venue, **options)
    await venue.ann.press(hand, "Stand")
    await sleep(1)
    return hand


def assert_nothing_was_public(venue):
    assert [message for message in venue.channel.messages if not message.ephemeral] == []
    assert venue.requests("/channels/") == []


@pytest.fixture
def slow(monkeypatch):
    look = Holecard.look

    async def look_slowly(bot, interaction):
        await sleep(2)
        return await look(bot, interaction)

    return lambda: monkeypatch.setattr(Holecard, "look", look_slowly)


async def test_a_timer_edits_it_by_its_token(venue):
    hand = await deal(venue, bet="100", private=True)
    await sleep(125)
    assert "Time ran out" in hand.text
    assert_nothing_was_public(venue)


@pytest.mark.parametrize("mishap", ["dead token", "restart", "deleted"])
async def test_with_no_way_to_edit_it_the_hand_is_settled_in_silence(venue, mishap):
    hand = await deal(venue, bet="100", private=True)
    if mishap == "dead token":
        venue.world.expire_tokens()
    elif mishap == "restart":
        await venue.rig.stop()
        await venue.rig.start()
    else:
        hand.delete()
    await sleep(300)
    assert venue.chips(venue.ann) == (900, 0)
    if mishap != "deleted":
        await venue.ann.press(hand, "Hit")
        assert "You lose 100" in hand.text
    assert_nothing_was_public(venue)


async def test_a_slow_command_is_deferred_privately(venue, slow):
    slow()
    answer = await venue.ann.slash(venue.channel, "blackjack", bet="100", private=True)
    assert answer.message.ephemeral
    assert answer.followups == []


async def test_an_answer_that_fails_is_not_posted_instead(venue):
    venue.faults.fail("POST", CALLBACK, 400)
    venue.stack(SOLO)
    venue.ann.slash(venue.channel, "blackjack", bet="100", private=True)
    await sleep(10)
    assert "· 11 ·" in (await deal(venue)).text
    assert_nothing_was_public(venue)


@pytest.mark.parametrize("private", [True, False])
async def test_an_open_hand_is_shown_again_as_it_was_dealt(venue, private):
    await deal(venue, bet="100", private=private)
    assert (await deal(venue, private=not private)).ephemeral == private


@pytest.mark.parametrize("is_slow", [False, True])
@pytest.mark.parametrize("private", [True, False])
async def test_again_on_an_old_result_deals_as_that_was_dealt(venue, slow, private, is_slow):
    older = await result(venue, bet="100", private=private)
    newer = await result(venue, bet="50", private=not private)
    assert (older.ephemeral, newer.ephemeral) == (private, not private)
    history = older.text, newer.text
    if is_slow:
        slow()
    venue.stack(SOLO)
    await venue.ann.press(older, "Again")
    await sleep(130)
    hand = venue.channel.messages[-1]
    assert (hand.ephemeral, "Time ran out" in hand.text) == (private, True)
    assert (older.text, newer.text) == history


async def test_offered_chips_and_a_new_bet_keep_it_private(venue):
    offer = await deal(venue, private=True)
    hand = (await venue.ann.press(offer, "10")).message
    await venue.ann.press(hand, "Stand")
    await sleep(1)
    venue.stack(SOLO)
    await venue.ann.submit(await venue.ann.press(hand, "New bet…"), "25")
    venue.world.expire_tokens()
    await sleep(300)
    assert venue.chips(venue.ann) == (965, 0)
    assert_nothing_was_public(venue)


async def test_a_hand_that_a_crash_left_unposted_is_not_shown_on_a_public_message(venue):
    public = await deal(venue, bet="100")
    buttons = public.data
    await sleep(125)
    venue.stack(SOLO)
    session = venue.rig.bot.pit.solo(venue.guild.id, venue.ann.id, venue.channel.id)
    [player] = (await session.look()).seats

    def deal_privately(draft):
        draft.table.private = True
        betting.play_solo(draft, player, ["70"])

    await session.change(deal_privately, cause=venue.world.snowflake())
    await venue.rig.stop()
    await venue.rig.start()
    public.data = buttons
    await venue.ann.press(public, "Hit")
    assert "moved" in public.text
