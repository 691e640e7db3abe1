"""The rules of every game, as pure functions: no Discord, SQL, clock or global randomness."""
