"""The settings, and names that were meant to be settings."""

import os
import stat

from dotenv import dotenv_values

from bot.cli.checkup.findings import Finding, ok, problem, warning
from bot.settings import ENV_FILE, Settings, SettingsError, find_typos, load_settings


def check_settings() -> tuple[Settings | None, list[Finding]]:
    typos = find_typos()
    findings = [(problem if typo.is_fatal else warning)(typo.fault, typo.fix) for typo in typos]
    if any(typo.is_fatal for typo in typos):
        return None, findings
    try:
        settings = load_settings()
    except SettingsError as error:
        settings, first = None, problem(str(error), "Correct it in .env or the environment.")
    else:
        first = ok(f"Read from the environment{f' and {ENV_FILE.resolve()}' if ENV_FILE.is_file() else ''}.")
    has_token = dotenv_values(ENV_FILE, encoding="utf-8-sig").get("DISCORD_TOKEN")
    if has_token and os.name == "posix" and ENV_FILE.stat().st_mode & stat.S_IROTH:
        findings.append(warning("Every user here may read the token in .env.", "Run chmod 600 .env"))
    return settings, [first, *findings]
