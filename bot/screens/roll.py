"""`/roll`."""

from collections.abc import Sequence

from discord import Embed

from bot.screens.screen import BRAND, Screen
from bot.screens.text import DESCRIPTION_LIMIT, TITLE_LIMIT, clip, counted, plain
from engine.core.rolls import Die, Pool, Rolled, Tag, Thrown

_SIGNS = {"-": "−", "*": "×", "/": "÷"}
_FATE = {-1: "−", 0: "0", 1: "+"}


def roll_screen(rolls: Sequence[Rolled]) -> Screen:
    """The title has every total, so none is lost if the working is too long to show."""
    lines, label = [], ""
    for rolled in rolls:
        if rolled.label and rolled.label != label:
            lines.append(f"*{plain(rolled.label)}*")
        label = rolled.label
        working = " ".join(map(_piece, rolled.pieces))
        lines.append(f"{working} = **{rolled.total}**" if len(rolls) > 1 else working)
    totals = ", ".join(str(rolled.total) for rolled in rolls) if len(rolls) > 1 else _total(rolls[0])
    title = clip(f"🎲 {totals}", TITLE_LIMIT)
    return Screen(
        embed=Embed(title=title, description=clip("\n".join(lines), DESCRIPTION_LIMIT), colour=BRAND)
    )


def _total(rolled: Rolled) -> str:
    pools = [piece.pool for piece in rolled.pieces if isinstance(piece, Thrown)]
    counts = all(pool.successes for pool in pools)
    return counted(rolled.total, "success", "successes") if counts else str(rolled.total)


def _piece(piece: Thrown | Tag | int | str) -> str:
    match piece:
        case Thrown(pool, dice):
            shown = ", ".join(_die(pool, die) for die in dice)
            return f"**{_notation(pool)}** ({shown})" if dice else f"**{_notation(pool)}**"
        case Tag(text):
            return plain(text)
        case int():
            return f"**{piece}**"
    return _SIGNS.get(piece, piece)


def _notation(pool: Pool) -> str:
    """As it was understood, which is not always how it was typed."""
    parts = [f"{pool.amount}d{'F' if pool.fate else pool.sides}"]
    if pool.rerolls:
        parts.append(f"ro{_faces(pool, pool.rerolls).removeprefix('=')}")
    if pool.explodes:
        parts.append("!")
    if pool.keep:
        parts.append(f"k{'l' if pool.keep_lowest else 'h'}{pool.keep}")
    if pool.successes:
        parts.append(_faces(pool, pool.successes))
    return "".join(parts)


def _faces(pool: Pool, faces: range) -> str:
    if len(faces) == 1:
        return f"={faces[0]}"
    return f"≥{faces[0]}" if faces[-1] == pool.faces[-1] else f"≤{faces[-1]}"


def _die(pool: Pool, die: Die) -> str:
    def shown(face: int) -> str:
        text = _FATE[face] if pool.fate else str(face)
        return f"**{text}**" if die.kept and face in (pool.successes or ()) else text

    faces = "! ".join(map(shown, die.faces))
    first = "" if die.replaced is None else f"{_FATE[die.replaced] if pool.fate else die.replaced}→"
    return first + faces if die.kept else f"~~{first}{faces}~~"
