import pytest

from tests.faults.kills import kill_repeatedly
from tests.support.windows import posix_only


@posix_only
@pytest.mark.soak
async def test_a_kill_under_load_leaves_sound_books_and_hands_to_finish(tmp_path, database):
    counts, faults = await kill_repeatedly(tmp_path, database, kills=1, players=24, seed=0)
    assert faults == []
    assert counts["rounds finished after the last"] > 0
