"""Settings, from the environment or a `.env` file in the working directory."""

import io
import os
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from dotenv import dotenv_values
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.engine import BadSetup
from bot.runtime.files import DATA_FOLDER, decoded
from bot.runtime.shards import Shards

PREFIX = "HOLECARD_"
TOKEN = "DISCORD_TOKEN"
FOR_COMPOSE = ("POSTGRES_", "COMPOSE_")
"""Docker Compose reads the same `.env`."""
ENV_FILE = Path(".env")
MISNAMED = (".env.txt", "env.txt", "env")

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


def _bare_token(token: object) -> object:
    """Strip the quotes, brackets or `Bot ` that came along when a token was pasted."""
    if not isinstance(token, str):
        return token
    return re.sub(r"(?i)^bot\s+", "", token.strip(_WRAPPING)).strip(_WRAPPING)


def _unquoted(value: str) -> str:
    """Strip the quotes that Docker's `--env-file` passes on."""
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", value)


def _split(ids: object) -> object:
    return ids.strip("[] ").replace(",", " ").split() if isinstance(ids, str) else ids


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, extra="ignore")

    token: Annotated[SecretStr, BeforeValidator(_bare_token)] = Field(
        default=SecretStr(""), validation_alias=TOKEN
    )
    database: str = Field(default=str(DATA_FOLDER / "holecard.db"), repr=False)
    backups_kept: int = Field(default=7, ge=0)
    backup_folder: Path | None = None
    api_url: str | None = Field(default=None, pattern="^https?://")
    gateway_url: str | None = Field(default=None, pattern="^wss?://")
    shard_count: int | None = Field(default=None, ge=1, le=100_000)
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_split)] = None
    monitor_port: int | None = Field(default=None, ge=1, le=65535)
    monitor_host: str = "127.0.0.1"
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)
    ] = "INFO"
    _warnings: tuple[str, ...] = ()
    _has_postgres_password: bool = False

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("HOLECARD_SHARD_IDS needs HOLECARD_SHARD_COUNT as well")
        if not self.shard_ids or not all(0 <= id < self.shard_count for id in self.shard_ids):
            last = self.shard_count - 1
            raise ValueError(f"HOLECARD_SHARD_IDS lists numbers from 0 to {last}, with commas")
        return self

    @property
    def has_token(self) -> bool:
        return bool(self.token.get_secret_value())

    @property
    def has_unused_postgres(self) -> bool:
        """Whether Docker Compose was set up for PostgreSQL, and yet no database is named."""
        return self._has_postgres_password and "database" not in self.model_fields_set

    @property
    def warnings(self) -> tuple[str, ...]:
        """What was probably meant as a setting, and has no effect."""
        return self._warnings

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
        values: dict[str, Any] = {key: given[name] for name, key in _KEYS.items() if name in given}
        try:
            settings = cls(**values)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            name = f"{PREFIX}{error['loc'][0]}: ".upper() if error["loc"] else ""
            raise BadSetup(f"{name}{error['msg'].removeprefix('Value error, ')}.") from None
        settings._warnings = (*unread, *_mistakes(file, environment))
        settings._has_postgres_password = "POSTGRES_PASSWORD" in given
        return settings


_KEYS = {TOKEN: TOKEN} | {
    f"{PREFIX}{field}".upper(): field for field in Settings.model_fields if field != "token"
}
"""Each setting's name, and the keyword that `Settings` takes it by."""
_SHORT_FOR = {"DB": f"{PREFIX}DATABASE", "DATABASE_URL": f"{PREFIX}DATABASE"}


def _mistakes(file: Mapping[str, Entry], environment: Mapping[str, str]) -> Iterator[str]:
    """Warn of likely mistakes. No value is quoted, since any of them may be a secret."""
    for name, (line, _) in file.items():
        if name not in _KEYS and not name.startswith(FOR_COMPOSE):
            yield f"{name}, on line {line} of .env, is not a setting. {_guess(name)}"
    for name in environment:
        is_for_us = name.startswith(PREFIX) or get_close_matches(name, _KEYS, cutoff=0.85)
        if is_for_us and name not in _KEYS:
            yield f"{name}, in the environment, is not a setting. {_guess(name)}"
    outer = _bare_token(environment.get(TOKEN))
    if outer and TOKEN in file and outer != _bare_token(file[TOKEN].value):
        yield f"The environment has another {TOKEN}, which is used in place of the one in .env."


def _guess(name: str) -> str:
    short = name.removeprefix(PREFIX)
    known = {each.removeprefix(PREFIX): each for each in _KEYS} | _SHORT_FOR
    close = [TOKEN] if "TOKEN" in name else get_close_matches(short, known, n=1)
    return f"Did you mean {known[close[0]]}?" if close else "It is ignored."
