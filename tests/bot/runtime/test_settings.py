"""Settings as hosts really write them. tests/cases/env has the files."""

import shutil
from pathlib import Path

import pytest

from bot.chat.connecting import token_of
from bot.engine import Refusal
from bot.runtime.settings import Settings
from tests.bot.cli.test_database import holecard
from tests.support import CASES_FOLDER

CASES = CASES_FOLDER / "env"
TOKEN = "loopback.bot.token"


@pytest.fixture(autouse=True)
def no_database_set(no_outside_settings, monkeypatch):
    monkeypatch.delenv("HOLECARD_DATABASE")


def load(case):
    shutil.copy(CASES / f"{case}.env", ".env")
    return Settings.load()


@pytest.mark.parametrize("case", ["powershell-utf16", "bot-prefix", "cmd-echo-quotes"])
def test_a_good_token_is_found(case):
    settings = load(case)
    assert (token_of(settings), settings.warnings) == (TOKEN, ())


@pytest.mark.parametrize("wrapped", ['"{}"', "'Bot {}' ", "<{}>", "\u201c{}\u201d", "{}\u200b"])
def test_what_was_pasted_with_a_token_is_dropped(wrapped, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", wrapped.format(TOKEN))
    monkeypatch.setenv("HOLECARD_DATABASE", '"chips.db"')
    settings = Settings.load()
    assert (token_of(settings), settings.database) == (TOKEN, "chips.db")


def test_a_windows_path_keeps_its_backslashes():
    assert load("quoted-windows-path").database == r"data\new\table.db"
    Path(".env").write_text('FOLDER=C:\nHOLECARD_DATABASE="${FOLDER}\\\\new.db" # doubled', "utf-8")
    assert Settings.load().database == r"C:\new.db"


def test_a_line_in_another_encoding_is_named():
    with pytest.raises(Refusal, match=r"Line 2 of \.env"):
        load("appended-by-powershell")


def test_a_misspelt_setting_is_named_with_its_line(monkeypatch):
    monkeypatch.setenv("HOLECRD_LOG_LEVEL", "debug")
    assert load("misspelt-setting").warnings == (
        "HOLECARD_DB, on line 2 of .env, is not a setting. Did you mean HOLECARD_DATABASE?",
        "HOLECRD_LOG_LEVEL, in the environment, is not a setting. Did you mean HOLECARD_LOG_LEVEL?",
    )


@pytest.mark.parametrize(
    ("file", "line", "warning"),
    [
        (".env.txt", f"DISCORD_TOKEN={TOKEN}", "The file .env.txt is not read."),
        (".env", f"BOT_TOKEN={TOKEN}", "Did you mean DISCORD_TOKEN?"),
        (".env", TOKEN, "Line 1 of .env is not read"),
        (".env", f"set DISCORD_TOKEN={TOKEN}", "Line 1 of .env is not read"),
    ],
)
async def test_nobody_is_told_to_reset_a_token_that_is_only_misplaced(
    file, line, warning, tmp_path
):
    (tmp_path / file).write_text(line, "utf-8")
    result = await holecard("run")
    assert (result.exit_code, warning in result.stderr) == (1, True), result.stderr
    assert "Reset" not in result.stderr
    assert TOKEN not in result.stderr


def test_a_token_that_hides_the_one_in_the_file_is_named(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "another.bots.token")
    [warning] = load("bot-prefix").warnings
    assert warning.startswith("The environment has another DISCORD_TOKEN")
