"""A mission from its start: the party, each fight, and the respite between two."""

import itertools
from string import ascii_uppercase

from engine.core.dice import Dice
from engine.core.frozen import replace
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Facts
from engine.lancer.content.assembly import Assembly, assemble
from engine.lancer.content.builds import Build
from engine.lancer.content.catalogue import Content, armoury, bestiary
from engine.lancer.content.frames import Stats
from engine.lancer.options import LEVEL_OF_TIER, Difficulty, Options, Terms, tier_of
from engine.lancer.play import Play
from engine.lancer.rules import deployment, repair, turns, waves, wear
from engine.lancer.state import Battlefield, PendingWave, Prompt, Question, State
from engine.lancer.units import fresh_unit
from engine.lancer.vocabulary import Ending, Fate, Habit, Kind, Side

OBJECTIVE = "O"
_OBJECTIVE = Stats(hp=10, evasion=10, e_defense=10)


def sides_of(options: Options, seats: int) -> tuple[Side, ...]:
    if options.is_versus:
        return tuple(Side(seat % 2) for seat in range(seats))
    return (*[Side.PARTY] * (seats - 1), Side.ENEMY)


def line_up(options: Options, seats: int) -> list[tuple[int, Build]]:
    """Each mech with its seat. Sides between players are evened out with ready-made mechs."""
    sides, versus = sides_of(options, seats), options.is_versus
    chosen = dict(enumerate(options.builds))
    found = []
    for side in Side if versus else [Side.PARTY]:
        own = [seat for seat in range(seats) if sides[seat] is side]
        spares = itertools.cycle(
            _spares(options, [build.name for seat in own if (build := chosen.get(seat))])
        )
        count = max(options.party, sides.count(Side.PARTY))
        for number, seat in zip(range(count), itertools.cycle(own)):
            build = (chosen.get(seat) if number < len(own) else None) or next(spares)
            is_raised = (options.raise_imports or not build.imported) and not options.campaign
            found.append((seat, build.promoted(LEVEL_OF_TIER[options.tier]) if is_raised else build))
    return found


def _spares(options: Options, taken: list[str]) -> list[Build]:
    """The tier's ready-made mechs, of the level nearest to the players'. Those already flown come last."""
    levels = [build.level for build in options.builds if build] or [0]
    suited = [build for build in armoury().builds if tier_of(build.level) == options.tier]
    level = min(
        (build.level for build in suited), key=lambda each: abs(each - sum(levels) / len(levels)), default=0
    )
    return sorted(
        (each for each in armoury().builds if each.level == level), key=lambda each: each.name in taken
    )


def set_up(options: Options, seats: int, dice: Dice) -> Play:
    mission, enemies = options.played, bestiary(options.tier)
    mechs = [(seat, build.name, assemble(build)) for seat, build in line_up(options, seats)]
    carried = {key: item for _, _, assembly in mechs for key, item in assembly.items.items()}
    if mission.versus:
        content = Content(mission=mission, items=carried, classes={})
    else:
        content = Content(mission=mission, items=carried | enemies.items, classes=enemies.classes)
        if options.forces and not options.encounter:
            content = deployment.with_forces(content, options.forces.tiers[options.tier - 1], dice)
    terms = Terms(**{name: getattr(options, name) for name in Terms.model_fields})
    pending: tuple[PendingWave, ...] = ()
    if options.encounter:
        content, pending = waves.cast(content, options.encounter, terms, len(mechs), dice)
    field = Battlefield(content=content, terms=terms, sides=sides_of(options, seats), units={}, names={})
    play = Play(State(field=field, kits={}, waves=pending), dice)
    for letter, mech in zip(ascii_uppercase, mechs, strict=False):
        enlist(play, letter, *mech)
    for unit, worn in zip(play.field.mechs(), options.wear, strict=False):
        if worn:
            wear.put_on(play, unit, worn)
    (_rest if options.wear else _begin_fight)(play)
    return play


def enlist(play: Play, letter: str, seat: int, name: str, assembly: Assembly) -> None:
    side = play.field.sides[seat]
    mech = fresh_unit(letter, name, Kind.MECH, side, seat, assembly.stats)
    pilot = fresh_unit(letter.lower(), f"{name}'s pilot", Kind.PILOT, side, seat, assembly.pilot_stats)
    mech.partner, pilot.partner, pilot.aboard = pilot.id, mech.id, mech.id
    mech.brace = mech.overwatch = pilot.brace = pilot.overwatch = Habit.ASK
    for unit, pieces in ((mech, assembly.loadout), (pilot, assembly.pilot_gear)):
        loadout = (
            replace(deployment.new_gear(play, unit, piece.key, piece.mount), serves=piece.serves)
            for piece in pieces
        )
        play.enlist(unit, tuple(loadout))


def _begin_fight(play: Play) -> None:
    field, fight = play.field, play.field.fight
    play.tell(ev.FightBegan(stage=field.stage))
    play.edits = ()
    if fight.objective:
        objective = fresh_unit(OBJECTIVE, "Objective", Kind.OBJECTIVE, Side.PARTY, 0, _OBJECTIVE)
        objective.hex = fight.objective
        play.enlist(objective)
    for mech in field.mechs():
        pilot = field.units[mech.partner or mech.id]
        pilot.aboard = None if mech.fate or pilot.fate else mech.id
        walker = pilot if mech.fate else mech
        if not walker.fate:
            deployment.deploy(play, [walker], fight.starts[mech.side])
    if field.house is not None:
        play.reserves = () if field.content.mission.prepared else deployment.choose_enemies(play)
        zones = fight.searched
        play.true_zone = zones[play.dice.roll_privately(field.house, len(zones)) - 1] if zones else None
    turns.begin_round(play)
    for unit in field.present():
        play.announce("fight begins", Facts(unit.id, unit.id, hex=unit.hex))


def has_another_fight(field: Battlefield) -> bool:
    won = field.result is not None and field.result.winner is Side.PARTY
    resigned = field.result is not None and field.result.ending is Ending.RESIGNED
    return won and not resigned and field.stage + 1 < len(field.content.mission.fights)


def break_off(play: Play) -> None:
    """Clear the field for the next fight."""
    repair.recover_mines(play)
    old = play.field
    party = {key: unit for key, unit in old.units.items() if unit.kind in (Kind.MECH, Kind.PILOT)}
    kept = (
        "content",
        "terms",
        "sides",
        "names",
        "serial",
        "asked",
        "master",
        "mastered",
        "forfeited",
        "latecomers",
        "begun",
    )
    play.field = Battlefield(units=party, stage=old.stage + 1, **{name: getattr(old, name) for name in kept})
    play.loadouts, play.reserves, play.edits = {key: play.loadouts[key] for key in party}, (), ()
    _rest(play)


def _rest(play: Play) -> None:
    """On easy the respite is a Full Repair, and otherwise a Rest."""
    fully = play.field.terms.difficulty is Difficulty.EASY
    play.tell(ev.Rested(fully=fully))
    for unit in play.field.units.values():
        unit.hex, unit.turns_left = None, 0
        (repair.full_repair if fully else repair.rest)(play, unit)
    for mech in play.field.mechs():
        play.announce("rests", Facts(mech.id, mech.id, ("full repair",) * fully))
    # Wrecks come first, so that the others know what is still needed to rebuild them.
    mechs = sorted(play.field.mechs(), key=lambda mech: mech.fate is not Fate.WRECKED)
    play.field.resting = tuple(mech.id for mech in mechs if mech.fate in (None, Fate.WRECKED) and not fully)


def go_on_resting(play: Play) -> None:
    field = play.field
    field.resting = tuple(key for key in field.resting if field.units[key].seat not in field.forfeited)
    if field.resting:
        mech = field.units[field.resting[0]]
        field.prompt = Prompt(question=Question.REST, seat=mech.seat, unit=mech.id)
    else:
        _begin_fight(play)
