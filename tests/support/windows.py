"""Skipping what Windows lacks."""

import sys

import pytest

IS_WINDOWS = sys.platform == "win32"

posix_only = pytest.mark.skipif(IS_WINDOWS, reason="needs POSIX signals, limits or file modes")
