"""The computer, for either side. It sees only its seat's view."""
