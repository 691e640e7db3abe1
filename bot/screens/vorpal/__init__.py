"""Quest for the Vorpal Laserblaster in Discord."""
