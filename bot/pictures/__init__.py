"""Pictures as PNG bytes. Nothing here knows any game: each describes its map in these terms."""
