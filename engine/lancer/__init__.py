"""LANCER: mech combat on a hex map."""
