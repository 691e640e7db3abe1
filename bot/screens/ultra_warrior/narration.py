"""Events as sentences."""

from typing import assert_never

from bot.screens.text import listed
from bot.screens.ultra_warrior.labels import FATES, WEAPON_EMOJI, UwScene, verdict
from engine.ultra_warrior import events as ev
from engine.ultra_warrior.charts import WEAPON_TITLES, Weapon
from engine.ultra_warrior.fire_table import FireTable
from engine.ultra_warrior.scenarios import TOWER
from engine.ultra_warrior.state import Ending, Readied, Status

_BEGINS = {
    Readied.DART: "loads a dart",
    Readied.SMOKE: "starts making Smoke",
    Readied.BARRIER: "starts raising a Barrier",
    Readied.TELEPORT: "prepares to teleport",
}
# These finish the line before them.
CONSEQUENCES = (ev.TerrainChanged, ev.SmokeCleared, ev.TowerFell)


def narrate(scene: UwScene) -> list[str]:
    """One line per action, marked with its impulse."""
    lines: list[str] = []
    mark = ""
    for event in scene.events:
        if isinstance(event, ev.ImpulseBegan):
            mark = f"`{event.impulse}` "
        elif isinstance(event, ev.TurnBegan | ev.Ended):
            mark = ""
        text = sentence(scene, event)
        if text and lines and isinstance(event, CONSEQUENCES):
            lines[-1] += f" {text}"
        elif text:
            lines.append(mark + text)
    return lines


def sentence(scene: UwScene, event: ev.Event) -> str | None:
    match event:
        case ev.ImpulseBegan() | ev.LockedIn():
            return None
        case ev.AlienChosen():
            return f"You chose the {event.species.title()}."
        case ev.AliensRevealed():
            return listed([f"{name} is a **{kind.title()}**" for name, kind in event.species.items()]) + "."
        case ev.TurnBegan():
            return f"**Turn {event.turn}** begins."
        case ev.Recharged():
            return f"The Energizer gives {event.warrior} {event.energy} energy."
        case ev.DrawLooms():
            unless = " unless something is hit" if event.ending is Ending.STALEMATE else ""
            return f"⏳ The game is drawn after turn {event.last_turn}{unless}."
        case ev.ShieldSet():
            return f"{event.warrior}'s shield is set to {event.amount}."
        case ev.MarkersRemoved():
            return _markers(event)
        case ev.InitiativeRolled():
            return _initiative(scene, event)
        case ev.ImpulseLost():
            return f"{event.warrior} is wounded, and loses this impulse."
        case ev.Waited():
            return f"{event.warrior} waits."
        case ev.Moved():
            return f"{event.warrior} {'teleports' if event.teleported else 'moves'} to {event.hex}."
        case ev.Began():
            return f"{event.warrior} {_BEGINS[event.what]}."
        case ev.Unloaded():
            return f"{event.warrior} unloads his dart."
        case ev.SmokeMade():
            return f"{event.warrior} fills {event.hex} with Smoke."
        case ev.BarrierRaised():
            return f"{event.warrior} raises a Barrier in {event.hex}."
        case ev.Shot():
            return _shot(scene.view.field.chart, event)
        case ev.GroundShot():
            weapon = WEAPON_TITLES[event.weapon]
            return f"{WEAPON_EMOJI[event.weapon]} {event.shooter}'s {weapon} strikes hex {event.hex}."
        case ev.LaserStopped():
            return f"🔥 The tower's laser is stopped by the {event.by.title()} in {event.hex}."
        case ev.TerrainChanged():
            until = " until next turn" if event.refills else ""
            return f"{event.hex} turns from {event.was.title()} to **{event.now.title()}**{until}."
        case ev.SmokeCleared():
            return f"The Smoke in {event.hex} is gone."
        case ev.Burned():
            return f"{event.warrior} stands in {event.terrain.title()}: **hit for {event.damage}**."
        case ev.Damaged():
            return _damage(event)
        case ev.Removed():
            if event.status in (Status.KILLED, Status.DROWNED):
                return f"💀 **{event.warrior} is {FATES[event.status]}.**"
            return f"**{event.warrior} has {FATES[event.status]}.**"
        case ev.Arrived():
            return f"**{event.warrior} arrives** in {event.hex}."
        case ev.TowerFell():
            return "**The tower falls!**"
        case ev.PickedUp():
            return f"{event.warrior} picks up the Energizer."
        case ev.Dropped():
            return f"{event.warrior} drops the Energizer in {event.hex}."
        case ev.TimedOut():
            return f"{scene.names[event.seat]} ran out of time."
        case ev.Forfeited():
            how = "forfeits on time" if event.seat in scene.timed_out else "gives up"
            return f"🏳️ {scene.names[event.seat]} {how}."
        case ev.Ended():
            return None if scene.seat is None else verdict(scene)  # The board already says it.
        case _:
            assert_never(event)


def _weapon_of(shot: ev.Shot) -> str:
    return "Laser" if shot.shooter == TOWER else WEAPON_TITLES[shot.weapon]


def _shot(chart: FireTable, shot: ev.Shot) -> str:
    bonus = f" (as {max(0, shot.range - shot.range_bonus)})" if shot.range_bonus else ""
    if shot.weapon is Weapon.DISRUPTOR:
        target, success = f"{shot.target}'s Barrier", "destroyed"
    else:
        target, success = shot.target, f"hit for {chart.lines[shot.weapon].damage}"
    result = f"**{success}**" if shot.hit else "miss"
    return (
        f"{WEAPON_EMOJI[shot.weapon]} {shot.shooter} → {target}: {_weapon_of(shot)}, "
        f"range {shot.range}{bonus}, needs {shot.needs} or less: {shot.dice[0]}+{shot.dice[1]}, {result}."
    )


def _damage(event: ev.Damaged) -> str:
    if event.life_die is not None:
        return f"With no suit, {event.warrior} rolls a {event.life_die} and loses that many Life Levels."
    parts = [f"shield absorbs {event.shield}"] * bool(event.shield) + [f"suit takes {event.suit}"] * bool(
        event.suit
    )
    loss = " **The suit is destroyed**, and all energy with it." if event.suit_destroyed else ""
    return f"{event.warrior}'s {' and his '.join(parts)}.{loss}"


def side_name(scene: UwScene, seat: int) -> str:
    """A player rolls one die for all his warriors, of whom any may be dead, so several go by his name."""
    own = scene.view.field.commanded_by(seat)
    return own[0].name if len(own) == 1 else scene.names[seat]


def _initiative(scene: UwScene, event: ev.InitiativeRolled) -> str:
    rounds = (
        ", ".join(f"{side_name(scene, seat)} {die}" for seat, die in rolls.items()) for rolls in event.rounds
    )
    return f"🎲 Initiative: {'; then '.join(rounds)}. {side_name(scene, event.first)} goes first."


def _markers(event: ev.MarkersRemoved) -> str:
    changes = (
        ("Smoke lifts from", event.smoke),
        ("Barriers fade in", event.barriers),
        ("Water floods", event.refilled),
    )
    return " ".join(f"{what} {listed([str(spot) for spot in spots])}." for what, spots in changes if spots)
