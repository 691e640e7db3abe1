"""Ratings, seasons and the daily challenge. It knows results, and neither tables nor Discord."""
