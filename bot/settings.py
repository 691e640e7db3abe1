"""The host's settings, from the environment or a `.env` file."""

from pydantic import DirectoryPath, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.store.database import async_url
from engine.core.model import explain


class SettingsError(Exception):
    """One line that names the setting at fault."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="GAMEWARDEN_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
        populate_by_name=True,
        str_strip_whitespace=True,
    )

    discord_token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database_url: str = Field(default="sqlite+aiosqlite:///gamewarden.db", repr=False)
    packs_folder: DirectoryPath | None = None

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


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        name, _, problem = explain(error).partition(": ")
        variable = name if name.isupper() else f"GAMEWARDEN_{name.upper()}"
        raise SettingsError(f"{variable}: {problem}") from None
    except UnicodeDecodeError:
        raise SettingsError(".env: save this file as UTF-8") from None
