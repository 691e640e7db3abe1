"""The host's settings, from the environment or a `.env` file."""

import os
import re
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values
from pydantic import DirectoryPath, Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot import typos
from bot.store.shards import Shards
from bot.store.urls import async_url
from engine.core.model import explain

ENV_FILE = Path(".env")
_MOST_SHARDS = 4096


class SettingsError(Exception):
    """One line that names the setting at fault."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=typos.PREFIX,
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
        populate_by_name=True,
        str_strip_whitespace=True,
    )

    discord_token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database_url: str = Field(default="sqlite+aiosqlite:///gamewarden.db", repr=False)
    upgrade_backup_days: int = Field(default=7, ge=0, le=365)
    packs_folder: DirectoryPath | None = None
    shard_count: int = Field(default=1, ge=1, le=_MOST_SHARDS)
    shard_ids: str | None = None
    """Such as `0,1` or `4-7`. The default is all of them."""
    monitor_port: int | None = Field(default=None, ge=1, le=65535)
    monitor_host: str = "127.0.0.1"
    application_id: int | None = Field(default=None, ge=1)
    """Set to the token's application, it lets that one take over another application's database."""
    privacy_url: str | None = Field(default=None, pattern=r"^https?://[^\s<>()]+$", max_length=500)
    contact: str | None = Field(default=None, max_length=200)

    @property
    def shards(self) -> Shards:
        return Shards(self.shard_count, _shard_ids(self.shard_ids or f"0-{self.shard_count - 1}"))

    @field_validator("discord_token")
    @classmethod
    def _is_one_word(cls, token: SecretStr | None) -> SecretStr | None:
        text = token.get_secret_value().strip() if token else ""
        if not (text.isascii() and text.isprintable()) or " " in text:
            raise ValueError("a token is one word of plain letters, digits and punctuation")
        return SecretStr(text) if text else None

    @field_validator("database_url")
    @classmethod
    def _is_supported(cls, url: str) -> str:
        async_url(url)
        return url

    @field_validator("shard_ids")
    @classmethod
    def _are_among_the_shards(cls, text: str | None, info: ValidationInfo) -> str | None:
        count = info.data.get("shard_count", _MOST_SHARDS)
        if text and max(_shard_ids(text)) >= count:
            raise ValueError(f"GAMEWARDEN_SHARD_COUNT is {count}, so the highest shard is {count - 1}")
        return text


def _shard_ids(text: str) -> tuple[int, ...]:
    spans = [
        re.fullmatch(r"\s*(\d{1,4})\s*(?:-\s*(\d{1,4})\s*)?", part, re.ASCII) for part in text.split(",")
    ]
    ranges = [range(int(span[1]), int(span[2] or span[1]) + 1) if span else range(0) for span in spans]
    if not all(ranges):
        raise ValueError("list shards by number, such as 0 or 0,1 or 4-7")
    return tuple(sorted({shard for numbers in ranges for shard in numbers}))


def load_settings() -> Settings:
    for typo in find_typos():
        if typo.is_fatal:
            raise SettingsError(f"{typo.fault} {typo.fix}")
    try:
        return Settings()
    except ValidationError as error:
        name, _, problem = explain(error).partition(": ")
        raise SettingsError(f"{_variable(name)}: {problem}") from None


def find_typos() -> list[typos.Typo]:
    try:
        text = ENV_FILE.read_text(encoding="utf-8-sig") if ENV_FILE.is_file() else ""
    except UnicodeDecodeError:
        return [typos.Typo(".env is in another encoding.", "Save it as UTF-8.")]
    except OSError as error:
        return [typos.Typo(f"Cannot read .env: {error.strerror}.", "Let this user read it.")]
    if in_lines := list(typos.in_lines(text)):  # A broken line's name could be a piece of a password.
        return in_lines
    written = {name: value or "" for name, value in dotenv_values(stream=StringIO(text)).items()}
    return list(typos.in_names([_variable(name) for name in Settings.model_fields], os.environ, written))


def _variable(field: str) -> str:
    return field.upper() if field.upper() == "DISCORD_TOKEN" else typos.PREFIX + field.upper()
