"""A control sheet's tracks (4.5) as text. A picture would cost an upload by DM at every hit."""

from bot.screens.text import joined
from engine.ultra_warrior.state import Sheet, Track, Warrior

_CELLS = 6
_EARLIER_SHOWN = 20


def current(warrior: Warrior, own: Sheet, *, in_words: bool = False) -> str:
    def gauge(name: str, track: Track, cell: str) -> str:
        if in_words:
            return f"{name} **{track.now}** of {track.first}"
        # It looks empty only at 0, and full only when nothing is lost.
        filled = (
            _CELLS if track.now >= track.first else min(_CELLS - 1, -(-track.now * _CELLS // track.first))
        )
        filled *= track.now > 0
        return f"{cell * filled}{'⬛' * (_CELLS - filled)} {name} **{track.now}**/{track.first}"

    shield, darts = ("", "") if in_words else ("🛡️ ", "🎯 ")
    lines = [
        gauge("Energy", own.energy, "🟨"),
        gauge("EC Suit", own.suit, "🟩"),
        gauge("Life", own.life, "🟥"),
        f"{shield}Shield **{own.shield.now}** · {darts}Darts **{warrior.darts}**",
    ]
    if warrior.active and 0 < own.action_points < len(warrior.traits.impulses):
        lines.append(f"Wounded: **{own.action_points}** of {len(warrior.traits.impulses)} impulses this turn")
    return "\n".join(lines)


def in_brief(warrior: Warrior, own: Sheet) -> str:
    """For a sheet that has to leave room for the map."""
    is_wounded = own.life.now < own.life.first
    return joined(
        f"Energy **{own.energy.now}**",
        f"Suit **{own.suit.now}**",
        f"Life **{own.life.now}**" if is_wounded or not own.suit.now else None,
        f"Shield **{own.shield.now}**",
        f"Darts **{warrior.darts}**",
        f"**{own.action_points}** impulses this turn"
        if 0 < own.action_points < len(warrior.traits.impulses)
        else None,
    )


def history(own: Sheet, *, in_words: bool = False) -> str:
    """Each value first, and then those before it, newest first."""

    def line(name: str, track: Track) -> str:
        earlier = [str(value) if in_words else f"~~{value}~~" for value in track.struck[::-1]]
        cut = f" and {len(earlier) - _EARLIER_SHOWN} more" if len(earlier) > _EARLIER_SHOWN else ""
        return f"{name} **{track.now}**" + (
            f", was {' '.join(earlier[:_EARLIER_SHOWN])}{cut}" * bool(earlier)
        )

    named = {"Energy": own.energy, "EC Suit": own.suit, "Life": own.life, "Shield": own.shield}
    return "\n".join(line(name, track) for name, track in named.items())
