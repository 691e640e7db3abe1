"""What the bot does unasked: running clocks, trying deliveries again, and the jobs of whole servers."""
