"""An event or a store: its table of results, its offer, or its shelf."""

from collections.abc import Iterable
from fractions import Fraction

from bot.pictures import themes
from bot.pictures.lettering import can_draw
from bot.pictures.warp_lancer.cards import Encounter, Result, Shelf, Ware
from bot.pictures.warp_lancer.frame import drawable
from bot.screens.screen import BLUE, GREEN
from bot.screens.text import counted, listed, plain
from bot.screens.warp_lancer import icons, labels, previews
from bot.screens.warp_lancer.face import Face
from engine.warp_lancer.card_set import settings
from engine.warp_lancer.cards import FACES, Effect, Loot, Track
from engine.warp_lancer.computer.valuation import battle_damage, best_result, chosen_rows
from engine.warp_lancer.encounters import EventRow, Raider, StoreRow
from engine.warp_lancer.enemies import enemy_here
from engine.warp_lancer.load_out import effects, system_for
from engine.warp_lancer.nudging import sensible_options
from engine.warp_lancer.state import View
from engine.warp_lancer.stores import basket_total, price, supplies
from engine.warp_lancer.voyage import explored_card


def encounter(view: View) -> Face:
    card = explored_card(view)
    rows: tuple[EventRow | StoreRow, ...] = card.rows
    is_event, said, question = card.type == "event", [f"*{plain(card.flavour)}*"], ""
    if view.offer:
        opened = [isinstance(row, EventRow) and row.deal() == view.offer for row in rows]
        notes = [""] * len(rows)
        question = f"will you {labels.deal(view.offer, view)}?"
    elif view.roll:
        options = sensible_options(view, view.roll)
        reached, best = options.values(), options[best_result(view, view.roll)]
        opened, notes = [row in reached for row in rows], [""] * len(rows)
        said = [
            f"On {labels.faces(rows, row)}, the bonus is that you may {labels.deal(row.bonus, view)}."
            for row in reached
            if isinstance(row, StoreRow) and row.bonus
        ]
        said += [
            _raid(view, row.fight, is_advised=row is best and len(options) > 1)
            for row in reached
            if isinstance(row, EventRow) and row.fight
        ]
        choice = "may nudge the die. Which result?" if len(options) > 1 else "this is the best within reach."
        question = f"you rolled **{view.roll}**, and {choice}"
    else:
        opened = [True] * len(rows)
        # Any row can be rolled, so one that a good nudge always leaves is not called impossible.
        notes = [labels.chance(Fraction(n, len(FACES))) if n else "by choice" for n in chosen_rows(view)]
        said += ["The odds are after you nudge the die."] * bool(effects(view)[Effect.SCAN])
        question = "stop or warp?"
    results, shown = [], []
    for row, note, is_open in zip(rows, notes, opened, strict=True):
        low = labels.lowest_face(rows, row)
        text = drawable(labels.result(view.cards, row), "A raider attacks")
        results.append(Result(low, row.up_to, text, _mood(row), note, is_open))
        remark = f" ({note})" if note else "" if is_open else " (not on offer)"
        shown.append(f"On {labels.faces(rows, row)}: {labels.explore_row(view.cards, row)}{remark}.")
    colour = themes.SKY if is_event else themes.GREEN
    stage = Encounter(
        card.name, icons.beacon(view.beacon or "", card.type), colour, tuple(results), view.roll
    )
    if not is_event:
        said.append(f"It also sells {listed([track.title() for track in supplies(view)]) or 'no supplies'}.")
    title = f"{'🔭' if is_event else '🛒'} {plain(card.name)}"
    return Face(title, BLUE if is_event else GREEN, stage, shown, said, question)


def _raid(view: View, raider: Raider, *, is_advised: bool) -> str:
    """What a fight that could be chosen is worth, in the figures that the advice is made from."""
    card = view.cards.raiders[raider]
    line, damage = enemy_here(view, card).line, battle_damage(view, card)
    prize = labels.goods(line.reward, line.loot) or "nothing"
    verdict = ", which is the best deal here" * is_advised
    return f"Beating the {plain(card.name)} pays **{prize}** for about **{damage:.1f}** Hull{verdict}."


def _mood(row: EventRow | StoreRow) -> themes.Colour:
    if isinstance(row, StoreRow):
        return themes.GREEN if row.bonus else themes.SKY
    if row.optional:
        return themes.GOLD
    return themes.RED if row.cost or row.fight else themes.GREEN


def store(view: View) -> Face:
    shop, wares, shown = view.shop, [], []
    for key in shop.shelf:
        card, cost, picked = view.cards.loot[key], price(view, key), key in shop.basket
        wares.append(
            ware(view, card, str(cost))._replace(
                tag_icon="🧺" if picked else icons.TRACKS[Track.SHARDS],
                picked=picked,
                affordable=cost <= view.shards,
            )
        )
        shown.append(f"{loot_line(card)}. Costs {cost}.")
    lots = {Track(kind): lot for kind, lot in supplies(view).items()}
    strip = tuple(
        (icons.TRACKS[track], f"{labels.amount(track, lot.amount)} for {lot.price}")
        for track, lot in lots.items()
    )
    shown += [f"Supplies: {listed([text for _, text in strip])}."] * bool(strip)
    said = undrawn(view.cards.loot[key] for key in shop.shelf)
    if shop.bonus:
        said.append(f"🎁 Bonus: {labels.deal(shop.bonus, view)}.")
    basket = [plain(view.cards.loot[key].name) for key in shop.basket]
    basket += [
        labels.amount(Track(kind), min(lots[Track(kind)].amount * count, view.room(Track(kind))))
        for kind, count in shop.lots.items()
    ]
    if basket:
        said.append(
            f"🧺 {listed(basket)}, for **{basket_total(view)}** of your {counted(view.shards, 'Shard')}."
        )
    trade = previews.Trade(previews.TRADE, "") if basket else previews.trade(view)
    said += [trade.line] * bool(trade.line)
    stage = Shelf(view.sector.number, icons.own_craft(view), tuple(wares), strip)
    question = "will you pay?" if basket else "what will you buy?"
    return Face(f"🛒 {plain(explored_card(view).name)}", GREEN, stage, shown, said, question, trade.label)


def ware(view: View, card: Loot, tag: str) -> Ware:
    cheapest = settings(card)[1] if card.type != "augment" else 0
    fits = ""
    if card.type == "augment":
        host, kind = system_for(view, card.fits), labels.job(card)
        fits = drawable(view.cards.loot[host].name, kind) if host else kind
    name = drawable(card.name, card.type.title())
    return Ware(name, icons.loot(card), icons.COLOURS[card.type], labels.gist(card), cheapest, fits, tag)


def loot_line(card: Loot) -> str:
    return f"**{plain(card.name)}** ({card.type}): {labels.loot(card)}"


def undrawn(cards: Iterable[Loot]) -> list[str]:
    """The names of a row of cards, if the picture cannot write one of them."""
    names = [card.name for card in cards]
    return [] if all(map(can_draw, names)) else [f"From the left: {listed([*map(plain, names)])}."]
