"""Game content as TOML, one folder per game. It is a package so that it ships in the wheel."""
