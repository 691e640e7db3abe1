"""Warp-Lancer's board: a stage that shows the moment, above the ship's power and cargo."""
