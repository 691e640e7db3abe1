"""A turn in a few lines. A run of one warrior's like actions becomes one line, and the log has the dice."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from bot.screens.text import joined, listed
from bot.screens.ultra_warrior.labels import WEAPON_EMOJI, UwScene
from bot.screens.ultra_warrior.narration import CONSEQUENCES, sentence, side_name
from engine.ultra_warrior import events as ev
from engine.ultra_warrior.charts import WEAPONS, Weapon
from engine.ultra_warrior.scenarios import TOWER

_PHONE_LINE = 36
_SEE_THE_LOG = "Earlier: see the log"
_ON_THE_BOARD = frozenset({"impulse-began", "turn-began", "locked-in", "draw-looms", "ended"})


@dataclass(eq=False)
class _Run:
    first: int | None
    last: int | None
    events: list[ev.Event]
    consequences: list[ev.Event] = field(default_factory=list)


def recap(scene: UwScene, room: int) -> list[str]:
    """The turn under way, or else the one just played: its newest lines that fit `room` lines of a phone."""
    events = [event for event in scene.events if event.audience is None]
    acted = next((at for at in reversed(range(len(events))) if _actor(events[at])), 0)
    start = next((at for at in range(acted, -1, -1) if events and events[at].type == "turn-began"), None)
    lines, is_cut = _newest(scene, _runs(events[start or 0 :]), room)
    is_cut = is_cut or (start is None and scene.view.field.acts > 0)
    is_past = acted > 0 and any(event.type == "turn-began" for event in events[acted:])
    heading = joined("Last turn" if is_past else None, _SEE_THE_LOG if is_cut else None)
    return [f"*{heading}*", *lines] if heading and lines else lines


def since_last_press(scene: UwScene, room: int) -> list[str]:
    """For a player who has been away. If nothing has happened since, it is the ordinary recap."""
    events = [event for event in scene.events if event.audience is None]
    seen = max(0, len(events) - scene.unseen)
    under_way = [event for event in events[:seen] if event.type in ("impulse-began", "turn-began")][-1:]
    lines, is_cut = _newest(scene, _runs([*under_way, *events[seen:]]), room)
    if not lines:
        return recap(scene, room)
    return [f"*{_SEE_THE_LOG}*", *lines] if is_cut or scene.unseen > len(events) else lines


def _newest(scene: UwScene, runs: list[_Run], room: int) -> tuple[list[str], bool]:
    """As many as fit, and whether any were left out."""
    if runs and runs[-1].first is not None:  # By then the lines themselves show who went first.
        runs = [run for run in runs if run.events[0].type != "initiative-rolled"]
    lines: list[str] = []
    while runs:
        line = _line(scene, runs[-1])
        room -= -(-(len(line) - line.count("*")) // _PHONE_LINE)
        if room < 0 and lines:
            break
        lines.insert(0, line)
        runs.pop()
    return lines, bool(runs)


def _runs(events: Sequence[ev.Event]) -> list[_Run]:
    """In time order. Runs go on side by side only until somebody does something else."""
    runs: list[_Run] = []
    going: dict[str | None, _Run] = {}
    impulse, latest = None, None
    for event in events:
        if event.type == "impulse-began":
            impulse = event.impulse
        elif event.type == "turn-began":
            impulse, latest, going = None, None, {}
            runs += [_Run(None, None, [event])] if runs else []
        if event.type in _ON_THE_BOARD:
            continue
        if latest and type(event) in CONSEQUENCES:
            latest.consequences.append(event)
            continue
        actor, kind = _actor(event), _kind(event)
        latest = going.get(actor)
        if latest and kind == _kind(latest.events[0]):
            latest.last = impulse
            latest.events.append(event)
            continue
        if latest or kind is None:
            going.clear()
        runs.append(latest := _Run(impulse, impulse, [event]))
        if kind:
            going[actor] = latest
    return runs[:-1] if runs and runs[-1].events[0].type == "turn-began" else runs


def _actor(event: ev.Event) -> str | None:
    fields = vars(event)
    return fields.get("shooter") or fields.get("warrior")


def _kind(event: ev.Event) -> Hashable:
    """Equal for actions that read well as one. None for those that never do."""
    if event.type == "shot":
        return None if event.weapon is Weapon.DISRUPTOR else (event.weapon, event.target)
    if event.type == "moved":
        return None if event.teleported else event.type
    return event.type if event.type in ("waited", "impulse-lost") else None


def _line(scene: UwScene, run: _Run) -> str:
    span = "" if run.first is None else f"`{run.first}{'' if run.first == run.last else f'–{run.last}'}` "
    return span + " ".join(filter(None, (_told(scene, run.events), *_aftermath(scene, run.consequences))))


def _aftermath(scene: UwScene, events: list[ev.Event]) -> list[str | None]:
    """Hexes that changed alike take one sentence."""
    changes = [event for event in events if isinstance(event, ev.TerrainChanged) and not event.refills]
    if len(changes) == len(events) and len({change.now for change in changes}) == 1:
        spots = listed([str(change.hex) for change in changes])
        return [f"{spots} turn{'s' * (len(changes) == 1)} to **{changes[0].now.title()}**."]
    return [sentence(scene, event) for event in events]


def _told(scene: UwScene, events: list[ev.Event]) -> str | None:
    last = events[-1]
    if last.type == "shot":
        return _volley([event for event in events if event.type == "shot"])
    if last.type == "initiative-rolled":
        return f"🎲 {side_name(scene, last.first)} goes first."
    if last.type == "moved" and len(events) > 1:
        return f"{last.warrior} moves {len(events)} hexes to {last.hex}."
    if last.type == "impulse-lost" and len(events) > 1:
        return f"{last.warrior} is wounded, and loses these impulses."
    return sentence(scene, last)


def _volley(shots: list[ev.Shot]) -> str:
    shot, hits = shots[0], sum(shot.hit for shot in shots)
    weapon = "laser" if shot.shooter == TOWER else shot.weapon.title()
    who = f"{WEAPON_EMOJI[shot.weapon]} {shot.shooter}'s {weapon}"
    if shot.weapon is Weapon.DISRUPTOR:
        return f"{who} {'**destroys**' if hits else 'misses'} {shot.target}'s Barrier."
    if not hits:
        return f"{who} misses {shot.target}{f' {len(shots)} times' * (len(shots) > 1)}."
    share = f", {hits} of {len(shots)} shots" * (len(shots) > 1)
    return f"{who} **hits {shot.target} for {hits * WEAPONS[shot.weapon].damage}**{share}."
