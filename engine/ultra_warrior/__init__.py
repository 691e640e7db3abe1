"""Ultra-Warrior, a hex duel with secret shields. Numbers in docstrings are rulebook sections."""
