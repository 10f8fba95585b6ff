"""PostgreSQL URLs as providers give them, and folders that the bot's user may not open."""

import os
from pathlib import Path

import pytest

from bot.db import meta, open_database
from bot.engine import BadSetup
from bot.runtime.settings import Settings


def shut(monkeypatch, folder):
    """Modes do not bind root, whom the tests may run as."""
    stat, access = os.stat, os.access

    def is_inside(path):
        return not isinstance(path, int) and folder in Path(path).absolute().parents

    def guarded(path, **options):
        if is_inside(path):
            raise PermissionError(13, "Permission denied", str(path))
        return stat(path, **options)

    monkeypatch.setattr(os, "stat", guarded)
    monkeypatch.setattr(
        os, "access", lambda p, mode: not is_inside(Path(p, "x")) and access(p, mode)
    )


async def test_a_url_may_have_options_that_only_libpq_knows(postgres_database, caplog):
    options = "channel_binding=require&sslmode=prefer&connect_timeout=10&keepalives=1"
    async with await open_database(f"{postgres_database}?{options}") as db:
        await meta.ping(db)
        assert await db.report("SELECT 1")
    assert "no channel binding" in caplog.text
    with pytest.raises(BadSetup, match="number of seconds"):
        await open_database(f"{postgres_database}?connect_timeout=soon")


async def test_postgresql_is_reached_when_the_home_folder_is_shut(
    postgres_database, monkeypatch, tmp_path
):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    shut(monkeypatch, tmp_path / "home")
    async with await open_database(postgres_database) as db:
        assert await db.read("SELECT 1")


def test_a_working_folder_that_is_shut_has_no_env_file(monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        shut(patch, tmp_path)
        [warning] = Settings.load().warnings
    assert "no .env is read" in warning
