"""Warp-Lancer in Discord."""
