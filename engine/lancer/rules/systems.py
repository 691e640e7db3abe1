"""Activate: what each kind of effect needs, and what it does. And disarming mines."""

from engine.core.contract import IllegalAction
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.content import effects as fx
from engine.lancer.content.frames import Stats
from engine.lancer.content.items import Area, Shape, Use, Weapon
from engine.lancer.patterns import covered
from engine.lancer.play import Play
from engine.lancer.rules import hazards, readiness, space, tech
from engine.lancer.rules.aiming import Attack, Style
from engine.lancer.rules.damage import take_heat
from engine.lancer.rules.rolls import check
from engine.lancer.rules.statuses import clear, forbid, mark, next_turn
from engine.lancer.situation import Fitted, Situation
from engine.lancer.state import MOST_UNITS, Mine
from engine.lancer.units import Gear, Mark, Unit, fresh_unit
from engine.lancer.vocabulary import Cost, Kind, Skill, Status

DISARM_REACH = 2
ANYWHERE = 99
_COVER = Stats(hp=10, evasion=5)
_DRONE = Stats(size=0.5, hp=5, evasion=10, e_defense=10)


def use_of(situation: Situation, unit: Unit, action: act.Activate) -> Use:
    item = situation.in_slot(unit, action.gear).item
    if not 0 <= action.use < len(item.uses):
        raise IllegalAction(f"{item.name} is not something to activate.")
    return item.uses[action.use]


def require_use(situation: Situation, unit: Unit, action: act.Activate) -> Use:
    """All that it needs but a target."""
    use = use_of(situation, unit, action)
    if use.cost is Cost.REACTION:
        raise IllegalAction("That is a reaction. Call it with `/lancer react gear` when its trigger comes.")
    require_ready(situation, unit, action.gear, use)
    is_deployed = isinstance(use.effect, fx.DeployCover | fx.DeployTurret)
    count = use.effect.sections if isinstance(use.effect, fx.DeployCover) else 1
    if is_deployed and not situation.field.has_room_for(count):
        raise IllegalAction(f"A fight holds {MOST_UNITS} units in all.")
    return use


def check_activate(situation: Situation, unit: Unit, action: act.Activate) -> None:
    field, effect = situation.field, require_use(situation, unit, action).effect
    match effect:
        case fx.Grenade():
            spot = space.require_on_map(field, action.hex or situation.unit(action.target).hex)
            if spot in situation.terrain.walls:
                raise IllegalAction(f"{spot} is inside a wall.")
            space.require_reach(situation, unit, (spot,), effect.range)
        case fx.LayMine():
            spot = _require_clear(situation, unit, action.hex, 1)
            if any(mine.hex.distance(spot) <= 1 for mine in field.mines):
                raise IllegalAction("A mine cannot lie next to another.")
        case fx.DeployCover():
            if (
                len(_sections(situation, unit, _require_clear(situation, unit, action.hex, 1)))
                < effect.sections
            ):
                raise IllegalAction(f"That needs {effect.sections} free spaces in a row next to you.")
        case fx.DeployTurret():
            _require_clear(situation, unit, action.hex, unit.stats.sensors)
        case fx.Teleport():
            forbid(situation, unit, "teleport", Status.SLOWED, Status.IMMOBILIZED)
            space.require_reach(
                situation, unit, (space.require_room(field, action.hex, unit),), effect.range, seen=False
            )
        case fx.ProjectShield():
            space.require_character(space.require_target(situation, unit, action.target, ANYWHERE))
        case fx.Hack():
            space.require_character(tech.require_link(situation, unit, action.target))
        case fx.Mend():
            tech.require_receptive(space.require_character(tech.require_link(situation, unit, action.target)))


def _require_clear(situation: Situation, unit: Unit, spot: Hex | None, most: int) -> Hex:
    spot = space.require_room(situation.field, spot)
    space.require_reach(situation, unit, (spot,), most)
    return spot


def _sections(situation: Situation, unit: Unit, spot: Hex) -> list[Hex]:
    """The chosen hex, then its free neighbours that are also next to the unit."""
    beside = space.free_hexes(situation.field).intersection(space.around(unit, 1))
    return [spot, *(near for near in spot.neighbours() if near in beside)]


def activate(play: Play, unit: Unit, action: act.Activate) -> None:
    fitted, use = play.in_slot(unit, action.gear), use_of(play, unit, action)
    name = name_of(fitted, use)
    if isinstance(use.effect, fx.Profile):
        play.tell(ev.Did(unit=unit.id, deed=action.type, detail=name))
        play.refit(unit, fitted.slot, item=use.effect.item)
        return
    heat = spend(play, unit, fitted, use)
    if isinstance(use.effect, fx.Manual):
        play.tell(ev.Did(unit=unit.id, deed=action.type, detail=name))
    elif isinstance(use.effect, fx.Hack):
        attack = Attack(name, Style.TECH, Weapon(bonus=use.effect.bonus), fitted.item.tags)
        tech.hack(play, unit, attack, play.unit(action.target), use.effect.payload)
    elif isinstance(use.effect, fx.ProjectShield | fx.Mend):
        play.tell(ev.Did(unit=unit.id, deed=action.type, target=action.target, detail=name))
        _affect(play, unit, use.effect, play.unit(action.target))
    elif isinstance(use.effect, fx.Cloak | fx.Surge | fx.ExtraAction | fx.Shockwave):
        play.tell(ev.Did(unit=unit.id, deed=action.type, detail=name))
        _switch_on(play, unit, use.effect)
    else:
        spot = action.hex or play.unit(action.target).at
        play.tell(ev.Did(unit=unit.id, deed=action.type, hex=spot, detail=name))
        _place(play, unit, fitted, use.effect, spot)
    readiness.leave_to_the_table(play, unit, fitted)
    take_heat(play, unit, heat)
    if fitted.item.core and play.has_knack(unit, "core refresh") and not unit.fate:
        _refresh(play, unit, fitted)


def require_ready(situation: Situation, unit: Unit, slot: int, use: Use) -> None:
    if use.spends or situation.in_slot(unit, slot).gear.destroyed:
        readiness.require_usable(situation, unit, slot)


def spend(play: Play, unit: Unit, fitted: Fitted, use: Use) -> int:
    """Returns the heat that the use costs."""
    if not use.spends:
        play.show(unit, fitted.slot, announce=False)
        return 0
    readiness.expend(play, unit, fitted)
    return readiness.self_heat(play, fitted.item.tags)


def name_of(fitted: Fitted, use: Use) -> str:
    return f"{fitted.item.name} ({use.name})" if use.name else fitted.item.name


def _refresh(play: Play, unit: Unit, core: Fitted) -> None:
    unit.hp, unit.heat, face = unit.stats.hp, 0, play.dice.roll(20)
    play.tell(ev.DieRolled(unit=unit.id, purpose="core", faces=(face,)))
    play.refit(unit, core.slot, ready=face == 20)


def _affect(play: Play, unit: Unit, effect: fx.ProjectShield | fx.Mend, target: Unit) -> None:
    if isinstance(effect, fx.ProjectShield):
        mark(play, unit, Mark(status=Status.SHIELDING, until=next_turn(unit, at_start=True), by=target.id))
    else:
        target.hp = min(target.stats.hp, target.hp + effect.hp)
        target.overshield = max(target.overshield, effect.overshield)


def _switch_on(play: Play, unit: Unit, effect: fx.Cloak | fx.Surge | fx.ExtraAction | fx.Shockwave) -> None:
    match effect:
        case fx.Cloak():
            until = None if effect.lasting else next_turn(unit, at_start=True)
            mark(play, unit, Mark(status=Status.INVISIBLE, until=until, by=unit.id))
        case fx.Surge():
            mark(play, unit, Mark(status=Status.SURGING, by=unit.id))
        case fx.ExtraAction():
            play.turn.extra += 1
        case fx.Shockwave():
            hazards.deliver(play, unit, effect.payload, shaken(play, unit, effect), unit.at)
            clear(play, unit, Status.HIDDEN)


def shaken(situation: Situation, unit: Unit, effect: fx.Shockwave) -> list[Unit]:
    burst = Area(shape=Shape.BURST, size=effect.burst)
    return hazards.caught(situation, covered(burst, unit.spaces, unit.at), unit.spaces)


def _place(
    play: Play,
    unit: Unit,
    fitted: Fitted,
    effect: fx.Grenade | fx.LayMine | fx.DeployCover | fx.DeployTurret | fx.Teleport,
    spot: Hex,
) -> None:
    match effect:
        case fx.Grenade():
            hazards.go_off(play, unit, spot, effect.blast, effect.payload, smoke=effect.smoke)
            if effect.payload:
                clear(play, unit, Status.HIDDEN)
        case fx.LayMine():
            play.field.mines = (
                *play.field.mines,
                Mine(name=fitted.item.name, hex=spot, owner=unit.id, effect=effect),
            )
        case fx.DeployCover():
            for section in _sections(play, unit, spot)[: effect.sections]:
                _deploy(play, unit, "Cover", Kind.COVER, _COVER, section)
        case fx.DeployTurret():
            drone = _deploy(play, unit, "Turret", Kind.DRONE, _DRONE, spot)
            play.loadouts[drone.id] = (Gear(item=fitted.gear.item),)
        case fx.Teleport():
            play.tell(ev.Moved(unit=unit.id, origin=unit.at, hex=spot, how="teleport"))
            hazards.put(play, unit, spot)
            hazards.enter(play, unit)


def _deploy(play: Play, owner: Unit, name: str, kind: Kind, stats: Stats, spot: Hex) -> Unit:
    number = 1 + sum(tag.name == name and len(key) > 1 for key, tag in play.field.names.items())
    deployed = fresh_unit(f"{name[0]}{number}", name, kind, owner.side, owner.seat, stats)
    deployed.hex, deployed.partner = spot, owner.id
    play.enlist(deployed)
    return deployed


def check_disarm(situation: Situation, unit: Unit, action: act.Disarm) -> Mine:
    mine = next((mine for mine in situation.field.mines if mine.hex == action.hex), None)
    if mine is None:
        raise IllegalAction(f"There is no mine at {action.hex}.")
    space.require_reach(situation, unit, (mine.hex,), DISARM_REACH)
    return mine


def disarm(play: Play, unit: Unit, action: act.Disarm) -> None:
    mine = check_disarm(play, unit, action)
    if check(play, unit, Skill.SYSTEMS, "disarm").passed:
        play.field.mines = tuple(other for other in play.field.mines if other != mine)
    else:
        hazards.detonate(play, mine)
