"""What any part of the bot may use: timers, locks, rate limits and worker processes."""
