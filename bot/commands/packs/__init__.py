"""Content that servers and hosts bring."""
