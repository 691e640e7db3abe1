"""Arranging a LANCER fight by hand. Hexes in one column are a straight line, one space a row."""

import pytest

from engine.core.choices import flatten
from engine.core.contract import IllegalAction
from engine.core.dice import ScriptedDice
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.advancing import proceed
from engine.lancer.content.catalogue import Content, armoury
from engine.lancer.content.enemies import GRADES, EnemyClass, Template
from engine.lancer.content.frames import Stats
from engine.lancer.content.items import Item
from engine.lancer.content.missions import Board, Fight, Mission, Zone
from engine.lancer.game import LANCER
from engine.lancer.options import Terms
from engine.lancer.play import Play
from engine.lancer.rules import deployment, statuses, turns
from engine.lancer.situation import Situation
from engine.lancer.state import Battlefield, Question, State
from engine.lancer.units import Mark, fresh_unit
from engine.lancer.vocabulary import Habit, Kind, Side

H = Hex.parse
RULESETS = ("reference", "core")
EVEREST = {
    "hp": 10,
    "evasion": 8,
    "heat_cap": 6,
    "repair_cap": 5,
    "sensors": 10,
    "speed": 4,
    "structure": 4,
    "stress": 4,
}
FOE = {"hp": 30, "evasion": 10, "heat_cap": 6, "sensors": 10, "speed": 4, "grit": 1}
PILOT = Stats(size=0.5, hp=6, evasion=10, e_defense=10, speed=4, sensors=5)


def weapon(amount=4, kind="kinetic", *, name="Gun", tags=None, on_hit=None, abilities=(), **profile):
    """Flat damage at range 10 and +0, unless told otherwise."""
    damage = [{"kind": kind, "amount": amount}]
    profile = {"range": 0 if profile.get("melee") else 10, "bonus": 0, "damage": damage} | profile
    abilities = {"on": "hit", "do": on_hit} if on_hit else abilities
    return Item(name=name, slot="weapon", tags=tags or {}, weapon=profile, abilities=abilities)


def inflict(*statuses, **how):
    return {"type": "inflict", "statuses": statuses} | how


def save(skill, *failed, **how):
    return {"type": "save", "skill": skill, "failed": failed} | how


def cloak(**how):
    return system(inflict("invisible", until="start of your next turn"), **how)


def teleporter(spaces):
    return system({"type": "put"}, ability={"aim": {"at": "space", "range": spaces, "seen": False}})


def hack(*steps):
    return system({"type": "attack", "tech": True, "hit": steps}, ability={"tech": True, "aim": {}})


def bonus_damage(amount, status):
    return trait(when={"you": {"has": status}}, attacks={"bonus": {"amount": amount}})


def system(*steps, name="Gadget", cost="quick", ability=None, **tags):
    return Item(
        name=name, slot="system", tags=tags, abilities={"action": cost, "do": steps} | (ability or {})
    )


def trait(name="Trait", **fields):
    """A field is the item's if it names one of those, and otherwise its one ability's."""
    ability = {key: fields.pop(key) for key in list(fields) if key not in Item.model_fields}
    return Item(name=name, slot="trait", **({"abilities": ability} if ability else {}) | fields)


def zone(first, last):
    return Zone(name=first, first=first, last=last)


def _unit(key, at, kind, side, seat, stats, fields):
    """A field is a statistic if it names one. Tracks start full."""
    stats = Stats(**stats | {name: fields.pop(name) for name in list(fields) if name in Stats.model_fields})
    unit = fresh_unit(key, key, kind, side, seat, stats)
    for name, value in ({"hex": H(at), "overwatch": Habit.NEVER} | fields).items():
        setattr(unit, name, value)
    return unit


def mech(*gear, key="A", at="0505", seat=0, side=Side.PARTY, carries=(), **fields):
    """An Everest with its pilot aboard. Gear in a tuple shares a mount."""
    unit = _unit(key, at, Kind.MECH, side, seat, EVEREST, fields)
    pilot = fresh_unit(key.lower(), key.lower(), Kind.PILOT, side, seat, PILOT)
    unit.partner, pilot.partner, pilot.aboard, pilot.overwatch = pilot.id, key, key, Habit.NEVER
    return [(unit, gear), (pilot, carries)]


def foe(*gear, key="1", at="0510", template=Template.REGULAR, **fields):
    stats = dict(GRADES[template].applied_to(Stats(**FOE)))
    return [(_unit(key, at, Kind.NPC, Side.ENEMY, 0, stats, fields | {"template": template}), gear)]


def objective(at):
    return [(_unit("O", at, Kind.OBJECTIVE, Side.PARTY, 0, {"hp": 10, "evasion": 10}, {}), ())]


def _fight(ground, **fields):
    rows = tuple("".join(ground.get(f"{c:02}{r:02}", ".") for c in range(1, 13)) for r in range(1, 27))
    plain = {"sitrep": "basic", "starts": (zone("0101", "0303"), zone("0920", "1122"))}
    board = Board(name="Yard", rows=rows)
    return Fight(title="Drill", board=board, roster=("dummy",), budgets=(1,) * 5, **plain | fields)


class Hangar:
    """A fight in its first round, on open ground 12 by 26. Every scripted roll has to be used."""

    def __init__(self, *groups, first="A", ground=None, fights=1, versus=False, true_zone=None, **settings):
        terms = Terms(**{name: settings.pop(name) for name in list(settings) if name in Terms.model_fields})
        entries = [entry for group in groups for entry in group]
        seats = {unit.seat: unit.side for unit, _ in entries if unit.kind is Kind.MECH}
        sides = (*(seats[seat] for seat in sorted(seats)), *([] if versus else [Side.ENEMY]))
        self.house = len(sides) - 1
        drill = (_fight(ground or {}, **settings),) * fights
        dummy = EnemyClass(name="Dummy", role="soldier", stats=FOE, gear=("Gun",), options=("Secret",))
        content = Content(
            mission=Mission(title="Drill", briefing="", fights=drill, versus=versus),
            items={"Gun": weapon(), "Secret": trait("Secret")},
            classes={"dummy": dummy},
        )
        field = Battlefield(content=content, terms=terms, sides=sides, units={}, names={})
        play = Play(State(field=field, kits={}, true_zone=true_zone), ScriptedDice([]))
        for unit, gear in entries:
            unit.seat = self.house if unit.kind is Kind.NPC else unit.seat
            unit.level = play.terrain.level(unit.spaces)
            play.enlist(unit, tuple(self._fit(play, unit, gear)))
        turns.begin_round(play)
        if first:
            turns.begin_turn(play, play.unit(first))
        proceed(play)
        self.state, self.events, self.history = play.step().state, [], []

    @staticmethod
    def _fit(play, unit, gear):
        for mount, held in enumerate(gear):
            for item in held if isinstance(held, tuple) else (held,):
                key, item = (item, armoury().items[item]) if isinstance(item, str) else (item.name, item)
                play.field.content.items[key] = item
                unit.stats = unit.stats.plus(item.bonuses.items())
                unit.hp = unit.stats.hp
                is_mounted = item.weapon and unit.is_machine
                yield deployment.new_gear(play, unit, key, mount if is_mounted else None)

    def __getitem__(self, key):
        return self.field.units[key]

    @property
    def field(self):
        return self.state.field

    @property
    def situation(self):
        return Situation(self.field, self.state.kits)

    @property
    def asked(self):
        return self.field.prompt and self.field.prompt.question

    @property
    def acting(self):
        return self.field.turn and self.field.turn.unit

    def gear(self, key, slot=0):
        return self.state.kits[key][slot]

    def has(self, key, status):
        return statuses.has(self.situation, self[key], status)

    def give(self, key, *marked):
        self[key].marks += tuple(Mark(status=status) for status in marked)
        return self

    def choices(self):
        return list(flatten(LANCER.choices(LANCER.view(self.state, self.field.awaited))))

    def told(self, kind):
        """The events of one kind that the last call caused."""
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def attack(self):
        return self.told(ev.Attacked)[0]

    def _apply(self, action, dice, seat=None):
        step = LANCER.apply(self.state, self.field.awaited if seat is None else seat, action, dice)
        self.state = step.state
        self.events += step.events
        self.history += step.events

    def do(self, action, *rolls, seat=None):
        self.events, dice = [], ScriptedDice(rolls)
        self._apply(action, dice, seat)
        assert dice.counters.get("script", 0) == len(rolls), "some rolls were not used"
        return self

    def edit(self, tool, *rolls):
        """As the game master, who sits in the house's seat."""
        if self.field.master is None:
            self.do(act.Claim(), seat=self.house)
        return self.do(tool, *rolls, seat=self.field.master)

    def refuses(self, action, reason, seat=None):
        with pytest.raises(IllegalAction, match=reason):
            self._apply(action, ScriptedDice([]), seat)
        return self

    def end(self, *rolls):
        return self.do(act.EndTurn(), *rolls)

    def turn_of(self, key, *rolls):
        """Pass turns until that unit's next one has begun, or the fight is over."""
        self.events, dice, serial = [], ScriptedDice(rolls), self.field.serial
        while not self.field.result and (self.acting != key or self.field.serial == serial):
            if self.asked is Question.NOMINATE:
                offered = self.choices()
                self._apply(next((one for one in offered if one.target == key), offered[0]), dice)
            else:
                self._apply(act.EndTurn(), dice)
        assert dice.counters.get("script", 0) == len(rolls), "some rolls were not used"
        return self


def move(to, **how):
    return act.Move(hex=to, **how)


def boost(to, **how):
    return act.Boost(hex=to, **how)


def shoot(target="1", slot=0, **how):
    return act.Skirmish(weapon=slot, target=target, **how)


def hurt(target, amount, kind="kinetic"):
    return act.Inflict(target=target, amount=amount, kind=kind)
