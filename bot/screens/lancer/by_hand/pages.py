"""The private page on which an effect is put together, applied and taken back."""

from collections.abc import Sequence

from discord import ButtonStyle, Embed

from bot.screens.fitting import fitted
from bot.screens.lancer import costs, labels
from bot.screens.lancer.activations import use_cost, use_label
from bot.screens.lancer.by_hand import drafts, sources, words
from bot.screens.lancer.by_hand.drafts import Draft, Step
from bot.screens.lancer.by_hand.entries import TITLE
from bot.screens.lancer.by_hand.sources import Source
from bot.screens.lancer.labels import MANUAL, LancerScene
from bot.screens.refs import Ref, Verb
from bot.screens.screen import GOLD, MOST_OPTIONS, Button, Form, Option, Row, Screen, Select
from bot.screens.text import clip, plain
from bot.tables.table import Refusal
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.choices import actor
from engine.lancer.situation import View
from engine.lancer.vocabulary import Cost

AMOUNT_FORM = Form("Another amount", "A number, or dice", "Such as 12 or 2d6+4")
NO_ITEM = "You have no manual item: I apply all of your gear myself. Only a game master needs none."
_MOST_MENUS = 3


def or_its_page(scene: LancerScene, action: act.Activate | act.React) -> act.Action | Screen:
    """For a command: an action that would do nothing by itself opens its page instead."""
    view = scene.view
    if isinstance(action, act.React):
        source = Source(action.unit, action.gear, action.use)
    else:
        source = Source.of(actor(view).id, action)
    use = action if isinstance(action, act.Activate) else source.activation
    return page(scene, Draft(source)) if sources.does_nothing(view, view.unit(source.unit), use) else action


def page(scene: LancerScene, draft: Draft, news: str = "") -> Screen:
    view, source = scene.view, draft.source
    if source.gear is None and not sources.is_master(view):
        own = sources.usable(view)
        if not own:
            raise Refusal(NO_ITEM)
        if len(own) > 1:
            rows = [*_menus("Which item?", _items(scene, own)), _last_row(scene, None)]
            return _screen(TITLE, [news, "Choose the manual item whose effect you apply."], rows)
        draft = Draft(source := next(iter(own.values())))
    if obstacle := sources.obstacle(view, source):
        raise Refusal(plain(obstacle))
    draft, fields, step = drafts.progress(view, draft)
    title, about = _heading(view, source)
    back = Draft(source, draft.answers[:-1]) if draft.answers else None
    if step is None:
        tool = act.ByHand.model_validate(fields)
        item = "" if tool.item is None else view.in_slot(view.unit(tool.target), tool.item).item.name
        said = words.order(view.field, tool, item)
        label = "Apply it" if source.use is None else f"Apply it, and spend {_price(view, source)}"
        apply = Button(label, draft.ref(scene.table_id, drafts.APPLY, scene.moves), ButtonStyle.primary)
        lines = [news, *about, f"\n▶ {said[0].upper()}{said[1:]}."]
        return _screen(title, lines, [[apply, *_last_row(scene, back)]])
    if back is None:
        return _screen(title, [news, *about], _first_rows(scene, draft, step))
    other = [Button("Other…", draft.ref(scene.table_id, drafts.ASK))] * (step.field == "amount")
    rows = [*_menus(step.question, _options(scene, draft, step)), [*other, *_last_row(scene, back)]]
    return _screen(title, [news, *about, f"\n**{step.question}**"], rows)


def _first_rows(scene: LancerScene, draft: Draft, step: Step) -> list[Row]:
    view, source = scene.view, draft.source
    rows: list[Row] = [Select(step.question, _options(scene, draft, step))]
    if source.gear is None:
        own = {name: each for name, each in sources.usable(view).items() if source.unit in (None, each.unit)}
        owners = [
            Option(labels.label(view.field, unit.id), Draft(Source(unit.id)).ref(scene.table_id, drafts.SHOW))
            for unit in view.field.present()
            if unit.is_character
        ]
        rows += (
            _menus("Whose effect is it?", owners)[:1] + _menus("For a manual item?", _items(scene, own))[:2]
        )
    if source.use is not None:
        label = f"Spend {_price(view, source)}, with no effect"
        rows.append([Button(label, draft.ref(scene.table_id, drafts.SPEND, scene.moves))])
    has_others = source != Source() and (sources.is_master(view) or len(sources.usable(view)) > 1)
    undo = [Button("Take back…", draft.ref(scene.table_id, drafts.UNDO))] * bool(last_own(scene))
    return [*rows, [*undo, *_last_row(scene, Draft() if has_others else None)]]


def _heading(view: View, source: Source) -> tuple[str, list[str]]:
    item = source.item(view)
    if item is None:
        if source.unit is None:
            return TITLE, ["This is nobody's effect, so a save is a check against 10."]
        return TITLE, [f"This is {labels.name(view.field, source.unit)}'s effect, and saves are against it."]
    if source.use is None:
        return plain(item.name), [item.text, "*This is manual. Applying it spends nothing.*"]
    unit, action = view.unit(source.unit), source.activation
    is_own_turn = source.hook(view).ability.action is not Cost.REACTION
    caution = costs.caution(view, unit, action) if is_own_turn else None
    return plain(use_label(view, unit, action)), [
        source.hook(view).ability.text or item.text,
        f"*This is manual. The first effect pays for it: {plain(use_cost(view, unit, action))}.*",
        costs.flagged(costs.warnings(view, unit, action)) if is_own_turn else "",
        caution.question if caution else "",
    ]


def _price(view: View, source: Source) -> str:
    return "the reaction" if source.hook(view).ability.action is Cost.REACTION else "the action"


def _items(scene: LancerScene, own: dict[str, Source]) -> list[Option]:
    return [
        Option(
            name,
            Draft(each).ref(scene.table_id, drafts.SHOW),
            clip(sources.detail(scene.view, each), 100),
            MANUAL,
        )
        for name, each in own.items()
    ]


def _options(scene: LancerScene, draft: Draft, step: Step) -> list[Option]:
    return [
        Option(clip(each.label, 100), draft.then(code).ref(scene.table_id, drafts.SHOW), each.detail or None)
        for code, each in step.answers.items()
    ]


def _menus(title: str, options: Sequence[Option]) -> list[Row]:
    starts = range(0, len(options), MOST_OPTIONS)[:_MOST_MENUS]
    return [Select("More…" if start else title, options[start : start + MOST_OPTIONS]) for start in starts]


def _last_row(scene: LancerScene, back: Draft | None) -> list[Button]:
    hide = Button("Hide", Ref(Verb.HIDE, scene.table_id))
    return [Button("Back", back.ref(scene.table_id, drafts.SHOW)), hide] if back else [hide]


def _screen(title: str, lines: Sequence[str], rows: Sequence[Row]) -> Screen:
    embed = Embed(
        title=clip(f"{MANUAL} {title}", 256), description="\n".join(filter(None, lines)), colour=GOLD
    )
    return Screen(embed=fitted(embed), rows=rows)


def receipt(scene: LancerScene, source: Source, told: str) -> Screen:
    """What a press did, and the way to the item's next effect, which is paid for already."""
    draft, view = Draft(source.paid), scene.view
    more = [
        Button("Apply more", draft.ref(scene.table_id, drafts.SHOW)),
        *[Button("Take back…", draft.ref(scene.table_id, drafts.UNDO))] * bool(last_own(scene)),
    ]
    may_go_on = not scene.over and (source.gear is None or source.paid in sources.owned(view).values())
    return _screen(TITLE, [told], [[*(more if may_go_on else ()), *_last_row(scene, None)]])


def last_own(scene: LancerScene) -> ev.Edited | None:
    """The effect that taking back would undo, if it was applied by hand and is the seat's to take back."""
    standing: list[ev.Edited] = []
    for event in scene.events:
        if isinstance(event, ev.FightBegan | ev.FightEnded):
            standing = []
        elif isinstance(event, ev.Edited):
            standing = [*standing, event] if event.tool else standing[:-1]
    last = standing[-1] if standing and isinstance(standing[-1].tool, act.ByHand) else None
    return last if last and (sources.is_master(scene.view) or last.seat == scene.seat) else None


def taking_back(scene: LancerScene, draft: Draft, *, ends_fight: bool) -> Screen:
    last = last_own(scene)
    if not (last and isinstance(last.tool, act.ByHand)):
        raise Refusal("The last edit is not one that you applied by hand, so this cannot take it back.")
    lines = [
        f"> {words.sentence(scene, last, last.tool)}",
        "Take that back? An action that paid for it stays spent.",
        "That **ends the fight**, which cannot be undone." * ends_fight,
    ]
    button = Button("Take it back", draft.ref(scene.table_id, drafts.REVERT, scene.moves), ButtonStyle.danger)
    return _screen(TITLE, lines, [[button, *_last_row(scene, draft)]])
