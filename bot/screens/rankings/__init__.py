"""Leaderboards, profiles and the daily challenge."""
