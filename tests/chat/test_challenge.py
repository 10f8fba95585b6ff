from asyncio import sleep


async def test_the_challenge_outlasts_a_crash_in_a_server_that_lacks_the_bot(casino):
    casino.guild.remove_bot(keep_commands=True)
    await sleep(1)
    screen = (await casino.ann.slash(casino.channel, "challenge")).message
    for number in range(1, 11):
        assert f"{number} of 10" in screen.text
        await casino.ann.press(screen, "Hit")
        await sleep(1)
        if number == 5:
            await casino.rig.crash()
            await casino.rig.start()
    for press in [casino.ann.press(screen, "Share") for _ in range(2)]:
        await press
    await sleep(1)
    [post] = [message for message in casino.channel.messages if not message.ephemeral]
    assert "🟩" in post.text
    assert casino.chips(casino.ann)[0] > 1120
    assert casino.requests("/channels/") == []
