"""The guided way to build a mech."""
