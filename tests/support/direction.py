"""Whether text can reorder its line, going by Unicode's own table of directions."""

import unicodedata


def escapes(text):
    """Each line in which something that sets a direction is outside an isolate, or one is left open."""
    return [line for line in text.split("\n") if _escapes(line)]


def _escapes(line):
    depth = 0
    for kind in map(unicodedata.bidirectional, line):
        depth += (kind in ("FSI", "LRI", "RLI")) - (kind == "PDI")
        if (
            depth < 0
            or kind in ("LRE", "RLE", "LRO", "RLO", "PDF")
            or (kind in ("R", "AL", "AN") and not depth)
        ):
            return True
    return depth > 0
