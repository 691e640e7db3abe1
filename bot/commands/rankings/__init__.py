"""The commands that show and correct a server's results."""
