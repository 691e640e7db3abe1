"""The rules, one subject to a module. A `check_*` function refuses an action, and its twin carries it out."""
