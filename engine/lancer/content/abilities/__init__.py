"""The language in which an item says what it does. The rules know these words, and no item."""
