"""`/play ultra-warrior` and `/uw`."""
