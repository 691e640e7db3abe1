"""Designing a scenario (9.0) in small steps, after each of which it can be played."""
