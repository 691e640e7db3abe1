"""The way of a command or click from the gate to its answer. `responder.py` is the place to start."""
