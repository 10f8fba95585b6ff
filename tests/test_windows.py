"""Ruff keeps POSIX's modules out of imports. This does the same for its calls, in tests."""

import re
from pathlib import Path

POSIX = re.compile(
    r"SIG(KILL|STOP|CONT|QUIT)|\.terminate\(\) ==|st_mode|\.chmod\(|geteuid|import (resource|pwd)"
)


def test_each_test_that_needs_posix_is_skipped_on_windows():
    unmarked = []
    for file in Path(__file__).parent.rglob("test_*.py"):
        source = file.read_text("utf-8")
        if "pytestmark = [posix_only" not in source:
            blocks = [block for block in source.split("\n\n\n") if "def test_" in block]
            needy = [block for block in blocks if POSIX.search(block)]
            unmarked += [(file.name, block) for block in needy if "@posix_only" not in block]
    assert unmarked == []
