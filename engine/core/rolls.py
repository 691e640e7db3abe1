"""What a typed roll is made of, and rolling it."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from engine.core.dice import Dice


class Pool(NamedTuple):
    """Dice of one kind, such as `4d6kh3`."""

    amount: int
    sides: int
    fate: bool = False
    """Fate dice have three sides, which show -1, 0 and 1."""
    keep: int | None = None
    keep_lowest: bool = False
    explodes: bool = False
    """A die on its highest face is rolled again and added, for as long as that goes on."""
    rerolls: range = range(0)
    """The faces that are rolled once more."""
    successes: range | None = None
    """With these, the pool is worth the number of dice that show one of them."""

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fate else range(1, self.sides + 1)


class Tag(NamedTuple):
    """A note on the term before it, as in `1d8[fire]`."""

    text: str


Piece = Pool | Tag | int | str
"""The text is one of + - * / ( and )."""


class Roll(NamedTuple):
    """Everything that makes one total, in the order in which it was written."""

    pieces: tuple[Piece, ...]
    label: str = ""


class Die(NamedTuple):
    faces: tuple[int, ...]
    """There are several if it exploded."""
    replaced: int | None = None
    """What it showed before it was rolled once more."""
    kept: bool = True


class Thrown(NamedTuple):
    pool: Pool
    dice: list[Die]

    @property
    def value(self) -> int:
        kept = [die.faces for die in self.dice if die.kept]
        if self.pool.successes is None:
            return sum(map(sum, kept))
        return sum(face in self.pool.successes for faces in kept for face in faces)


class Rolled(NamedTuple):
    pieces: list[Thrown | Tag | int | str]
    label: str

    @property
    def total(self) -> int:
        values = (piece.value if isinstance(piece, Thrown) else piece for piece in self.pieces)
        return work_out(value for value in values if not isinstance(value, Tag))


def throw(roll: Roll, dice: Dice) -> Rolled:
    return Rolled([_throw(p, dice) if isinstance(p, Pool) else p for p in roll.pieces], roll.label)


def work_out(arithmetic: Iterable[int | str]) -> int:
    """It must be well formed. Division rounds down."""
    return _sum(deque(arithmetic))


def _throw(pool: Pool, dice: Dice) -> Thrown:
    thrown = [_die(pool, dice) for _ in range(pool.amount)]
    best_first = sorted(
        range(pool.amount), key=lambda at: sum(thrown[at].faces), reverse=not pool.keep_lowest
    )
    kept = set(best_first[: pool.keep])
    return Thrown(pool, [die._replace(kept=at in kept) for at, die in enumerate(thrown)])


def _die(pool: Pool, dice: Dice) -> Die:
    def face() -> int:
        return pool.faces[dice.roll(pool.sides) - 1]

    first = face()
    replaced = first if first in pool.rerolls else None
    faces = [first if replaced is None else face()]
    while pool.explodes and faces[-1] == pool.faces[-1]:
        faces.append(face())
    return Die(tuple(faces), replaced)


def _sum(rest: deque[int | str]) -> int:
    value = _product(rest)
    while rest and rest[0] in ("+", "-"):
        value += _product(rest) if rest.popleft() == "+" else -_product(rest)
    return value


def _product(rest: deque[int | str]) -> int:
    value = _term(rest)
    while rest and rest[0] in ("*", "/"):
        value = value * _term(rest) if rest.popleft() == "*" else value // _term(rest)
    return value


def _term(rest: deque[int | str]) -> int:
    first = rest.popleft()
    if isinstance(first, int):
        return first
    if first == "-":
        return -_term(rest)
    value = _sum(rest)
    rest.popleft()  # This is the bracket that closes `first`.
    return value
