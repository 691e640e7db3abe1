"""Lobbies, and the one path that every change to a table takes. Nothing here talks to Discord."""
