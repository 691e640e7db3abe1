"""LANCER's screens."""
