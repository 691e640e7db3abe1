"""What each kind of card asks of the player: the words, the figures for the picture, and the buttons."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.pictures import themes
from bot.screens.screen import Button
from bot.screens.text import counted, percent
from bot.screens.vorpal import labels
from bot.screens.vorpal.labels import VorpalScene, named
from engine.vorpal import actions as act
from engine.vorpal.cards import Equipment, Fight, Monster
from engine.vorpal.effects import Doom, NoCriticals, NoEscape
from engine.vorpal.odds import may_stall, odds
from engine.vorpal.shortcuts import FIGHT_TO_THE_END, danger
from engine.vorpal.state import POINTS_TO_WIN, Run
from engine.vorpal.stats import Stats, chance_to_beat

_SAFE, _FAIR = 0.95, 0.85
"""Chances to win. Under the second, the blue button is Run."""
_DEAR = 5
"""So it is when a fight costs this much Health on average, which is all that a Rest Area gives back."""
_LIGHTS = (("🟢", themes.GREEN), ("🟡", themes.GOLD), ("☠️", themes.RED))
_WARNINGS = {1: "⚠️ **Your Health is low.**", 2: "⚠️ **The next round could be your last.**"}
_BLUE, _GREY, _RED = ButtonStyle.primary, ButtonStyle.secondary, ButtonStyle.danger
_ATTACK, _RUN, _EQUIP, _DISCARD = act.Attack(), act.RunAway(), act.Equip(), act.Discard()
_Foe = tuple[Fight, int, bool]
"""A monster's Fight, its Defense, and whether criticals work on it."""


class Decision(NamedTuple):
    lines: Sequence[str]
    outlook: tuple[tuple[str, themes.Colour], ...]
    buttons: Sequence[Button]


class _Change(NamedTuple):
    name: str
    before: str
    after: str
    is_better: bool


def decision(scene: VorpalScene) -> Decision:
    card = scene.view.card
    if isinstance(card, Monster):
        return _fight(scene, card)
    return _choose_gear(scene, card) if isinstance(card, Equipment) else _way_out(scene)


def _fight(scene: VorpalScene, monster: Monster) -> Decision:
    run, can_run = scene.view, scene.view.can_run_safely
    lines = list(map(labels.ability, monster.abilities))
    if run.rounds and (doom := monster.ability(Doom)):
        lines.append(f"⏰ **{counted(doom.rounds - run.rounds, 'round')} left!**")
    if run.longest_fight and may_stall(run, monster):
        is_bad, rounds = True, counted(run.longest_fight - run.rounds, "more round")
        cost = "a Run" if run.escapes_left else "a fifth Run, and **loses the game**"
        lines.append(f"⏳ Neither of you may ever win. After {rounds} it counts as {cost}.")
        outlook = ("No odds", themes.GOLD), ("It may never end", themes.WHITE)
    else:
        win, health_lost = odds(run, monster)
        is_bad = win < _FAIR or health_lost >= _DEAR
        light, colour = _LIGHTS[2 if win < _FAIR else is_bad or win < _SAFE]
        lines.append(f"{light} **{percent(win)}** to win, for ~**{health_lost:.1f}** Health")
        if win < _SAFE:
            lines.append(f"**{percent(1 - win)} to lose the game**{' if you never run' * can_run}")
        price = f"about {health_lost:.0f}" if health_lost >= 1 else "under 1"
        outlook = (f"{percent(win)} to win", colour), (f"Costs {price} Health", themes.WHITE)
    if can_run and (level := danger(run, monster)):
        lines.append(f"{_WARNINGS[level]} Fight{' on' * bool(run.rounds)}, or run?")
    flee = can_run and is_bad
    if monster.ability(NoEscape):
        escape = Button("Run (no escape)", scene.act(_RUN), disabled=True)
    elif can_run:
        escape = Button(f"Run ({run.escapes_left} left)", scene.act(_RUN), _BLUE if flee else _GREY)
    else:
        escape = Button("Run (and lose)", scene.act(_RUN), _RED)
    fight = Button("Fight to the end", scene.shortcut(FIGHT_TO_THE_END), _GREY if flee else _BLUE, "⚔️")
    return Decision(lines, outlook, [fight, Button("One round", scene.act(_ATTACK)), escape])


def _choose_gear(scene: VorpalScene, piece: Equipment) -> Decision:
    run = scene.view
    old, new, worn = run.stats, run.stats_if_equipped(piece), run.equipped.get(piece.slot)
    foes = _foes_left(run)
    (hit, hurt), (new_hit, new_hurt) = _chances(old, foes), _chances(new, foes)
    changes = [
        _Change(name, show(before), show(after), (after > before) == more_is_better)
        for name, before, after, show, more_is_better in (
            ("You hit", hit, new_hit, percent, True),
            ("They hit", hurt, new_hurt, percent, False),
            ("Damage", old.damage, new.damage, str, True),
            ("Rests heal", old.rest, new.rest, str, True),
            ("Kills heal", old.kill_healing, new.kill_healing, str, True),
        )
        if show(before) != show(after)
    ]
    lines = ["🌟 **You have found it!** Now get out alive."] if piece.points >= POINTS_TO_WIN else []
    scores = [("Fight", old.fight, new.fight), ("Defense", old.defense, new.defense)]
    gives = ", ".join(f"{name} {before} → **{after}**" for name, before, after in scores if before != after)
    lines.append(f"{f'In place of {named(worn)}' if worn else 'If you equip it'}: {gives}".rstrip())
    lines += [f"{'✅' if c.is_better else '🔻'} {c.name} {c.before} → **{c.after}**" for c in changes]
    if old == new:
        lines.append("Nothing changes.")
    lines.append(f"You score its **{piece.points}** either way.")
    outlook = tuple(
        (f"{c.name} {c.before} » {c.after}", themes.GREEN if c.is_better else themes.RED) for c in changes[:2]
    )
    # The blue button goes by the figures shown: the Health that a point of damage costs, and then healing.
    takes = (new_hit * new.damage * hurt, new_hit * new.damage, new.kill_healing, new.rest) >= (
        (hit * old.damage * new_hurt, hit * old.damage, old.kill_healing, old.rest)
    )
    buttons = [
        Button("Equip", scene.act(_EQUIP), _BLUE if takes else _GREY),
        Button("Discard", scene.act(_DISCARD), _GREY if takes else _BLUE),
    ]
    return Decision(lines, outlook or (("Your odds stay the same", themes.WHITE),), buttons)


def _foes_left(run: Run) -> list[_Foe]:
    return [
        (card.fight, card.defense, card.ability(NoCriticals) is None)
        for card in run.unseen()
        if card.kind == "monster"
    ]


def _chances(stats: Stats, foes: Sequence[_Foe]) -> tuple[float, float]:
    """That a roll of yours hits, and that one of theirs does, on average over the monsters that are left."""
    hit = sum(chance_to_beat(stats.fight, defense, criticals=works) for _, defense, works in foes)
    hurt = sum(chance_to_beat(fight, stats.defense) for fight, _, _ in foes)
    return hit / max(1, len(foes)), hurt / max(1, len(foes))


def _way_out(scene: VorpalScene) -> Decision:
    points = scene.view.points
    wins = points >= POINTS_TO_WIN
    if wins:
        line = (
            f"Leave and win with **{points}** points, or go deeper for more. If you then lose, you score 0."
        )
        outlook = ("Leave now, and win", themes.GREEN), (f"with {points} points", themes.WHITE)
    else:
        line = f"You are **{POINTS_TO_WIN - points}** points short, so leaving now loses."
        outlook = ("Leaving now loses", themes.RED), (f"{POINTS_TO_WIN - points} points short", themes.WHITE)
    buttons = [
        Button(f"Leave (and {'win' if wins else 'lose'})", scene.act(act.Leave()), _BLUE if wins else _RED),
        Button("Go deeper", scene.act(act.GoDeeper()), _GREY if wins else _BLUE),
    ]
    return Decision([line], outlook, buttons)
