"""A regular package, because a dependency installs a `tests` package that would otherwise hide this one."""
