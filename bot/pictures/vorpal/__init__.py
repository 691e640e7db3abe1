"""Quest for the Vorpal Laserblaster's pictures: the table in play, and the end of a run."""
