import pytest

from bot.db import opening


@pytest.fixture
def database(either_database):
    return either_database


@pytest.fixture(autouse=True)
def data_folder(monkeypatch, tmp_path):
    """PostgreSQL's backups go beside SQLite's, and not into the developer's own data folder."""
    monkeypatch.setattr(opening, "DATA_FOLDER", tmp_path)
