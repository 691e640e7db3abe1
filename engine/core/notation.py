"""Dice notation: sums of dice and whole numbers, such as `3d6+2`, `4d6kh3` or `d20-1d6`."""

import re
from typing import NamedTuple

from engine.core.dice import Dice

MAX_LENGTH = 200
MAX_DICE = 200
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000

_TERM = re.compile(r"([+-]?)(?:(\d*)d(\d+|%)(?:k([hl]?)(\d*))?|(\d+))", re.ASCII)
_HINT = "Write dice and whole numbers joined by + or -, such as 3d6+2, 4d6kh3 or d20-1d6."


class NotationError(Exception):
    """Its text names the fault or the limit."""


class Term(NamedTuple):
    """Some dice, or the plain number `amount` when `sides` is 0."""

    sign: int
    amount: int
    sides: int = 0
    keep: int | None = None
    keep_lowest: bool = False

    def __str__(self) -> str:
        if not self.sides:
            return str(self.amount)
        kept = "" if self.keep is None else f"k{'l' if self.keep_lowest else 'h'}{self.keep}"
        return f"{self.amount}d{self.sides}{kept}"


class Rolled(NamedTuple):
    term: Term
    faces: list[int]
    dropped: frozenset[int]
    """Positions in `faces` that do not count."""

    @property
    def value(self) -> int:
        kept = sum(face for index, face in enumerate(self.faces) if index not in self.dropped)
        return self.term.sign * (kept if self.term.sides else self.term.amount)


def roll(text: str, dice: Dice) -> list[Rolled]:
    return [_roll_term(term, dice) for term in parse(text)]


def parse(text: str) -> list[Term]:
    if len(text) > MAX_LENGTH:
        raise NotationError(f"A roll may be at most {MAX_LENGTH} characters long.")
    if re.search(r"\d\s+\d", text):  # Closing the gap would read "2d6 3" as 2d63.
        raise NotationError(f"Two numbers have no + or - between them. {_HINT}")
    rest = "".join(text.lower().replace("−", "-").split())
    terms: list[Term] = []
    while rest:
        found = _TERM.match(rest)
        if not found or (terms and not found[1]):
            raise NotationError(f'I cannot read "{rest[:12]}". {_HINT}')
        terms.append(_term(found))
        rest = rest[found.end() :]
    count = sum(term.amount for term in terms if term.sides)
    if count > MAX_DICE:
        raise NotationError(f"A roll may have at most {MAX_DICE} dice.")
    if count == 0:
        raise NotationError(f"There are no dice in that. {_HINT}")
    return terms


def _term(found: re.Match[str]) -> Term:
    minus, count, sides, end, keep, number = found.groups()
    sign = -1 if minus == "-" else 1
    if number is not None:
        if int(number) > MAX_NUMBER:
            raise NotationError(f"A number may be at most {MAX_NUMBER:,}.")
        return Term(sign, int(number))
    kept = None if keep is None else int(keep or 1)
    term = Term(sign, int(count or 1), 100 if sides == "%" else int(sides), kept, end == "l")
    if not 1 <= term.sides <= MAX_SIDES:
        raise NotationError(f"A die has from 1 to {MAX_SIDES:,} sides.")
    if kept is not None and not 1 <= kept <= term.amount:
        raise NotationError("Keep at least one die, and no more than you roll.")
    return term


def _roll_term(term: Term, dice: Dice) -> Rolled:
    faces = [dice.roll(term.sides) for _ in range(term.amount if term.sides else 0)]
    best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=not term.keep_lowest)
    return Rolled(term, faces, frozenset(best_first[term.keep or len(faces) :]))
