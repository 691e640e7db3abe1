"""How the run ended, and its score."""

from collections.abc import Sequence

from bot.pictures import themes
from bot.pictures.warp_lancer.poster import Poster
from bot.screens.screen import GOLD, GREY
from bot.screens.text import joined, listed, plain
from bot.screens.warp_lancer import icons, labels
from bot.screens.warp_lancer.face import Face
from bot.screens.warp_lancer.labels import WarpScene
from engine.warp_lancer.battle import STALL_LIMIT
from engine.warp_lancer.enemies import damage_to_bosses
from engine.warp_lancer.events import Event
from engine.warp_lancer.state import ENCOUNTERS, Ending

_ENDINGS = {
    Ending.VICTORY: ("🏆", "The Devot are broken", "Victory!"),
    Ending.HULL: ("💥", "Your ship breaks up", "Lost in space"),
    Ending.CREW: ("🕯️", "A ship with no crew", "Ghost ship"),
    Ending.STALLED: ("⏳", "The Devot arrive in force", "Overrun"),
    Ending.RESIGNED: ("🏳️", "You turn for home", "Homeward bound"),
    None: ("🏳️", "The run is called off", "Called off"),
}


def ending(scene: WarpScene) -> Face:
    view = scene.view
    emblem, title, headline = _ENDINGS[view.ending]
    won = view.ending is Ending.VICTORY
    if won:
        score = [(str(view.hull), "Hull left"), (str(view.crew), "Crew home")]
    elif view.final:
        score = [("HQ", "reached"), (str(damage_to_bosses(view)), "boss damage")]
    else:
        score = [
            (f"{view.sector.number} of {view.last_sector}", "sectors"),
            (f"{view.encounter} of {ENCOUNTERS}", "Beacons"),
        ]
    figures = (
        *score,
        (f"{view.victories} of {view.battles}", "battles won"),
        (str(view.crystals), "Crystals"),
    )
    crewed = (view.ship_card.name, view.pilot_card.name, labels.LENGTHS[view.length])
    wrecked = view.ending in (Ending.HULL, Ending.CREW)
    colour = themes.GOLD if won else themes.RED if wrecked else themes.VIOLET
    poster = Poster(icons.own_craft(view), colour, headline, crewed, figures, emblem, wrecked)
    said = [_reason(scene)]
    if view.battle and not won:
        foes = (view.fight.enemies[index] for index in view.fight.targets())
        said[0] += "".join(f" **{plain(enemy.name)}** had {enemy.hull} Hull left." for enemy in foes)
    said.append(f"**{scene.names[0]}**: {listed([' '.join(figure) for figure in figures[:3]])}.")
    return Face(f"{emblem} {title}", GOLD if won else GREY, poster, [joined(*map(plain, crewed))], said)


def _reason(scene: WarpScene) -> str:
    match scene.view.ending:
        case Ending.VICTORY:
            return "Both bosses are dust, and the Federation stands."
        case Ending.HULL | Ending.CREW as lost:
            return f"Your last {lost.title()} was lost{_culprit(scene.events)}."
        case Ending.STALLED:
            return f"Nobody lost any Hull for {STALL_LIMIT} rounds, which loses the run."
        case Ending.RESIGNED:
            return "Your time ran out." if scene.timed_out else "You resigned."
    return "The table was closed."


def _culprit(events: Sequence[Event]) -> str:
    for event in reversed(events):
        match event.type:
            case "enemy-fired":
                return f" to the {labels.ENEMY_WEAPONS[event.attack]} of **{plain(event.enemy)}**"
            case "trouble-rolled" | "explore-settled":
                return f" to **{plain(event.card)}**"
    return ""
