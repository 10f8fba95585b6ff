"""Fixtures and helpers that the tests of several features share."""

from pathlib import Path

CASES_FOLDER = Path(__file__).parents[1] / "cases"
