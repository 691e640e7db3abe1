"""The private pages: the log, the piles, and any card that `/look` asks about."""

from discord import Embed

from bot.screens.fitting import fitted
from bot.screens.matching import resolve
from bot.screens.screen import BRAND, Screen
from bot.screens.text import DESCRIPTION_LIMIT, joined, last_lines, plain
from bot.screens.vorpal import labels
from bot.screens.vorpal.board import hero
from bot.screens.vorpal.labels import VorpalScene
from bot.screens.vorpal.narration import narrate
from engine.vorpal.cards import CardId
from engine.vorpal.game import VORPAL
from engine.vorpal.state import Run

_NAMES_A_FIELD = 20


def log(scene: VorpalScene) -> Screen:
    lines = narrate(scene.view, scene.events)
    text = last_lines(lines, len(lines), DESCRIPTION_LIMIT)
    embed = Embed(title="Log", description=text, colour=BRAND)
    note = "A roll hits if it is above the Defense after “vs”."
    if len(scene.events) >= VORPAL.recent_events or text.count("\n") + 1 < len(lines):
        note += " Only the latest lines are here. Step through has them all once the run is over."
    return Screen(embed=embed.set_footer(text=note))


def sheet(scene: VorpalScene) -> Screen:
    run = scene.view
    embed = Embed(title="Angus McFife II", description="\n".join(hero(run)), colour=BRAND)
    for title, pile in (
        ("Victory Pile", run.victory_pile),
        ("Defeat Pile: monsters you fled", run.defeat_pile),
    ):
        names = [plain(run.deck.cards[card].name) for card in reversed(pile)] or ["Empty"]
        for start in range(0, len(names), _NAMES_A_FIELD):
            heading = "…" if start else f"{title} ({len(pile)})"
            embed.add_field(
                name=heading, value=", ".join(names[start : start + _NAMES_A_FIELD]), inline=False
            )
    embed.set_footer(
        text="Cards from a pack" if scene.custom else "An original set, not the publisher's cards"
    )
    return Screen(embed=fitted(embed))


def sights(run: Run) -> dict[str, str]:
    """The face-up card and the gear come first. The rest are in printed order, which gives nothing away."""
    near = [*([] if run.face_up is None else [run.face_up]), *run.gear.values()]
    found: dict[str, str] = {}
    for number in (*near, *range(len(run.deck.cards))):
        card = run.deck.cards[number]
        found.setdefault(card.name, joined(card.name, labels.kind(card), _place(run, number)))
    return found


def card_page(run: Run, typed: str) -> Screen:
    card = resolve(typed, {card.name: card for card in run.deck.cards}, "card")
    places = {_place(run, number): None for number, copy in enumerate(run.deck.cards) if copy == card}
    lines = [labels.flavour(card), *labels.printed(card), f"Where: {', '.join(places)}."]
    return Screen(embed=Embed(title=labels.named(card), description="\n".join(lines).strip(), colour=BRAND))


def _place(run: Run, number: CardId) -> str:
    if number == run.face_up:
        return "in front of you"
    if number in run.gear.values():
        return "equipped"
    if number in run.victory_pile:
        return "in the Victory Pile"
    return "in the Defeat Pile" if number in run.defeat_pile else "in the deck"
