"""`/lancer apply`: an effect by hand, for a manual item's owner or for the game master."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands.autocomplete import Labels
from bot.commands.lancer import apply_pages, autocomplete
from bot.commands.lancer.subcommands import Adder
from bot.commands.lancer.taking_back import add_undo
from bot.interactions.handlers import Handlers
from bot.screens.direction import without_controls
from bot.screens.lancer import effects, labels, parsing
from bot.screens.lancer.by_hand import drafts, pages, sources, words
from bot.screens.lancer.by_hand.sources import Source
from bot.screens.lancer.labels import LancerScene
from bot.screens.matching import resolve
from bot.screens.text import clip, joined, plain
from bot.tables.requests.play import Order
from bot.tables.table import Refusal
from engine.lancer import actions as act
from engine.lancer.situation import View
from engine.lancer.units import Unit
from engine.lancer.vocabulary import INFLICTABLE

Handler = TypeVar("Handler", bound=Callable[..., Any])
HarmName = Literal["kinetic", "energy", "explosive", "burn", "heat"]
_STATUSES = {labels.status_name(status): status for status in INFLICTABLE}
_DURATIONS: Labels = {until: until for until in words.DURATIONS}


def add_applying(handlers: Handlers, add: Adder) -> None:
    _add_modifiers(add)
    _add_harms(add)
    _add_counter(add)
    _add_refit(add, "reload", "Reload one item, or give back a charge")
    _add_refit(add, "mend", "Mend one destroyed item")
    add_undo(handlers, add.group, add.game, "Take back your last effect")
    handlers.on_feature(drafts.FEATURE, apply_pages.on_click)


def _options(add: Adder, **described: str) -> Callable[[Handler], Handler]:
    """Describes and completes the options that all the subcommands have, and those that are named."""
    described |= {"target": "Who", "item": "Your manual item", "by": "Game master: whose effect"}
    lists: dict[str, Callable[[View], Labels]] = {
        "target": autocomplete.units,
        "item": _items,
        "by": lambda view: autocomplete.units(view) if sources.is_master(view) else {},
        "until": lambda _: _DURATIONS,
        "status": lambda _: {name: name for name in _STATUSES},
    }
    completers = {name: add.game.completer(each) for name, each in lists.items() if name in described}
    return lambda handler: app_commands.describe(**described)(
        app_commands.autocomplete(**completers)(handler)
    )


def _add_modifiers(add: Adder) -> None:
    @add.group.command(description="Give Accuracy or Difficulty")
    @_options(add, amount="Negative for Difficulty", until="If left out: the next roll")
    async def accuracy(
        interaction: discord.Interaction,
        target: str,
        amount: Range[int, -6, 6],
        item: str | None = None,
        until: str | None = None,
        by: str | None = None,
    ) -> None:
        await _submit(add, interaction, "accuracy", target, item, by, number=amount, until=until)

    @add.group.command(description="Give bonus damage")
    @_options(add, amount="Such as 2 or 1d6", until="If left out: the next hit")
    async def bonus(
        interaction: discord.Interaction,
        target: str,
        amount: Range[str, 1, 20],
        item: str | None = None,
        until: str | None = None,
        by: str | None = None,
    ) -> None:
        await _submit(add, interaction, "bonus", target, item, by, amount=amount, until=until)

    @add.group.command(description="Give a condition for a time")
    @_options(add, status="Which", until="If left out: end of their next turn")
    async def condition(
        interaction: discord.Interaction,
        target: str,
        status: str,
        item: str | None = None,
        until: str | None = None,
        by: str | None = None,
    ) -> None:
        await _submit(add, interaction, "condition", target, item, by, status=status, until=until)


def _add_harms(add: Adder) -> None:
    @add.group.command(description="Deal damage or heat")
    @_options(add, amount="Such as 3 or 2d6+4", kind="Of what")
    async def damage(
        interaction: discord.Interaction,
        target: str,
        amount: Range[str, 1, 20],
        item: str | None = None,
        kind: HarmName = "kinetic",
        by: str | None = None,
    ) -> None:
        await _submit(add, interaction, "damage", target, item, by, amount=amount, kind=kind)

    @add.group.command(description="Force a save")
    @_options(
        add,
        skill="Which",
        damage="A pass halves it",
        kind="Of the damage",
        status="If it fails",
        until="When the status ends",
        push="If it fails. Negative pulls",
    )
    async def save(
        interaction: discord.Interaction,
        target: str,
        skill: Literal["hull", "agility", "systems", "engineering"],
        item: str | None = None,
        damage: Range[str, 1, 20] | None = None,
        kind: HarmName = "kinetic",
        status: str | None = None,
        until: str | None = None,
        push: Range[int, -30, 30] = 0,
        by: str | None = None,
    ) -> None:
        failed = {"amount": damage, "kind": kind, "status": status, "until": until, "number": push}
        await _submit(add, interaction, "save", target, item, by, skill=skill, **failed)

    @add.group.command(description="Push or pull someone")
    @_options(add, spaces="Negative pulls")
    async def push(
        interaction: discord.Interaction,
        target: str,
        spaces: Range[int, -30, 30],
        item: str | None = None,
        by: str | None = None,
    ) -> None:
        await _submit(add, interaction, "push", target, item, by, number=spaces)


def _add_counter(add: Adder) -> None:
    def kept(view: View, target: str | None) -> Labels:
        unit = _named(view, target)
        counts = effects.counts(view, unit) if unit else {}
        return {name: joined(name, f"now {value}") for name, value in counts.items()}

    @add.group.command(description="Add to a counter, or take from it")
    @app_commands.autocomplete(name=add.after("target", kept))
    @_options(add, name="An old or a new one", change="Negative takes away")
    async def counter(
        interaction: discord.Interaction,
        target: str,
        name: Range[str, 1, drafts.LONGEST_COUNTER],
        item: str | None = None,
        change: Range[int, -30, 30] = 1,
        by: str | None = None,
    ) -> None:
        await _submit(add, interaction, "counter", target, item, by, name=name, number=change)


def _add_refit(add: Adder, what: str, description: str) -> None:
    def in_need(view: View, target: str | None) -> Labels:
        unit = _named(view, target)
        return {clip(name, 100): name for name in (drafts.in_need(view, unit, what).values() if unit else ())}

    @add.group.command(name=what, description=description)
    @app_commands.autocomplete(gear=add.after("target", in_need))
    @_options(add, gear="Which of its items")
    async def refit(
        interaction: discord.Interaction,
        target: str,
        gear: str,
        item: str | None = None,
        by: str | None = None,
    ) -> None:
        await _submit(add, interaction, what, target, item, by, refitted=gear)


def _items(view: View) -> Labels:
    return {
        name: joined(name, labels.MANUAL, sources.detail(view, source))
        for name, source in sources.usable(view).items()
    }


def _named(view: View, text: str | None) -> Unit | None:
    try:
        return view.unit(parsing.read_unit(view, text or ""))
    except Refusal:
        return None


async def _submit(
    add: Adder,
    interaction: discord.Interaction,
    what: str,
    target: str,
    item: str | None,
    by: str | None,
    **typed: Any,
) -> None:
    def read(scene: LancerScene) -> Order:
        view = scene.view
        source, unit = _read_source(view, item, by), view.unit(parsing.read_unit(view, target))
        fields = {"what": what, "target": unit.id, "unit": source.unit, "gear": source.gear}
        tool = act.ByHand.model_validate(fields | _read_fields(view, what, unit, typed))
        first, *others = drafts.orders(view, source, tool)
        return [first, *others] if others else first

    await add.game.submit(interaction, read)


def _read_source(view: View, item: str | None, by: str | None) -> Source:
    own = sources.owned(view)
    if not sources.is_master(view):
        if not own:
            raise Refusal(pages.NO_ITEM)
        if by:
            raise Refusal("Only the game master can use `by`. Name your manual `item` instead.")
        if not item:
            raise Refusal("Name the manual `item` of yours that does this. Only a game master needs none.")
    owner = parsing.read_unit(view, by) if by else None
    if not item:
        return Source(owner)
    if not (own := {name: each for name, each in own.items() if owner in (None, each.unit)}):
        raise Refusal("No manual item of yours fits that. Leave `item` out: a game master needs none.")
    source = resolve(item, own, "manual item")
    if obstacle := sources.obstacle(view, source):
        free = next(name for name, each in own.items() if each == source.paid)
        raise Refusal(f"{plain(obstacle)} For one more effect of an earlier use, choose **{plain(free)}**.")
    return source


def _read_fields(view: View, what: str, target: Unit, typed: dict[str, Any]) -> dict[str, Any]:
    fields = {key: value for key, value in typed.items() if value is not None}
    if "amount" in fields:
        fields["amount"] = drafts.read_amount(fields["amount"], is_bonus=what == "bonus")
    if "status" in fields:
        fields["status"] = resolve(fields["status"], _STATUSES, "condition")
    if "until" in fields:
        fields["until"] = resolve(fields["until"], _DURATIONS, "duration")
    if "refitted" in fields:
        fields["item"] = _read_gear(view, target, what, fields.pop("refitted"))
    if what == "counter":
        fields["name"] = _read_counter(view, target, fields["name"], fields["number"])
    return fields


def _read_counter(view: View, target: Unit, text: str, change: int) -> str:
    name = " ".join(without_controls(text).split())
    if not name:
        raise Refusal("A counter needs a name.")
    if not change:
        raise Refusal("That needs a change other than 0.")
    return next((kept for kept in effects.counts(view, target) if kept.casefold() == name.casefold()), name)


def _read_gear(view: View, target: Unit, what: str, text: str) -> int:
    who = labels.name(view.field, target.id)
    if not sources.knows_gear(view, target):
        raise Refusal(f"You do not know {who}'s gear. A Scan would show it.")
    needy = drafts.in_need(view, target, what)
    # Of two alike, the one that needs it stands for both.
    gear = sorted(view.fitted(target), key=lambda each: each.slot in needy)
    slot = resolve(text, {each.item.name: each.slot for each in gear}, "item")
    if slot not in needy:
        state = "is not destroyed" if what == "mend" else "is loaded, and has all its uses"
        raise Refusal(f"{who}'s {plain(view.in_slot(target, slot).item.name)} {state}.")
    return slot
