"""A slip in the settings is refused with its cause. Ignored, it could start the bot on an empty database."""

from pathlib import Path

import pytest

from bot.settings import SettingsError, load_settings

NAME = "GAMEWARDEN_DATABASE_URL"
URL = "postgresql://me:hunter2@127.0.0.1/games?sslmode=require"


def refusal(text=""):
    Path(".env").write_text(f"DISCORD_TOKEN=token\n\n{text}\nGAMEWARDEN_SHARD_COUNT=1\n", encoding="utf-8")
    with pytest.raises(SettingsError) as error:
        load_settings()
    assert "hunter2" not in str(error.value)
    assert "\n" not in str(error.value)
    return str(error.value)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f'{NAME}="{URL}', "has a quote that is not closed"),
        (f"{NAME}='{URL}", "has a quote that is not closed"),
        (f'OTHER="hunter2\n{NAME}={URL}"', "has a quote that is not closed"),
        (f"{NAME}: {URL}", "has a colon"),
        (f"{NAME}:{URL}", "has a colon"),
        (f"{NAME} sqlite:///games.db", "has no ="),
        (f"set {NAME}={URL}", "cannot be read"),
        (f"$env:{NAME}={URL}", "cannot be read"),
        (f"\u200b{NAME}={URL}", "cannot be read"),
        (URL, "has a colon"),
        ("hunter2", "has no ="),
    ],
)
def test_a_line_that_cannot_be_read_is_refused_by_its_number(line, cause):
    assert refusal(line).startswith(f"Line 3 of .env {cause}")


@pytest.mark.parametrize(
    "name",
    [
        *("GAMEWARDEN_DB_URL", "GAMEWARDEN_DB", "GAMEWARDEN_DATABASE_URI", "GAMEWARDEN__DATABASE_URL"),
        *(
            "GAMEWARDN_DATABASE_URL",
            "GAME_WARDEN_DATABASE_URL",
            "GAMEWARDEN-DATABASE-URL",
            "gamewarden_db_url",
        ),
    ],
)
def test_a_misspelt_name_is_refused_in_the_file_and_in_the_environment(name, monkeypatch):
    assert refusal(f"{name}={URL}") == f"{name} is not a setting. Rename it {NAME}."
    monkeypatch.setenv(name, URL)
    assert refusal() == f"{name} is not a setting. Rename it {NAME}."


def test_an_unknown_name_of_ours_is_refused_with_the_known_ones():
    assert NAME in refusal("GAMEWARDEN_STORAGE=games.db")


@pytest.mark.parametrize("name", ["DATABASE_URL", "DB_URL", "GAMEWARDENDATABASE_URL"])
def test_a_database_under_another_name_is_refused_unless_ours_is_set_too(name):
    assert f"Rename it {NAME}" in refusal(f"{name}={URL}")
    Path(".env").write_text(f"{name}={URL}\n{NAME}=sqlite:///ours.db")
    assert load_settings().database_url == "sqlite:///ours.db"


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("", "is empty"),
        ("${NOT_SET_ANYWHERE}", "is empty"),
        ("sqlite:///", "in memory"),
        ("sqlite://", "in memory"),
        ("sqlite:///:memory:", "in memory"),
        ("sqlite:///file:games?mode=memory&uri=true", "in memory"),
        ("sqlite:///file::memory:?uri=true", "without file:"),
        ("sqlite://games.db", "three slashes"),
        ("sqlite://data/games.db", "three slashes"),
        ('sqlite:///games.db"', "stray quote"),
        ("sqlite:///games.db'", "stray quote"),
        ("sqlite:///games.db;", "punctuation"),
        ("sqlite:///games.db#old", "a comment"),
        (URL.replace("sslmode", "sslmod"), "unknown option, sslmod; did you mean sslmode?"),
        (URL + "&sslrootcert=ca.pem", "sslrootcert names a file that is not there"),
        (URL + "d", "sslmode must be one of"),
        (URL + "&connect_timeout=soon", "whole number of seconds"),
        (URL + "&schema=games", "unknown option, schema"),
    ],
)
def test_a_url_that_would_not_open_the_database_that_was_meant_is_refused(value, cause):
    said = refusal(f"{NAME}={value}")
    assert said.startswith(NAME)
    assert cause in said


def test_other_programs_variables_and_every_way_of_writing_a_line_are_accepted(monkeypatch):
    for name, value in {
        "DATABASE_URL": URL,
        "GAMEWARDEN_SERVICE_HOST": "127.0.0.1",
        "GAMEWARDEN_PORT": "tcp://127.0.0.1:9180",
        "GAMEWARDEN_DB_PORT_5432_TCP_PROTO": "tcp",
    }.items():
        monkeypatch.setenv(name, value)
    Path(".env").write_text(
        "# Note: it's a comment\nPOSTGRES_PASSWORD='a$b'\nCOMPOSE_FILE=x.yaml\nKEY=\"two\nlines\"\n"
        f"GAMEWARDEN_PACKS_FOLDER=\ngamewarden_shard_count=2\n"
        f'  export {NAME} = "sqlite:///Pat\'s games.db" # Ours\n'
    )
    settings = load_settings()
    assert (settings.database_url, settings.shard_count) == ("sqlite:///Pat's games.db", 2)
