"""A turn in a few lines. A run of one warrior's like actions becomes one line, and keeps its dice."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from bot.screens.text import listed
from bot.screens.ultra_warrior.labels import WEAPON_EMOJI, UwScene
from bot.screens.ultra_warrior.narration import CONSEQUENCES, is_silent, sentence, weapon_of
from engine.ultra_warrior import events as ev
from engine.ultra_warrior.charts import WEAPONS, Weapon


@dataclass(eq=False)
class _Run:
    first: int | None
    last: int | None
    events: list[ev.Event]
    consequences: list[ev.Event] = field(default_factory=list)


def recap(scene: UwScene) -> list[str]:
    """The turn under way, or else the one just played."""
    events = scene.events
    event = next((at for at in reversed(range(len(events))) if _actor(events[at])), 0)
    start = next((at for at in range(event, 0, -1) if isinstance(events[at], ev.TurnBegan)), 0)
    return [line for run in _runs(scene, events[start:]) if (line := _line(scene, run))]


def _runs(scene: UwScene, events: Sequence[ev.Event]) -> list[_Run]:
    """In the order in which they ended, so that the newest action is always last."""
    runs: list[_Run] = []
    latest: dict[str, _Run] = {}
    impulse = None
    for event in events:
        if isinstance(event, ev.ImpulseBegan):
            impulse = event.impulse
        elif isinstance(event, ev.TurnBegan | ev.Ended):
            impulse = None
        if event.audience is not None or is_silent(scene, event):
            continue
        if runs and isinstance(event, CONSEQUENCES):
            runs[-1].consequences.append(event)
            continue
        actor = _actor(event)
        run = latest.get(actor or "")
        if run and _kind(event) and _kind(event) == _kind(run.events[0]):
            runs.remove(run)
            run.last = impulse
            run.events.append(event)
        else:
            run = _Run(impulse, impulse, [event])
        runs.append(run)
        if actor:
            latest[actor] = run
    return runs


def _actor(event: ev.Event) -> str | None:
    fields = vars(event)
    return fields.get("shooter") or fields.get("warrior") if event.audience is None else None


def _kind(event: ev.Event) -> Hashable:
    """Equal for actions that read well as one. None for those that never do."""
    match event:
        case ev.Moved(teleported=False) | ev.Waited() | ev.ImpulseLost():
            return event.type
        case ev.Shot() if event.weapon is not Weapon.DISRUPTOR:
            return event.weapon, event.target
    return None


def _line(scene: UwScene, run: _Run) -> str:
    span = "" if run.first is None else f"`{run.first}{'' if run.first == run.last else f'–{run.last}'}` "
    told = _together(run.events) if len(run.events) > 1 else sentence(scene, run.events[0])
    return span + " ".join(filter(None, (told, *_aftermath(scene, run.consequences))))


def _aftermath(scene: UwScene, events: list[ev.Event]) -> list[str | None]:
    """Several hexes that changed alike take one sentence."""
    changes = [event for event in events if isinstance(event, ev.TerrainChanged) and not event.refills]
    if len(changes) == len(events) > 1 and len({change.now for change in changes}) == 1:
        return [f"{listed([str(change.hex) for change in changes])} turn to **{changes[0].now.title()}**."]
    return [sentence(scene, event) for event in events]


def _together(events: list[ev.Event]) -> str:
    last = events[-1]
    match last:
        case ev.Moved():
            return f"{last.warrior} moves {len(events)} hexes to {last.hex}."
        case ev.Waited():
            return f"{last.warrior} waits."
        case ev.ImpulseLost():
            return f"{last.warrior} is wounded, and loses these impulses."
    return _volley([event for event in events if isinstance(event, ev.Shot)])


def _volley(shots: list[ev.Shot]) -> str:
    shot, hits = shots[0], sum(shot.hit for shot in shots)
    result = f"**{hits} hit for {hits * WEAPONS[shot.weapon].damage}**" if hits else "all miss"
    needs = "–".join(map(str, sorted({min(s.needs for s in shots), max(s.needs for s in shots)})))
    rolls = " ".join(f"**{sum(s.dice)}**" if s.hit else str(sum(s.dice)) for s in shots)
    who = f"{WEAPON_EMOJI[shot.weapon]} {shot.shooter} → {shot.target}"
    return f"{who}: {len(shots)} {weapon_of(shot)}s, {result} (needs {needs} or less: {rolls})."
