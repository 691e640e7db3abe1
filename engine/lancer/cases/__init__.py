"""Cases: small scripted fights that show an item at work, and fail without it."""
