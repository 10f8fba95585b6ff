"""Settings, from the environment or a `.env` file in the working directory."""

import io
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple, Self

from dotenv import dotenv_values

from bot.engine import BadSetup
from bot.runtime.files import DATA_FOLDER, decoded
from bot.runtime.shards import Shards

PREFIX = "HOLECARD_"
TOKEN = "DISCORD_TOKEN"
FOR_COMPOSE = ("POSTGRES_", "COMPOSE_")
"""Docker Compose reads the same `.env`."""
ENV_FILE = Path(".env")
MISNAMED = (".env.txt", "env.txt", "env")
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")

_ECHOED = re.compile(r"""\s*(["'])(\w+=.*)\1\s*""")
"""cmd's `echo "NAME=value"` writes its quotes too."""
_ASSIGNMENT = re.compile(r"\s*(?:export\s+)?([\w-]+)\s*=\s*(.*)")
_BACKSLASH = re.compile(r"\\\\?")
_WRAPPING = " \t\r\n\"'`<>\u2018\u2019\u201c\u201d\u00a0\u200b\ufeff"


class Entry(NamedTuple):
    line: int
    value: str


def _read_env_file() -> tuple[dict[str, Entry], list[str]]:
    """Read `.env` as editors write it. Returns entries, by name in capitals, and warnings."""
    if not os.access(ENV_FILE.parent, os.X_OK):  # as after `sudo -u`, in another's folder
        return {}, ["This user may not open the working folder, so no .env is read."]
    lines = [_mended(line) for line in _env_lines()]
    numbers, warnings = {}, []
    for number, line in enumerate(lines, 1):
        if assignment := _ASSIGNMENT.match(line):
            numbers[assignment[1]] = number
        elif line.strip() and not line.lstrip().startswith("#"):
            warnings.append(f"Line {number} of .env is not read. Write it as NAME=value.")
    values = dotenv_values(stream=io.StringIO("\n".join(lines)))
    entries = {
        name.upper(): Entry(numbers[name], value)
        for name, value in values.items()
        if value and name in numbers
    }
    if not lines:  # Notepad adds an ending to the name, and Explorer hides it
        misnamed = [name for name in MISNAMED if Path(name).is_file()]
        warnings += [f"The file {name} is not read. Rename it to .env." for name in misnamed]
    return entries, warnings


def _env_lines() -> list[str]:
    try:
        if not ENV_FILE.exists() or ENV_FILE.is_dir():  # a virtual environment may have this name
            return []
        lines = decoded(ENV_FILE.read_bytes()).splitlines()
    except OSError as error:
        raise BadSetup(f"Cannot read .env: {error.strerror}. Check its owner and mode.") from None
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            raise BadSetup(
                f"Line {number} of .env is in another encoding than the rest, as PowerShell's >> "
                "writes it. Type that line again in an editor, and save the file as UTF-8."
            )
    return lines


def _mended(line: str) -> str:
    if echoed := _ECHOED.fullmatch(line):
        line = echoed[2]
    assignment = _ASSIGNMENT.match(line)
    if assignment and assignment[2].startswith('"'):
        # In a Windows path, `\new` is a folder and not a line break.
        return _BACKSLASH.sub(r"\\\\", line)
    return line


def _bare_token(token: str) -> str:
    """Strip the quotes, brackets or `Bot ` that came along when a token was pasted."""
    return re.sub(r"(?i)^bot\s+", "", token.strip(_WRAPPING)).strip(_WRAPPING)


def _unquoted(value: str) -> str:
    """Strip the quotes that Docker's `--env-file` passes on."""
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", value)


def _whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    def read(text: str) -> int:
        with suppress(ValueError):
            if least <= int(text) and (most is None or int(text) <= most):
                return int(text)
        limits = f"from {least} up" if most is None else f"from {least} to {most}"
        raise ValueError(f"a whole number {limits}")

    return read


def _numbers(text: str) -> list[int]:
    try:
        return [int(each) for each in text.strip("[] ").replace(",", " ").split()]
    except ValueError:
        raise ValueError("whole numbers with commas, such as 0,1") from None


def _address(scheme: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if not text.startswith((f"{scheme}://", f"{scheme}s://")):
            raise ValueError(f"an address that starts with {scheme}:// or {scheme}s://")
        return text

    return read


def _log_level(text: str) -> str:
    if text.upper() not in LOG_LEVELS:
        raise ValueError(f"one of {', '.join(LOG_LEVELS)}")
    return text.upper()


_READERS: dict[str, Callable[[str], object]] = {
    "token": _bare_token,
    "database": str,
    "backups_kept": _whole_number(0),
    "backup_folder": Path,
    "api_url": _address("http"),
    "gateway_url": _address("ws"),
    "shard_count": _whole_number(1, 100_000),
    "shard_ids": _numbers,
    "monitor_port": _whole_number(1, 65535),
    "monitor_host": str,
    "log_level": _log_level,
}
"""What reads each field from text. Its `ValueError` says what is wanted, and quotes nothing."""
FIELDS = {TOKEN if each == "token" else f"{PREFIX}{each.upper()}": each for each in _READERS}
"""Each setting's name, and its field in `Settings`."""


def _read(name: str, text: str) -> object:
    try:
        return _READERS[FIELDS[name]](text)
    except ValueError as wanted:
        raise BadSetup(f"{name} must be {wanted}.") from None


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database: str = field(default=str(DATA_FOLDER / "holecard.db"), repr=False)
    backups_kept: int = 7
    backup_folder: Path | None = None
    api_url: str | None = None
    gateway_url: str | None = None
    shard_count: int | None = None
    shard_ids: list[int] | None = None
    monitor_port: int | None = None
    monitor_host: str = "127.0.0.1"
    log_level: str = "INFO"
    warnings: tuple[str, ...] = ()
    """What was probably meant as a setting, and has no effect."""
    has_unused_postgres: bool = False
    """Whether Docker Compose was set up for PostgreSQL, and yet no database is named."""

    def __post_init__(self) -> None:
        if self.shard_ids is None:
            return
        if self.shard_count is None:
            raise BadSetup("HOLECARD_SHARD_IDS needs HOLECARD_SHARD_COUNT as well.")
        if not self.shard_ids or not all(0 <= id < self.shard_count for id in self.shard_ids):
            last = self.shard_count - 1
            raise BadSetup(f"HOLECARD_SHARD_IDS lists numbers from 0 to {last}, with commas.")

    @property
    def has_token(self) -> bool:
        return bool(self.token)

    @property
    def shards(self) -> Shards | None:
        """The shards to serve. None leaves the count to Discord, with all in this process."""
        if self.shard_count is None:
            return None
        ids = self.shard_ids or range(self.shard_count)
        return Shards(self.shard_count, tuple(sorted(set(ids))))

    @classmethod
    def load(cls) -> Self:
        file, unread = _read_env_file()
        environment = {name.upper(): _unquoted(value) for name, value in os.environ.items()}
        given = {name: entry.value for name, entry in file.items()}
        given |= {name: value for name, value in environment.items() if value}
        values: dict[str, Any] = {
            key: _read(name, given[name]) for name, key in FIELDS.items() if name in given
        }
        return cls(
            **values,
            warnings=(*unread, *_mistakes(file, environment)),
            has_unused_postgres="POSTGRES_PASSWORD" in given and "database" not in values,
        )


_SHORT_FOR = {"DB": f"{PREFIX}DATABASE", "DATABASE_URL": f"{PREFIX}DATABASE"}


def _mistakes(file: Mapping[str, Entry], environment: Mapping[str, str]) -> Iterator[str]:
    """Warn of likely mistakes. No value is quoted, since any of them may be a secret."""
    for name, (line, _) in file.items():
        if name not in FIELDS and not name.startswith(FOR_COMPOSE):
            yield f"{name}, on line {line} of .env, is not a setting. {_guess(name)}"
    for name in environment:
        is_for_us = name.startswith(PREFIX) or get_close_matches(name, FIELDS, cutoff=0.85)
        if is_for_us and name not in FIELDS:
            yield f"{name}, in the environment, is not a setting. {_guess(name)}"
    outer = _bare_token(environment.get(TOKEN, ""))
    if outer and TOKEN in file and outer != _bare_token(file[TOKEN].value):
        yield f"The environment has another {TOKEN}, which is used in place of the one in .env."


def _guess(name: str) -> str:
    short = name.removeprefix(PREFIX)
    known = {each.removeprefix(PREFIX): each for each in FIELDS} | _SHORT_FOR
    close = [TOKEN] if "TOKEN" in name else get_close_matches(short, known, n=1)
    return f"Did you mean {known[close[0]]}?" if close else "It is ignored."
