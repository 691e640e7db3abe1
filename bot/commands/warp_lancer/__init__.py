"""`/play warp-lancer` and `/warp`."""
