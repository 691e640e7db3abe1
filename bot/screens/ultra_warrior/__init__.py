"""Ultra-Warrior in Discord."""
