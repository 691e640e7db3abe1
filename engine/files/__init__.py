"""Reading the files that users bring: decks, sets, scenarios and content packs."""
