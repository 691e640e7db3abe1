"""A regular package, because emoji-data-python installs a `tests` of its own that would hide this folder."""
