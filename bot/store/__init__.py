"""The database. It stores games as opaque text, and knows neither Discord nor any rules."""
