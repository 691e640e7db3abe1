"""The message that ends a game: who won and why, and every sheet unsealed."""

from collections.abc import Sequence

from discord import Embed

from bot.screens.common import review_buttons
from bot.screens.fitting import fitted
from bot.screens.refs import Verb
from bot.screens.screen import Button, Screen
from bot.screens.text import counted, joined, plain
from bot.screens.ultra_warrior import labels
from bot.screens.ultra_warrior.art import counter_number, side_emoji
from bot.screens.ultra_warrior.controls import again_button
from bot.screens.ultra_warrior.labels import UwScene
from bot.screens.ultra_warrior.review import chart
from engine.ultra_warrior.charts import IMPULSES
from engine.ultra_warrior.state import Ending, Sheet, Status, View, Warrior


def ending(scene: UwScene, unsealed: Sequence[View]) -> Screen:
    field = scene.view.field
    lines = [labels.verdict(scene)]
    if field.scenario.tower and field.result and field.result.ending is Ending.GOAL_REACHED:
        lines.append(f"It took **{counted((field.turn - 1) * IMPULSES + field.impulse, 'impulse')}**.")
    title = joined("Game over", plain(field.scenario.title))
    embed = Embed(title=title, description="\n".join(lines), colour=labels.COLOUR)
    for view in unsealed:
        for name, own in view.sheets.items():
            warrior = field.warriors[name]
            counter = f"{side_emoji(warrior.side)}{counter_number(field, warrior) or ''}"
            who = joined(f"{counter} {name}{labels.species_of(warrior)}", labels.FATES.get(warrior.status))
            embed.add_field(name=who, value=_score(warrior, own), inline=False)
    embed.set_footer(text=joined(f"Table {scene.table_id}", "The sheets are no longer secret."))
    rows = [
        [again_button(scene), Button("Watch the replay", scene.ref(Verb.FILM))],
        review_buttons(scene.table_id),
    ]
    return Screen(embed=fitted(embed), rows=rows, picture=chart(unsealed, drawn=scene.drawn))


def _score(warrior: Warrior, own: Sheet) -> str:
    if warrior.status is Status.RESERVE:
        return "He never had to fight."
    left = joined(f"Energy **{own.energy.now}**", f"EC Suit **{own.suit.now}**", f"Life **{own.life.now}**")
    shields = [str(note.shield) for note in own.turns if note.shield is not None]
    return f"{left}\nShields set: {', '.join(shields)}" if shields else left
