"""`gamewarden simulate`."""

import gc
import json
import statistics
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import BaseModel, ValidationError

from bot.cli import lancer
from bot.cli.common import JsonFlag, fail, file_at, plugin_named, printable
from bot.games import GAMES, PACK_FORMATS
from engine.core.contract import AnyGame, Outcome, Verdict
from engine.core.match import computers
from engine.core.model import explain
from engine.core.records import Entry, make_record, with_moves
from engine.core.simulation import count_clicks, play_out
from engine.files.packs import Pack, read_pack
from engine.files.uploads import BadFile


@dataclass
class Tally:
    games: int = 0
    actions: int = 0
    draws: int = 0
    wins: Counter[int] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    sides: list[int] = field(default_factory=list)
    abilities: Counter[str] = field(default_factory=Counter)
    clicks: list[int] = field(default_factory=list)

    def add(self, outcome: Outcome, actions: int) -> None:
        self.games += 1
        self.actions += actions
        self.draws += any(standing.verdict is Verdict.DRAW for standing in outcome.standings)
        self.wins.update({standing.side for standing in outcome.standings if standing.verdict is Verdict.WIN})
        self.endings[outcome.ending] += 1
        self.sides = [standing.side for standing in outcome.standings]

    def figures(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "actions": self.actions,
            "wins": [self.wins[side] for side in range(max(self.sides) + 1)],
            "draws": self.draws,
            "losses": self.games - self.draws - self.wins.total(),
            "endings": dict(sorted(self.endings.items())),
        } | ({"median_clicks": statistics.median(self.clicks)} if self.clicks else {})


def simulate(
    game: Annotated[str | None, typer.Argument(help="Such as ultra-warrior. A pack names its own.")] = None,
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    seed: Annotated[str, typer.Option(help="The same seed plays the same games.")] = "0",
    players: Annotated[str | None, typer.Option(help="A level for each seat, such as normal,easy.")] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", help="An option, such as scenario=3.")
    ] = None,
    pack_files: Annotated[
        list[Path] | None, typer.Option("--pack", help="A deck, set, scenario or content pack to play.")
    ] = None,
    pilot_files: Annotated[
        list[Path] | None, typer.Option("--pilot", help="A COMP/CON pilot, who takes a LANCER seat.")
    ] = None,
    records: Annotated[Path | None, typer.Option(help="A folder to save each game's record in.")] = None,
    clicks: Annotated[bool, typer.Option("--clicks", help="Also count the clicks of a solo game.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Play games between computer players, and count the results."""
    from rich.console import Console  # Here, so that a running bot does not spend megabytes on it.
    from rich.progress import track

    rules, packs = _game_and_packs(game, pack_files or [])
    enemies = lancer.enemies_in(packs)
    if pilot_files:
        builds = lancer.builds_in(rules, pilot_files, packs)
        # A pack with no NPCs is there for the pilots' gear.
        options = _options(rules, [*lancer.settings_for(builds), *(settings or [])], enemies)
        options, levels = lancer.seated(
            rules, options, builds, _levels(rules, options, players) if players else None
        )
    else:
        options = _options(rules, settings or [], enemies or next(iter(packs), None))
        levels = _levels(rules, options, players)
    try:
        options = PACK_FORMATS[rules.name].attached(options, packs) if packs else options
    except BadFile as fault:
        fail(str(fault))
    if clicks and len(levels) > 1:
        fail("--clicks is for solo games")
    gc.freeze()  # Or the collector walks every imported module again and again.
    tally, began = Tally(), time.perf_counter()
    numbers = range(1, games + 1)
    for number in (
        numbers if as_json else track(numbers, "Playing", console=Console(stderr=True), transient=True)
    ):
        steps = list(play_out(rules, options, levels, f"{seed}:{number}"))
        match = steps[-1][0]
        assert match.outcome is not None
        tally.add(match.outcome, len(steps) - 1)
        if lancer.has_abilities(rules):
            tally.abilities.update(lancer.abilities_of(move for _, move in steps))
        if clicks:
            tally.clicks.append(count_clicks(steps))
        if records:
            start = make_record(match, options, len(levels), rules.rules_version)
            record = with_moves(start, [Entry.of(move) for _, move in steps])
            _save(records / f"{rules.name}-{number}.json", record.model_dump_json(exclude_none=True))
    figures = tally.figures() | {"seconds": round(time.perf_counter() - began, 3), "players": levels}
    if lancer.has_abilities(rules):
        figures["abilities"] = dict(tally.abilities.most_common())
    if as_json:
        typer.echo(json.dumps(figures))
    else:
        _print_table(figures, tally.sides)


def _game_and_packs(game: str | None, paths: list[Path]) -> tuple[AnyGame, list[Pack]]:
    try:
        readings = [read_pack(PACK_FORMATS, *file_at(path)) for path in paths]
    except BadFile as fault:
        fail(str(fault))
    if game is None and not readings:
        fail(f"name a game or give --pack; the games are {', '.join(GAMES)}")
    rules = plugin_named(readings[0].game if game is None else game).rules
    for path, reading in zip(paths, readings, strict=True):
        if rules.name != reading.game:
            fail(f"--pack: {path.name} is for {reading.game}, not {rules.name}")
    if paths[1:] and not lancer.has_abilities(rules):
        fail(f"--pack: {rules.name} is played with one pack at a time")
    return rules, [reading.pack for reading in readings]


def _options(rules: AnyGame, settings: list[str], pack: Pack | None) -> BaseModel:
    pairs = [setting.partition("=") for setting in settings]
    known = [key for key in rules.options_type.model_fields if key != "pack"]
    if any(not equals or key not in known for key, equals, _ in pairs):
        fail(f"--set takes key=value, and the keys of {rules.name} are: {', '.join(known)}")
    chosen = {key: value for key, _, value in pairs}
    try:
        options: BaseModel = (
            PACK_FORMATS[rules.name].options(pack, chosen)
            if pack
            else rules.options_type.model_validate(chosen)
        )
    except ValidationError as error:
        fail(f"--set {explain(error)}")
    except BadFile as fault:
        fail(str(fault))
    return options


def _levels(rules: AnyGame, options: BaseModel, players: str | None) -> list[str]:
    seating = rules.seating(options)
    levels = (
        [level.strip().lower() for level in players.split(",")] if players else ["normal"] * seating.fewest
    )
    known = [*computers(rules), *rules.plans]
    for level in levels:
        if level not in known:
            fail(f"--players: {rules.name} has no player {level!r}; choose from {', '.join(known)}")
    if not seating.admits(len(levels)):
        fail(f"--players: this game takes {seating}, not {len(levels)}")
    return levels


def _save(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n", encoding="utf-8")
    except OSError as error:
        fail(f"--records: cannot write {path}: {error.strerror}")


def _print_table(figures: dict[str, Any], sides: list[int]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table("Result", "Games", "Share")
    rows = []
    for side, wins in enumerate(figures["wins"]):
        levels = (level for level, own in zip(figures["players"], sides, strict=True) if own == side)
        rows.append((f"Side {side + 1} wins ({', '.join(levels)})", wins))
    rows += [
        (label, figures[key])
        for label, key in (("Draws", "draws"), ("The game wins", "losses"))
        if figures[key]
    ]
    for label, count in rows:
        table.add_row(label, str(count), f"{count / figures['games']:.1%}")
    Console().print(table)
    typer.echo("Endings: " + ", ".join(f"{ending} {count}" for ending, count in figures["endings"].items()))
    if used := figures.get("abilities"):
        typer.echo(printable("Abilities: " + ", ".join(f"{name} {count}" for name, count in used.items())))
    if "median_clicks" in figures:
        typer.echo(f"Median clicks: {figures['median_clicks']:g}")
    typer.echo(f"{figures['games']:,} games, {figures['actions']:,} actions, {figures['seconds']:.1f} s")
