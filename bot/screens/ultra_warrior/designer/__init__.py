"""The scenario designer: its pages, and what its controls and forms do."""
