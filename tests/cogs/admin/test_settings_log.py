import pytest

from bot.casino.log import Action
from cogs.admin.views.log import sentence


@pytest.mark.parametrize(
    ("code", "values", "expected"),
    [
        ("change-settings", {"decks": 2, "gone": 1}, "changed Decks → 2; gone → 1"),
        (
            "set-channel-book",
            {"channel": 7, "book": None, "is_thread": True, "cleared": False},
            "changed Rule book in <#7> → not set",
        ),
        (
            "set-channel-table",
            {"channel": 7, "cleared": "all", "changes": {"kind": "any"}},
            "cleared Channel tables\nAda changed Kind of table in <#7> → players choose",
        ),
        (
            "allow-roles",
            {"cleared": False, "added": 7, "removed": 8},
            "added <@&7> to Allowed roles\nAda removed <@&8> from Allowed roles",
        ),
    ],
)
def test_lines_that_older_versions_stored_still_read(code, values, expected):
    assert sentence(Action(code, values), "Ada", "") == f"Ada {expected}"


async def test_the_log_gives_old_values_and_skips_what_changed_nothing(owner):
    await owner.run("casino timers", betting=20, turn=45)
    await owner.run("casino timers", turn=45)
    await owner.run("casino channels", clear=True)
    _, line = (await owner.run("casino log")).text.strip().splitlines()
    assert line.endswith(": 30 seconds → 45 seconds")
    assert "20 seconds" not in line


async def test_the_log_has_the_limit_that_a_book_moved(owner):
    await owner.run("casino rules", book="crockfords")
    assert "10,000 → 2,000" in (await owner.run("casino log")).text
