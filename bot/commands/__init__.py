"""Slash commands and components, turned into changes to tables."""
