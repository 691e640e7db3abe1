"""The controls of the private page on which an effect is applied by hand."""

from dataclasses import dataclass
from typing import Any

from bot.interactions.handlers import Click
from bot.interactions.intents import Intent, Replace
from bot.runtime.pauses import with_pauses
from bot.screens.contract import UNKNOWN_CONTROL, scene_of
from bot.screens.lancer.by_hand import drafts, pages, sources
from bot.screens.lancer.by_hand.drafts import Draft
from bot.screens.lancer.by_hand.sources import Source
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.narration import narrate
from bot.screens.lancer.recap import latest
from bot.screens.text import plain
from bot.tables import turns
from bot.tables.requests.play import Play
from bot.tables.table import Refusal, Table
from engine.core.contract import IllegalAction
from engine.lancer import actions as act
from engine.lancer.foresight import revert_ends_fight

_MOVED_ON = "The game has moved on since this page was shown, so that press did nothing."
_LINES_TOLD, _ROOM = 8, 1000


@dataclass(frozen=True)
class ApplyOnce:
    """An effect leaves the open decision as it was, so only the count of moves can stop a double click."""

    play: Play
    moves: int

    def apply(self, table: Table, now: float) -> Table:
        if table.require_live_match().moves != self.moves:
            raise Refusal(_MOVED_ON)
        return self.play.apply(table, now)


async def on_click(click: Click) -> Intent | None:
    try:
        return await _answer(click)
    except IllegalAction as error:
        raise Refusal(plain(str(error))) from None


async def _answer(click: Click) -> Intent | None:
    table, (verb, stamp, draft) = click.table, _read(click.ref.argument)
    seat, match = table.require_seat(click.user_id), table.require_live_match()
    scene = scene_of(table, seat)
    source = draft.source
    if source.gear is not None and source.paid not in sources.owned(scene.view).values():
        raise Refusal("That item is not yours, or it no longer works.")
    if verb == drafts.OPEN:
        await click.reply.privately(await with_pauses(pages.page, scene, draft))
    elif verb == drafts.ASK:
        await click.reply.ask(pages.AMOUNT_FORM, draft.ref(table.id, drafts.TYPED))
    elif verb in (drafts.SHOW, drafts.TYPED):
        draft = draft.then(drafts.read_amount(click.typed)) if verb == drafts.TYPED else draft
        await click.reply.update(await with_pauses(pages.page, scene, draft))
    elif verb == drafts.UNDO:
        ends_fight = await with_pauses(revert_ends_fight, match.state, seat)
        await click.reply.update(pages.taking_back(scene, draft, ends_fight=ends_fight))
    elif stamp != str(match.moves):
        await _show_again(click, scene, draft)
    else:
        return await with_pauses(_carry_out, click, source, _orders(scene, verb, draft))
    return None


def _read(argument: str) -> tuple[str, str, Draft]:
    try:
        head, code, *answers = argument.split("/")
        verb, _, stamp = head.partition(".")
        return verb, stamp, Draft(Source.read(code), tuple(answers))
    except ValueError:
        raise Refusal(UNKNOWN_CONTROL) from None


async def _show_again(click: Click, scene: LancerScene, draft: Draft) -> None:
    """It may be the second of a double click, so the page says what was done last."""
    told = latest(narrate(scene, scene.events), 2, _ROOM).splitlines()[-2:]
    news = "\n".join([f"⚠️ {_MOVED_ON} The latest:", *(f"> {line}" for line in told)])
    if sources.obstacle(scene.view, draft.source):
        await click.reply.update(pages.receipt(scene, draft.source, news))
    else:
        await click.reply.update(await with_pauses(pages.page, scene, draft, news))


def _orders(scene: LancerScene, verb: str, draft: Draft) -> list[act.Action]:
    if verb == drafts.REVERT:
        return [act.Revert()]
    if verb == drafts.SPEND:
        return [draft.source.payment(scene.view)]
    _, fields, step = drafts.progress(scene.view, draft)
    if step or verb != drafts.APPLY:
        raise Refusal(UNKNOWN_CONTROL)
    return drafts.orders(scene.view, draft.source, act.ByHand.model_validate(fields))


def _carry_out(click: Click, source: Source, actions: list[act.Action]) -> Intent:
    """The page is shown only once this very move is committed, so it can tell what the dice did."""
    table, seat = click.table, click.table.require_seat(click.user_id)
    after = turns.act_together(table, seat, actions)
    scene = scene_of(after, seat)
    events: list[Any] = [event for move in after.new_moves[-len(actions) :] for event in move.events]
    told = latest(narrate(scene, events), _LINES_TOLD, _ROOM)
    play = Play(click.user_id, [*actions], in_dm=click.reply.is_in_dm)
    request = ApplyOnce(play, table.require_live_match().moves)
    return Intent(table, request, Replace(pages.receipt(scene, source, told)))
