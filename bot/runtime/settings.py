"""Settings, from the environment or a `.env` file in the working directory."""

import os
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.engine import BadSetup
from bot.runtime import env_file
from bot.runtime.folders import DATA_FOLDER
from bot.runtime.shards import Shards

PREFIX = "HOLECARD_"
TOKEN = "DISCORD_TOKEN"
FOR_COMPOSE = ("POSTGRES_", "COMPOSE_")
"""Docker Compose reads the same `.env`."""

_WRAPPING = " \t\r\n\"'`<>\u2018\u2019\u201c\u201d\u00a0\u200b\ufeff"


def _bare_token(token: object) -> object:
    """Without the quotes, brackets or `Bot ` that came along when it was pasted."""
    if not isinstance(token, str):
        return token
    return re.sub(r"(?i)^bot\s+", "", token.strip(_WRAPPING)).strip(_WRAPPING)


def _unquoted(value: str) -> str:
    """Docker's `--env-file` passes quotes on."""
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
    def warnings(self) -> tuple[str, ...]:
        """What was probably meant as a setting, and has no effect."""
        return self._warnings

    @property
    def shards(self) -> Shards | None:
        """None leaves the count to Discord, with every shard in this process."""
        if self.shard_count is None:
            return None
        ids = self.shard_ids or range(self.shard_count)
        return Shards(self.shard_count, tuple(sorted(set(ids))))

    @classmethod
    def load(cls) -> Self:
        file, unread = env_file.read()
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
        settings._warnings = (*unread, *_slips(file, environment))
        return settings


_KEYS = {TOKEN: TOKEN} | {
    f"{PREFIX}{field}".upper(): field for field in Settings.model_fields if field != "token"
}
"""Each setting's name, and the keyword that `Settings` takes it by."""
_SHORT_FOR = {"DB": f"{PREFIX}DATABASE", "DATABASE_URL": f"{PREFIX}DATABASE"}


def _slips(file: Mapping[str, env_file.Entry], environment: Mapping[str, str]) -> Iterator[str]:
    """No value is quoted, since any of them may be a secret."""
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
