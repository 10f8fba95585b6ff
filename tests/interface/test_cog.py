from tests.faults.rig import rigged


async def test_a_cog_written_for_the_release_works_button_and_all(database):
    async with rigged(database) as rig:
        channel, ann, ben = (
            rig.world.guild().channel(),
            rig.world.user("Ann"),
            rig.world.user("Ben"),
        )
        rig.upload_cards()
        await rig.start()
        await rig.bot.load_extension("tests.interface.released_cog")
        await rig.bot.tree.sync()

        toast = (await ann.slash(channel, "toast", to="*us*")).message
        assert (toast.text, toast.ephemeral) == (r"To \*us\*, with 1,000 chips", False)
        await ben.press(toast, "Cheers")
        assert toast.text == f"Ben gives {ann.id} 3 cheers"
        refusal = (await ann.slash(channel, "toast", to="nobody")).message
        assert "A toast needs {someone}. Name them." in refusal.text
        assert refusal.ephemeral
        sip = (await ann.slash(channel, "sip")).message
        assert (sip.text, sip.ephemeral) == ("Ah.", True)
