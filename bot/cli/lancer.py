"""What `gamewarden simulate` does for LANCER alone: it seats COMP/CON pilots, and counts abilities."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import typer
from pydantic import BaseModel

from bot.cli.common import fail, file_at, printable
from engine.core.contract import AnyGame
from engine.core.match import Move
from engine.files.packs import Pack
from engine.files.uploads import BadFile
from engine.lancer.compcon import Lcp, read_pilot
from engine.lancer.content.builds import Build
from engine.lancer.content.missions import MOST_MECHS
from engine.lancer.events import abilities_in
from engine.lancer.game import LANCER
from engine.lancer.options import tier_of


def builds_in(rules: AnyGame, paths: Sequence[Path], packs: Sequence[Pack]) -> list[Build]:
    """Each pilot's active mech, or else their first playable one."""
    if rules is not LANCER:
        fail(f"--pilot is for {LANCER.name}, not {rules.name}")
    if len(paths) > MOST_MECHS:
        fail(f"--pilot: a fight takes at most {MOST_MECHS} pilots")
    builds = []
    for path in paths:
        try:
            pilot = read_pilot(*file_at(path), [pack for pack in packs if isinstance(pack, Lcp)])
        except BadFile as fault:
            fail(str(fault))
        if not pilot.builds:
            cause = f"its frame is unknown: {pilot.mechs[0].frame}" if pilot.mechs else "it has no mech"
            fail(printable(f"--pilot: {path.name} cannot fly, because {cause}"))
        builds.append(pilot.builds[0])
        if missing := builds[-1].missing:
            typer.echo(printable(f"Warning: {path.name} flies without {', '.join(missing)}"), err=True)
    return builds


def settings_for(builds: Sequence[Build]) -> list[str]:
    """A skirmish, at the tier of their mean level."""
    return ["mission=skirmish", f"tier={tier_of(sum(build.level for build in builds) // len(builds))}"]


def enemies_in(packs: Sequence[Pack]) -> Pack | None:
    """The first that has NPCs."""
    return next((pack for pack in packs if isinstance(pack, Lcp) and pack.tiers[0].classes), None)


def seated(
    rules: AnyGame, options: BaseModel, builds: Sequence[Build], levels: list[str] | None
) -> tuple[BaseModel, list[str]]:
    """With a level for each seat. The pilots take the first seats."""
    seating = rules.seating(options)
    needed = max(len(builds) + seating.house, seating.fewest)
    if levels and len(levels) < needed:
        fail(f"--players: with these pilots the game has at least {needed} seats, not {len(levels)}")
    return options.model_copy(update={"builds": tuple(builds)}), levels or ["normal"] * needed


def has_abilities(rules: AnyGame) -> bool:
    return rules is LANCER


def abilities_of(moves: Iterable[Move]) -> list[str]:
    events: list[Any] = [event for move in moves for event in move.events]
    return abilities_in(events)
