"""Quest for the Vorpal Laserblaster, a solo dungeon in a deck of cards."""
