"""What `/lancer import` answers."""

from collections.abc import Sequence

from bot.screens.lancer.hangar import details_button, flown, mech_menus, ref_to
from bot.screens.lancer.mech_card import ids, sheet_screen
from bot.screens.screen import Button, Screen
from bot.screens.text import CONTENT_LIMIT, clip, counted, listed, plain
from engine.lancer.compcon import Pilot
from engine.lancer.content.builds import Build

_MOST_NAMED = 5


def imported_screen(table_id: int, pilot: Pilot, builds: Sequence[Build], updated: Sequence[str]) -> Screen:
    """`builds` starts with the one that is now chosen. `updated` took the place of an earlier import."""
    lines = [f"Imported {counted(len(builds), 'mech')} into your hangar, at full repair."]
    if updated:
        lines.append(f"{_some(updated)} took the place of your earlier import.")
    lines += [f"You fly {flown(builds[0])}.", shortfall(pilot)]
    menus = mech_menus(table_id, builds, builds[0]) if builds[1:] else []
    rows = [*menus, [Button("Open my hangar", ref_to(table_id, "open"))]]
    content = clip("\n".join(filter(None, lines)), CONTENT_LIMIT)
    note = "I keep the mechs, and nothing else from the file."
    return sheet_screen(builds[0], content, note, rows, details_button(table_id, builds[0]))


def shortfall(pilot: Pilot) -> str:
    """What is unknown, and how to put that right."""
    unknown = (*pilot.unknown, *pilot.unknown_pilot_gear)
    if not unknown:
        return ""
    lines = ["⚠️ Not in the core book or in this server's packs: " + ids(unknown).replace("\n", ", ") + "."]
    if grounded := [mech.name for mech in pilot.mechs if not mech.build]:
        lines.append(f"Without the frame, I cannot import {_some(grounded)}.")
    source = (
        f"The file says that it needs {_some(pilot.needs)}." if pilot.needs else "The file names no pack."
    )
    cure = "Have its `.lcp` added with `/pack add` and import again, or export from COMP/CON v3."
    return "\n".join([*lines, f"{source} {cure}"])


def _some(names: Sequence[str]) -> str:
    shown = [f"**{plain(name)}**" for name in names[:_MOST_NAMED]]
    return listed([*shown, f"{len(names) - len(shown)} more"] if names[_MOST_NAMED:] else shown)
