"""Warp-Lancer: a solo voyage from Beacon to Beacon, ending in a battle with two bosses."""
