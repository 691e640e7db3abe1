"""The steps that start and end lasting effects, and that keep count."""

from collections.abc import Callable

from engine.core.hexes import Hex
from engine.lancer import events as ev
from engine.lancer.abilities import aims, lasting
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.measures import count_of, distance
from engine.lancer.abilities.paying import set_counter
from engine.lancer.abilities.scope import Scope
from engine.lancer.content.abilities import steps as do
from engine.lancer.content.abilities.ability import Body
from engine.lancer.content.abilities.conditions import Number
from engine.lancer.content.frames import Stats
from engine.lancer.content.items import Slot
from engine.lancer.content.weapons import LARGEST_AREA, Area, Shape
from engine.lancer.patterns import across, covered, opposite
from engine.lancer.play import Play
from engine.lancer.rules import space
from engine.lancer.state import MOST_AREAS
from engine.lancer.units import Active, Unit, fresh_unit

MOST_NAMES = 400
"""A mission remembers every unit that it has had."""


def rolled(play: Play, scope: Scope, number: Number) -> int:
    return rolled_with_faces(play, scope, number)[0]


def rolled_with_faces(play: Play, scope: Scope, number: Number) -> tuple[int, list[int]]:
    """Any dice are rolled in the open."""
    amount = scope.formula(number)
    count, sides, flat = amount
    faces = [play.dice.roll(sides) for _ in range(count)]
    total = sum(faces) + flat
    if amount.dice:
        play.tell(
            ev.NumberRolled(unit=scope.source.you, name=scope.source.name, amount=amount.written, total=total)
        )
    return total, faces


def apply(play: Play, scope: Scope, step: do.Apply) -> None:
    bearers = [unit for unit in scope.select(step.to) if not unit.is_terrain]
    count = rolled(play, scope, step.count) if bearers else 0
    for unit in bearers:
        lasting.put_on(play, unit, lasting.new_effect(play, scope, step, unit, count), stacks=step.stacks)


def create(play: Play, scope: Scope, step: do.Create) -> None:
    field, place = play.field, scope.spaces(step.at)
    effect = field.item(scope.source.item).effects[step.effect]
    if not place or (effect.body is None and len(field.areas) >= MOST_AREAS):
        return
    count = rolled(play, scope, step.count)
    active = lasting.new_effect(play, scope, step, None, count)
    if body := effect.body:
        if model := step.like and scope.unit(step.like):
            body = body.model_copy(update={"size": model.stats.size})
        if step.toward:
            spots = sorted(space.free_hexes(field).intersection(area_of(scope, step)))
        else:
            spots = aims.sections(scope, place[0])[: step.copies]
        for spot in spots:
            _deploy(play, scope, active, body, spot)
        return
    hexes = tuple(spot for spot in area_of(scope, step) if not (step.hollow and spot in place))
    if "obstruction" in effect.ground:
        hexes = tuple(sorted(space.free_hexes(field).intersection(hexes)))
    old = next(
        (a for a in field.areas if step.joins and (a.name, a.source) == (active.name, active.source)), None
    )
    if old:
        lasting.change(play, None, old, hexes=tuple(sorted({*old.hexes, *hexes})))
    elif hexes:
        field.areas = (*field.areas, active.model_copy(update={"hex": place[0], "hexes": hexes}))
        play.rehook()
        if not (effect.quiet or effect.mine):
            play.tell(ev.Lasted(unit=active.source, name=active.name, on=True, hex=place[0]))
        play.announce(
            "deploys",
            Facts(active.source, active.source, (active.name, *["mine"] * effect.mine), hex=place[0]),
        )


def area_of(scope: Scope, step: do.Create) -> tuple[Hex, ...]:
    place, size = scope.spaces(step.at), min(scope.value(step.size), LARGEST_AREA)
    terrain, toward = scope.situation.terrain, scope.spaces(step.toward) if step.toward else ()
    aim = next((spot for spot in toward if spot not in place), None)
    if not place or size < 1:
        return place  # A mine can be planted on a wall.
    if step.square:
        column, row = place[0]
        spots = {Hex(column + right, row + down) for right in range(size) for down in range(size)}
    elif step.shape is Shape.LINE and step.toward is None:
        spots = set(across(scope.you.hex or place[0], place[0], size))
    elif step.shape in (Shape.LINE, Shape.CONE):
        if aim is None:
            return ()
        pattern = covered(
            Area(shape=step.shape, size=size), place, opposite(place[0], aim) if step.backward else aim
        )
        spots = set(filter(pattern.__contains__, place[0].within(size + 1)))
    else:
        size += scope.widening(step.at)
        spots = {spot for spot in place[0].within(size + 1) if distance(place, (spot,)) <= size}
    return tuple(sorted((spots & terrain.hexes) - terrain.walls))


def _deploy(play: Play, scope: Scope, active: Active, body: Body, spot: Hex) -> None:
    field, owner = play.field, scope.you
    if not field.has_room_for(1) or len(field.names) >= MOST_NAMES:
        return
    hp = scope.value(body.hp) + play.added(owner, "deployed hp", Facts(owner.id, about=(body.kind,)))
    stats = Stats(
        size=body.size,
        hp=max(1, hp),
        armor=body.armor,
        evasion=scope.value(body.evasion),
        e_defense=scope.value(body.e_defense),
    )
    initial = next((letter for letter in active.name.upper() if letter.isascii() and letter.isalpha()), "D")
    number = 1 + sum(len(key) > 1 and key[0] == initial for key in field.names)
    unit = fresh_unit(f"{initial}{number}", active.name, body.kind, owner.side, owner.seat, stats)
    unit.hex, unit.partner = space.nearest_place(field, unit, spot), owner.id
    unit.flat = body.flat
    if unit.hex:
        unit.level = play.terrain.level(unit.spaces)
        play.enlist(unit)
        field.begun += 1
        lasting.put_on(play, unit, active.model_copy(update={"id": field.begun}))
        play.announce("deploys", Facts(owner.id, unit.id, (active.name, body.kind), hex=unit.hex))


def end(play: Play, scope: Scope, step: do.End) -> None:
    lasting.end_where(play, ended_by(scope, step), silent=step.silent)


def ended_by(scope: Scope, step: do.End) -> Callable[[Unit | None, Active], bool]:
    """A test of each lasting effect, with its bearer."""
    source = scope.source
    bearers = None if step.on is None else {unit.id for unit in scope.select(step.on)}

    def is_meant(bearer: Unit | None, active: Active) -> bool:
        if step.systems_but:
            item = scope.situation.field.item(active.item)
            is_spared = any(step.systems_but in each.keywords for each in item.every_ability)
            return (
                bearer is scope.you
                and active.source == source.you
                and item.slot is Slot.SYSTEM
                and not is_spared
            )
        if not step.effect:
            return source.active is not None and active.id == source.active.id
        is_there = bearers is None or (bearer is not None and bearer.id in bearers)
        return active.name in step.effect and is_there and (step.anyones or active.source == source.you)

    return is_meant


def detonate(play: Play, scope: Scope, step: do.Detonate) -> None:
    for mine in play.field.mines:
        if distance(scope.spaces(step.of), mine.hexes) <= scope.value(step.within):
            lasting.end(play, None, mine, by=scope.you)


def count(play: Play, scope: Scope, step: do.Count) -> None:
    unit, active = scope.unit(step.who), scope.active
    old = count_of(play, unit, step.counter) if unit and step.counter else active.count if active else 0
    new = (old if step.set is None else rolled(play, scope, step.set)) + rolled(play, scope, step.add)
    if unit and step.counter:
        set_counter(play, unit, step.counter, new)
    elif active:
        lasting.change(play, scope.unit("bearer"), active, count=max(-999, min(new, 999)))
