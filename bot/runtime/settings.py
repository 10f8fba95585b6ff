"""Settings, from the environment or a `.env` file in the working directory."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.engine import BadSetup
from bot.runtime.folders import DATA_FOLDER
from bot.runtime.shards import Shards


def _split(ids: object) -> object:
    return ids.strip("[] ").replace(",", " ").split() if isinstance(ids, str) else ids


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="HOLECARD_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: str = Field(default=str(DATA_FOLDER / "holecard.db"), repr=False)
    api_url: str | None = Field(default=None, pattern="^https?://")
    gateway_url: str | None = Field(default=None, pattern="^wss?://")
    shard_count: int | None = Field(default=None, ge=1, le=100_000)
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_split)] = None
    monitor_port: int | None = Field(default=None, ge=1, le=65535)
    monitor_host: str = "127.0.0.1"
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)
    ] = "INFO"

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
        return bool(self.token.get_secret_value().strip())

    @property
    def shards(self) -> Shards | None:
        """None leaves the count to Discord, with every shard in this process."""
        if self.shard_count is None:
            return None
        ids = self.shard_ids or range(self.shard_count)
        return Shards(self.shard_count, tuple(sorted(set(ids))))

    @classmethod
    def load(cls) -> Self:
        try:
            return cls()
        except ValidationError as invalid:
            error = invalid.errors()[0]
            name = f"HOLECARD_{error['loc'][0]}: ".upper() if error["loc"] else ""
            raise BadSetup(f"{name}{error['msg'].removeprefix('Value error, ')}.") from None
        except OSError as error:
            raise BadSetup(
                f"Cannot read .env: {error.strerror}. Check its owner and mode."
            ) from None
        except UnicodeError:
            raise BadSetup("The .env file is not UTF-8. Save it again as UTF-8.") from None
