"""The last step of every change, and the only one that talks to Discord."""
