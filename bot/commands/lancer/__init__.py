"""LANCER's slash commands."""
