"""The pictures of leaderboards, profiles and the daily challenge."""
