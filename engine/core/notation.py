"""Reading dice notation, such as `3d6+2`, `4d6kh3`, `1d20+5 adv` or `6x 4d6dl1 # scores`.

Whatever could be read in two ways is refused, so that no slip changes a total in silence.
"""

import re

from engine.core.dice import Dice
from engine.core.letters import ordinary
from engine.core.rolls import Piece, Pool, Roll, Rolled, Tag, throw, work_out

MAX_LENGTH = 200
MAX_DICE = 200
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000
MAX_TOTAL = 100_000_000
MAX_ROLLS = 20

_HINT = "Write dice and whole numbers joined by + - * or /, such as 3d6+2, 4d6kh3 or 1d20+5 adv."
# A Japanese keyboard's minus key gives the long vowel mark.
_SIGNS = {"+": "+", "-": "-", "ー": "-", "*": "*", "×": "*", "/": "/", "÷": "/"}
_D20 = Pool(1, 20)

_ADVANTAGE = r"(?:with )?(adv|dis)(?:antage|adv|advantage)?(?![a-z])"
_COMPARISON = r"([<>]=?|=) *(\d+)"
_KEEP = r"k *([hl]?)(?![a-z]) *(\d*)"
_DROP = r"d *([hl]?) *(\d+)|d([hl])(?![a-z])"
_REROLL = r"ro *([<>]=?|=|) *(\d+)"
_EXPLODE = r"i?e(?![a-z]) *(\d*)"
_BANG = r"!(?![<>=!])(\d*)| +!(?= *(?:$|[-+*/),;]))"
"""After a space and before words, the same sign starts a label."""


class NotationError(Exception):
    """Its text names the fault or the limit."""


class _Text:
    """What is left to read."""

    def __init__(self, text: str) -> None:
        self.rest = text

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.match(pattern, self.rest, re.ASCII | re.IGNORECASE)

    def take(self, pattern: str, *, after: str = " *") -> re.Match[str] | None:
        if found := self.sees(f"{after}(?:{pattern})"):
            self.rest = self.rest[found.end() :]
        return found

    def unreadable(self, advice: str = _HINT) -> NotationError:
        rest = self.rest.strip()
        return NotationError(
            f'I cannot read "{rest[:12]}". {advice}' if rest else f"It stops short. {advice}"
        )


def roll(text: str, dice: Dice) -> list[Rolled]:
    return [throw(each, dice) for each in parse(text)]


def parse(typed: str) -> list[Roll]:
    if len(typed) > MAX_LENGTH or len(typed := ordinary(typed)) > MAX_LENGTH:
        raise NotationError(f"A roll may be at most {MAX_LENGTH} characters long.")
    text = _Text(" ".join(typed.replace("`", " ").split()))
    rolls: list[Roll] = []
    while text.rest:
        repeat = text.take(r"(\d+)(?: *[x#]| +(?=\d+ *d|\(|adv|dis))")
        times = int(repeat[1]) if repeat else 1
        if not 1 <= times <= MAX_ROLLS - len(rolls):
            raise NotationError(f"A roll may have from 1 to {MAX_ROLLS} totals.")
        rolls += [_roll(text)] * times
        if not text.take("[,;]|$"):
            raise text.unreadable()
    counts = [sum(piece.amount for piece in each.pieces if isinstance(piece, Pool)) for each in rolls]
    if sum(counts) > MAX_DICE:
        raise NotationError(f"A roll may have at most {MAX_DICE} dice.")
    if not counts or 0 in counts:
        raise NotationError(f"There are no dice in {'a part of ' if any(counts) else ''}that. {_HINT}")
    if any(_largest(each) > MAX_TOTAL for each in rolls):
        raise NotationError(f"A total may be at most {MAX_TOTAL:,}, and that one could be more.")
    return rolls


def _roll(text: _Text) -> Roll:
    pieces = _arithmetic(text)
    if found := text.take(_ADVANTAGE):
        at = next((at for at, piece in enumerate(pieces) if piece == _D20), None)
        if at is None:
            raise NotationError("Advantage and disadvantage need a single d20, as in 1d20+5 adv.")
        pieces[at] = _twice(found)
    return Roll(tuple(pieces), _label(text))


def _arithmetic(text: _Text) -> list[Piece]:
    pieces: list[Piece] = []
    while True:
        divides = pieces[-1:] == ["/"]
        while found := text.take("[-+(]"):
            _open_term(pieces, found[0].strip())
        term = _term(text, pieces)
        if divides and not (pieces[-1] == "/" and isinstance(term, int) and term):
            raise NotationError("Divide by a whole number above 0, as in 1d6/2.")
        pieces.append(term)
        while found := text.take(r"\)|\[([^\[\]]*)\]"):
            pieces.append(")" if found[1] is None else Tag(found[1]))
            if pieces.count(")") > pieces.count("("):
                raise NotationError("A bracket is closed that was not opened.")
        if not (sign := text.take(f"[{re.escape(''.join(_SIGNS))}]")):
            break
        pieces.append(_SIGNS[sign[0].strip()])
    if pieces.count("(") > pieces.count(")"):
        raise text.unreadable("A bracket is still open.")
    return pieces


def _open_term(pieces: list[Piece], sign: str) -> None:
    """Signs in a row become one, so that `1d20+-5` is `1d20-5`."""
    if sign == "-" and pieces[-1:] == ["+"]:
        pieces[-1] = "-"
    elif sign == "-" and pieces[-1:] == ["-"]:
        pieces.pop()
        if pieces and pieces[-1] not in ("(", "*", "/"):
            pieces.append("+")
    elif sign != "+":
        pieces.append(sign)


def _term(text: _Text, before: list[Piece]) -> Pool | int:
    if found := text.take(_ADVANTAGE):
        return _twice(found)
    most = max((piece.amount for piece in before if isinstance(piece, Pool)), default=0)
    if (gap := text.sees(r" *(\d+) +d(\d+)")) and int(gap[2]) < most:
        raise NotationError(
            f'"{gap[0].strip()}" could be more dice, or drop some. Write {gap[1]}d{gap[2]} for more dice, '
            "or put the drop straight after its dice, as in 2d20d1+5."
        )
    if found := text.take(r"(\d*) *d *(\d+|%|f(?![a-jl-z]))"):
        return _pool(text, int(found[1] or 1), found[2].lower())
    if not (found := text.take(r"\d+")):
        raise text.unreadable()
    if int(found[0]) > MAX_NUMBER:
        raise NotationError(f"A number may be at most {MAX_NUMBER:,}.")
    return int(found[0])


def _pool(text: _Text, amount: int, sides: str) -> Pool:
    pool = Pool(amount, 3, fate=True) if sides == "f" else Pool(amount, 100 if sides == "%" else int(sides))
    if not 1 <= pool.sides <= MAX_SIDES:
        raise NotationError(f"A die has from 1 to {MAX_SIDES:,} sides.")
    while changed := _modified(text, pool):
        pool = changed
    return pool


def _modified(text: _Text, pool: Pool) -> Pool | None:
    """With the next thing that is written after the dice. Each may be written once."""
    if pool == _D20 and (found := text.take(_ADVANTAGE)):
        return _twice(found)
    if pool.keep is None and (found := text.take(_KEEP)):
        if not 1 <= (kept := int(found[2] or 1)) <= pool.amount:
            raise NotationError("Keep at least one die, and no more than you roll.")
        return pool._replace(keep=kept, keep_lowest=found[1].lower() == "l")
    if pool.keep is None and (found := text.take(_DROP)):
        if not 1 <= (dropped := int(found[2] or 1)) < pool.amount:
            raise NotationError("Drop at least one die, and fewer than you roll. To add dice, put + between.")
        return pool._replace(keep=pool.amount - dropped, keep_lowest="h" in found[0].lower())
    if not pool.explodes and (found := text.take(_BANG, after="") or text.take(_EXPLODE)):
        if pool.sides == 1:
            raise NotationError("A die needs at least 2 sides to explode, or it would never stop.")
        if found[1] and int(found[1]) != pool.faces[-1]:
            raise NotationError(f"A die explodes only on its highest face, which is {pool.faces[-1]}.")
        return pool._replace(explodes=True)
    if not pool.rerolls and (found := text.take(_REROLL)):
        return pool._replace(rerolls=_faces(pool, found))
    if pool.successes is None and (found := text.take(_COMPARISON)):
        return pool._replace(successes=_faces(pool, found))
    return None


def _faces(pool: Pool, comparison: re.Match[str]) -> range:
    sign, number = comparison[1] or "=", int(comparison[2])
    lowest = pool.faces.start if "<" in sign else number + (sign == ">")
    highest = pool.faces[-1] if ">" in sign else number - (sign == "<")
    if faces := range(max(lowest, pool.faces.start), min(highest + 1, pool.faces.stop)):
        return faces
    raise NotationError(f'No face of that die fits "{comparison[0].strip()[:12]}".')


def _twice(advantage: re.Match[str]) -> Pool:
    return Pool(2, 20, keep=1, keep_lowest=advantage[1].lower() == "dis")


def _largest(roll: Roll) -> int:
    """How far from 0 the total could be, if nothing explodes."""
    arithmetic: list[int | str] = []
    for piece in roll.pieces:
        if isinstance(piece, Pool):
            arithmetic.append(piece.amount * piece.sides)
        elif piece == "-":  # What is taken away counts as added, and a sign before a first term as nothing.
            arithmetic += ["+"] if arithmetic and arithmetic[-1] not in ("(", "*") else []
        elif not isinstance(piece, Tag):
            arithmetic.append(piece)
    return work_out(arithmetic)


def _label(text: _Text) -> str:
    """Words with no # or ! before them are a label only if they cannot be a slip in the dice."""
    if found := text.take(r"(?:#| !)([^;]*)"):
        return found[1].strip()
    if text.sees(r" +\d"):
        raise NotationError(f"Two numbers have no + or - between them. {_HINT}")
    found = text.sees(r"(?: +|(?=[^ -~]))([^,;#]+)")
    if not found or not found[1][0].isalpha():
        return ""
    if re.search(rf"\b{_ADVANTAGE}", found[1], re.IGNORECASE):
        raise text.unreadable("Put adv or dis once, before the label.")
    if any(map(str.isdigit, found[1])) or text.sees(r" +(?:[kd][hlf]?|i?e|r[or]?)\b"):
        raise text.unreadable(f"{_HINT} If it is a label, put # before it.")
    text.rest = text.rest[found.end() :]
    return f"{found[1]}{_label(text)}".strip()
