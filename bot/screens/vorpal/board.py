"""The one message of a run: what just happened, the face-up card, the tracks and the buttons."""

from discord import ButtonStyle, Embed

from bot.screens import common
from bot.screens.screen import BLUE, GOLD, GREY, RED, Button, Row, Screen
from bot.screens.text import bar, counted, joined, last_lines, percent, plain
from bot.screens.vorpal import labels
from bot.screens.vorpal.labels import VorpalScene, named
from bot.screens.vorpal.narration import recap
from engine.vorpal import actions as act
from engine.vorpal.cards import Equipment, Exit, Monster
from engine.vorpal.combat import Matchup, fight_state
from engine.vorpal.effects import NoEscape, Slot
from engine.vorpal.odds import odds
from engine.vorpal.shortcuts import FIGHT_TO_THE_END, danger
from engine.vorpal.state import POINTS_TO_WIN, Ending, Run
from engine.vorpal.stats import MAX_HEALTH, Stats, chance_to_beat

_PAUSES = {
    1: "⚠️ **Your Health is low.** Fight on, or run?",
    2: "⚠️ **The next round could be your last.** Fight on, or run?",
}
_QUEST = f"Gather **{POINTS_TO_WIN} Quest Points** and get out alive, or Zargothax ends the universe."
_ENDINGS = {
    Ending.VICTORY: (
        "🏆 The universe is saved!",
        "You stride out with **{points}** Quest Points. Somewhere, a guitar solo begins.",
    ),
    Ending.LEFT_SHORT: (
        "🌑 Zargothax wins",
        "You left with only **{points}** Quest Points. Still, you beat the traffic.",
    ),
    Ending.SLAIN: ("💀 You are slain", "**{card}** has ended your saga. It will be a short album."),
    Ending.ROUTED: (
        "🏃 You fled once too often, and lose",
        "Five monsters have seen the back of you. The bards quietly change the subject.",
    ),
    Ending.DOOMED: (
        "⏰ Time is up",
        "You did not stop **{card}**, and the universe ends slightly ahead of schedule.",
    ),
    Ending.RESIGNED: ("🏳️ You abandon the quest", "Zargothax sends a thank-you card."),
    None: ("The quest is called off", "The dungeon will keep."),
}


def board(scene: VorpalScene) -> Screen:
    run = scene.view
    embed, row = _ending(scene) if scene.over else _card(scene)
    embed.set_author(name=labels.TITLE)
    embed.add_field(name="Angus McFife II", value=f"Played by {scene.names[0]}\n{tracks(run)}", inline=False)
    embed.add_field(name="Gear", value=gear(run), inline=False)
    embed.set_footer(text=common.footer(scene))
    aids = common.aid_buttons(scene, sheet="Piles")
    opening = [_QUEST] if run.decisions == 0 else []
    return Screen(
        last_lines(opening + recap(run, scene.events), 16, 1700), embed, [row] if scene.over else [row, aids]
    )


def tracks(run: Run) -> str:
    points, stats = run.points, run.stats
    enough = (
        ": find an Exit!"
        if points >= POINTS_TO_WIN and not (run.ending or isinstance(run.card, Exit))
        else ""
    )
    return (
        f"❤️ {bar(run.health, MAX_HEALTH)} **{run.health}**/{MAX_HEALTH} Health\n"
        f"⭐ {bar(points, POINTS_TO_WIN)} **{points}**/{POINTS_TO_WIN} Quest Points{enough}\n"
        + joined(
            f"Fight **{stats.fight}**",
            f"Defense **{stats.defense}**",
            f"{counted(run.escapes_left, 'escape')} left",
        )
    )


def gear(run: Run) -> str:
    equipped = run.equipped
    pieces = (equipped[slot] for slot in Slot if slot in equipped)
    return (
        "\n".join(f"{named(piece)}: {labels.benefits(piece)}" for piece in pieces)
        or "Bare fists and a winning smile."
    )


def forecast(run: Run, monster: Monster) -> str:
    win, health_lost = odds(run, monster)
    light = "🟢" if win >= 0.95 else "🟡" if win >= 0.75 else "☠️"
    risk = "" if win >= 0.95 else f", **{percent(1 - win)} to lose the game**"
    return f"{light} **{percent(win)}** to win{risk}. It costs **{health_lost:.1f}** Health on average."


def _card(scene: VorpalScene) -> tuple[Embed, Row]:
    run, card = scene.view, scene.view.card
    assert isinstance(card, Monster | Equipment | Exit)
    if isinstance(card, Monster):
        colour, lines, row = RED, _monster(run, card), _fight_buttons(scene, card)
    elif isinstance(card, Equipment):
        colour, lines = BLUE, _comparison(run, card)
        if card.points >= POINTS_TO_WIN:
            colour, lines = (
                GOLD,
                ["🌟 **You have found it!** Now get out alive, and the quest is won.", *lines],
            )
        row = [
            Button("Equip", scene.act(act.Equip()), ButtonStyle.primary),
            Button("Discard", scene.act(act.Discard()), ButtonStyle.primary),
        ]
    else:
        colour, lines = GOLD, [_way_out(run)]
        style = ButtonStyle.success if run.points >= POINTS_TO_WIN else ButtonStyle.danger
        row = [
            Button("Leave", scene.act(act.Leave()), style),
            Button("Go deeper", scene.act(act.GoDeeper()), ButtonStyle.primary),
        ]
    flavour = [f"*{plain(card.flavour)}*"] if card.flavour else []
    return Embed(title=named(card), description="\n".join([*flavour, *lines]), colour=colour), row


def _monster(run: Run, monster: Monster) -> list[str]:
    matchup, state = Matchup.of(run, monster), fight_state(run)
    hearts = "❤️" * run.monster_health + "🖤" * (monster.health - run.monster_health)
    left = matchup.rounds_left(state)
    return [
        f"{hearts} **{run.monster_health}**/{monster.health} Health",
        joined(
            f"Fight **{monster.fight}**",
            f"Defense **{monster.defense}**",
            f"**{monster.points}** points",
        ),
        *map(labels.ability, monster.abilities),
        *([f"⏰ **{counted(left, 'round')} left!**"] if left is not None and run.rounds else []),
        forecast(run, monster),
        *([_PAUSES[level]] if run.rounds and run.can_run_safely and (level := danger(run, monster)) else []),
    ]


def _fight_buttons(scene: VorpalScene, monster: Monster) -> list[Button]:
    left, trapped = scene.view.escapes_left, monster.ability(NoEscape) is not None
    label = "Run (no escape)" if trapped else f"Run ({left} left)" if left else "Run (and lose)"
    return [
        Button("Fight to the end", scene.shortcut(FIGHT_TO_THE_END), ButtonStyle.danger, "⚔️"),
        Button("One round", scene.act(act.Attack())),
        Button(label, scene.act(act.RunAway()), disabled=trapped),
    ]


def _comparison(run: Run, piece: Equipment) -> list[str]:
    monsters = [card for card in run.unseen() if isinstance(card, Monster)]

    def figures(stats: Stats) -> dict[str, tuple[float, str]]:
        """By name: a measure in which more is better, and how to show it."""
        share = max(1, len(monsters))
        hit = (
            sum(chance_to_beat(stats.fight, monster.defense, criticals=True) for monster in monsters) / share
        )
        hurt = sum(chance_to_beat(monster.fight, stats.defense) for monster in monsters) / share
        you, they = (f" (you hit {percent(hit)})", f" (they hit {percent(hurt)})") if monsters else ("", "")
        mean_roll = 3.5 * stats.fight.dice + stats.fight.bonus
        return {
            "Fight": (hit + mean_roll / 1e6, f"{stats.fight}{you}"),  # The mean roll breaks a tie.
            "Defense": (stats.defense, f"{stats.defense}{they}"),
            "Damage": (stats.damage, str(stats.damage)),
            "Rests heal": (stats.rest, str(stats.rest)),
            "Kills heal": (stats.kill_healing, str(stats.kill_healing)),
        }

    old, new, worn = figures(run.stats), figures(run.stats_if_equipped(piece)), run.equipped.get(piece.slot)
    changes = [
        f"{'✅' if new[name][0] > old[name][0] else '🔻'} {name}: {old[name][1]} → **{new[name][1]}**"
        for name in old
        if old[name] != new[name]
    ]
    return [
        f"**{piece.slot.title()}:** {labels.benefits(piece)}",
        f"In place of {named(worn)}:" if worn else "If you equip it:",
        *(changes or ["Nothing changes."]),
        f"Its **{piece.points}** points are yours either way.",
    ]


def _way_out(run: Run) -> str:
    if run.points < POINTS_TO_WIN:
        return f"**A Dungeon Exit.** You are {POINTS_TO_WIN - run.points} points short, so leaving now loses."
    left = counted(len(run.unseen()), "card")
    return f"**A Dungeon Exit.** Leave and win with **{run.points}** points, or brave the {left} left."


def _ending(scene: VorpalScene) -> tuple[Embed, Row]:
    run = scene.view
    title, text = _ENDINGS[run.ending]
    text = text.format(points=run.points, card=named(run.card) if run.card else "")
    slain = [card for number in run.victory_pile if isinstance(card := run.deck.cards[number], Monster)]
    if slain:
        best = max(slain, key=lambda monster: monster.points)
        text += f"\nYou slew {counted(len(slain), 'monster')}. The mightiest was **{named(best)}**."
    colour = GOLD if run.ending is Ending.VICTORY else GREY
    return Embed(title=title, description=text, colour=colour), common.ending_buttons(scene)
