"""Computer players. They are given a view and a stream of dice, so they cannot cheat."""
