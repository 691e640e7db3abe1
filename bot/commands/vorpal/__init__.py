"""`/play vorpal` and `/vorpal`."""
