"""A player's own mechs."""

import hashlib
from collections.abc import Sequence

from discord import ButtonStyle

from bot.screens.lancer.mech_card import mech_card, sheet_screen
from bot.screens.refs import Ref, feature_ref
from bot.screens.screen import MOST_OPTIONS, Button, Option, Row, Screen, Select
from bot.screens.text import clip, joined, plain
from engine.lancer.compcon.pilots import MOST_MECHS
from engine.lancer.content.builds import Build
from engine.lancer.content.catalogue import armoury

FEATURE = "lancer-hangar"
STEPS = ("skills", "mount0", "mount1", "mount2", "systems", "pilot")
FULL = f"A hangar holds {MOST_MECHS} mechs of your own. Scrap one to build another."


def key_of(name: str) -> str:
    """A name may not fit in a `custom_id`."""
    return hashlib.sha256(name.encode()).hexdigest()[:8]


def ref_to(table_id: int, *parts: str) -> Ref:
    return feature_ref(FEATURE, *parts, table_id=table_id)._replace(on_sheet=True)


def own_count(builds: Sequence[Build]) -> int:
    """A ready-made mech is stored when it is chosen, and takes no room."""
    return len({build.name for build in builds} - {build.name for build in armoury().builds})


def mech_menus(table_id: int, builds: Sequence[Build], chosen: Build) -> list[Row]:
    """As many menus as they fill. The chosen mech can be picked again, to bring it to a lobby or refit it."""
    options = [
        Option(
            build.name,
            ref_to(table_id, "fly", key_of(build.name)),
            clip(joined("You fly this" * (build.name == chosen.name), _about(build)), 100),
            "✅" if build.name == chosen.name else None,
        )
        for build in builds
    ]
    return [
        Select("More mechs…" if start else "Fly another mech…", options[start : start + MOST_OPTIONS])
        for start in range(0, len(options), MOST_OPTIONS)
    ]


def _about(build: Build) -> str:
    if build.imported:
        return joined("Makes a game unranked", f"Imported {build.role}")
    return build.role or "Your own"


def details_button(table_id: int, build: Build) -> Button:
    return Button("Details", ref_to(table_id, "details", key_of(build.name)))


def hangar_screen(table_id: int, own: Sequence[Build], said: str = "") -> Screen:
    """`own` starts with the chosen mech. `table_id` is the lobby that it was opened from, or 0."""
    chosen, ready_made = own[0] if own else armoury().builds[0], armoury().builds
    builds = {build.name: build for build in (*ready_made, *own)}
    key, is_full = key_of(chosen.name), own_count(own) >= MOST_MECHS
    label, model = (
        ("Build a new mech", ready_made[0]) if chosen.imported else ("Build a new mech from this", chosen)
    )
    buttons = [] if is_full else [Button(label, ref_to(table_id, "new", key_of(model.name)))]
    if chosen.name not in [build.name for build in ready_made]:
        buttons += [] if chosen.imported else [Button("Refit", ref_to(table_id, "step", key, STEPS[0]))]
        buttons.append(Button("Scrap", ref_to(table_id, "scrap", key)))
    note = "You fly this in your next mission" + (", which is then unranked." if chosen.imported else ".")
    rows = [*mech_menus(table_id, list(builds.values()), chosen), buttons]
    content = f"{said}\n{FULL * is_full}".strip()
    return sheet_screen(chosen, content, note, rows, details_button(table_id, chosen))


def details_screen(table_id: int, build: Build) -> Screen:
    more = "To refit it, import it again." if build.imported else "/lancer import reads COMP/CON pilots."
    back = Button("Back to the hangar", ref_to(table_id, "open"))
    return Screen(embed=mech_card(build, f"Higher tiers add skill points to it. {more}"), rows=[[back]])


def scrap_question(table_id: int, build: Build, successor: Build) -> Screen:
    sure = Button("Scrap it", ref_to(table_id, "scrapped", key_of(build.name)), ButtonStyle.danger)
    return Screen(
        f"Scrap **{plain(build.name)}** for good? You would then fly {flown(successor)}.",
        rows=[[sure, Button("Keep it", ref_to(table_id, "open"))]],
    )


def flown(build: Build) -> str:
    return f"**{plain(build.name)}**" + ", which makes a game unranked" * bool(build.imported)
