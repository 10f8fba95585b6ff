from asyncio import sleep


async def test_the_challenge_outlasts_a_crash_in_a_server_that_lacks_the_bot(venue):
    venue.guild.remove_bot(keep_commands=True)
    await sleep(1)
    screen = (await venue.ann.slash(venue.channel, "challenge")).message
    for number in range(1, 11):
        assert f"{number} of 10" in screen.text
        await venue.ann.press(screen, "Hit")
        await sleep(1)
        if number == 5:
            await venue.rig.crash()
            await venue.rig.start()
    for press in [venue.ann.press(screen, "Share") for _ in range(2)]:
        await press
    await sleep(1)
    [post] = [message for message in venue.channel.messages if not message.ephemeral]
    assert "🟩" in post.text
    assert venue.chips(venue.ann)[0] > 1120
    assert venue.requests("/channels/") == []
