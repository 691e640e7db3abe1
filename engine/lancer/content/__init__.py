"""Gear, frames, enemies and missions as data."""
