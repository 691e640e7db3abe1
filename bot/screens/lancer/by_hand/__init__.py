"""Applying an effect by hand: what a manual item does, or whatever a game master rules."""
