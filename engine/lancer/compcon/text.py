"""Names, prose and ids from a file, made short and inert.

Gear's names reach menus, buttons and Markdown alike, where no one escape would serve. So they are stored
without any character that Discord acts on.
"""

import html
import re

LONGEST_LABEL, LONGEST_USE = 48, 40
"""The names of an item and of its use fit together in one menu option."""
LONGEST_TEXT = 300
LONGEST_ID = 100

_BREAK = re.compile(r"</?(?:br|p|div|li|ul|ol|h\d)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)
_LOOKALIKES = str.maketrans("*_~|`[]<>\\@#·", "∗＿∼∣'()‹›/＠＃-")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def printable(text: str) -> str:
    return " ".join("".join(each for each in text if each.isprintable() or each.isspace()).split())


def without_html(text: str) -> str:
    return printable(html.unescape(_TAG.sub("", _BREAK.sub(" ", text[: 10 * LONGEST_TEXT]))))


def inert(text: str, limit: int = LONGEST_TEXT) -> str:
    """A colon with no space after it could start a link or an emoji."""
    return clipped(re.sub(r":(?! |$)", "∶", without_html(text).translate(_LOOKALIKES)), limit)


def label(text: str) -> str:
    """Many packs write their names in capitals."""
    name = inert(text, LONGEST_LABEL)
    return _WORD.sub(lambda word: word[0].capitalize(), name) if name.isupper() else name


def title(text: str) -> str:
    """A pack's name, which stays as typed and is escaped where it is shown."""
    return clipped(printable(text), 60)


def slug(name: str) -> str:
    """As COMP/CON makes an id from a name."""
    return re.sub(r"[^A-Za-z0-9_]", "", re.sub(r"[ /-]", "_", name[:LONGEST_ID])).lower()
