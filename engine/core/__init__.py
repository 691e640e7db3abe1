"""What the games share: the contract, dice, hexes, matches and records."""
