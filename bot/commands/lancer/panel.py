"""The tools and forms of the game master's panel."""

import asyncio
from functools import partial

from pydantic import ValidationError

from bot.commands.documents import Documents
from bot.commands.game_files import GameFiles
from bot.commands.lancer import taking_back
from bot.commands.lancer.apply_pages import ApplyOnce
from bot.commands.lancer.encounter.library import read_draft
from bot.commands.lancer.npcs.roster import Roster
from bot.interactions.handlers import Click, Handlers
from bot.interactions.intents import Dismiss, Intent, ShowSheet
from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.lancer.panel import prepared, tools
from bot.screens.matching import read_hex
from bot.screens.refs import feature_ref, unpack
from bot.screens.screen import Screen
from bot.tables.requests import Request
from bot.tables.requests.play import Play
from bot.tables.table import Refusal
from engine.core.hexes import Hex
from engine.core.match import action_adapter
from engine.lancer import actions as act
from engine.lancer.foresight import revert_ends_fight
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.situation import View


def add_panel(handlers: Handlers, encounters: Documents, npcs: Documents, files: GameFiles) -> None:
    handlers.on_feature(tools.FEATURE, partial(_on_click, encounters, npcs, files))


async def _on_click(encounters: Documents, npcs: Documents, files: GameFiles, click: Click) -> Intent | None:
    table, reply, match = click.table, click.reply, click.table.require_live_match()
    seat = table.require_own_seat(click.user_id)
    if seat != table.house_seat:
        raise Refusal("That is for the game master who runs the enemy.")
    request: Request
    try:
        match click.ref.argument.split("/"):
            case [tools.ASK, form, *rest] if form in tools.FORMS:
                table.require_unpaused()
                typed = feature_ref(tools.FEATURE, tools.TYPED, form, *rest, table_id=table.id)
                await reply.ask(tools.FORMS[form], typed)
                return None
            case [tools.NOTES]:
                await reply.privately(await _notes(encounters.in_server(table.guild_id), click))
                return None
            case [tools.ROSTER, page]:
                headings = await npcs.in_server(table.guild_id).headings(reply)
                show = reply.update if reply.is_on_a_question else reply.privately
                await show(prepared.roster(table.id, headings, int(page)))
                return None
            case [tools.TYPED, tools.ENLIST, key]:
                request = Play(click.user_id, await _enlisted(npcs, files, click, key), in_dm=reply.is_in_dm)
            case [tools.UNDO, _] if revert_ends_fight(match.state, seat):
                await reply.privately(taking_back.question(table, seat))
                return None
            case [tools.UNDO, moves]:
                request = ApplyOnce(Play(click.user_id, act.Revert(), in_dm=reply.is_in_dm), int(moves))
            case [tools.DO, moves, fields]:
                action = action_adapter(LANCER).validate_python(unpack(fields))
                request = ApplyOnce(Play(click.user_id, action, in_dm=reply.is_in_dm), int(moves))
            case [tools.TYPED, *form]:
                request = Play(
                    click.user_id, _typed(match.view(seat), form, click.typed), in_dm=reply.is_in_dm
                )
            case _:
                raise Refusal(UNKNOWN_CONTROL)
    except (ValidationError, ValueError, IndexError):
        raise Refusal(UNKNOWN_CONTROL) from None
    # A pick from a menu leads to its form by way of a button, whose message has then done its work.
    return Intent(table, request, Dismiss() if reply.is_on_a_question else ShowSheet(in_place=True))


async def _notes(encounters: Documents, click: Click) -> Screen:
    """They are read from the saved encounter, so whoever takes the seat later learns nothing by it."""
    table, options = click.table, click.table.options
    assert isinstance(options, Options)
    title = options.encounter.title if options.encounter else None
    found = [each for each in await encounters.headings(click.reply) if each.name == title]
    if not found:
        raise Refusal("You have no encounter with this fight's title. `/encounter list` shows yours.")
    own = max(found, key=lambda each: each.owner == click.user_id)
    draft, party = await read_draft(await encounters.open(click.reply, own.id)), len(table.players) - 1
    return await asyncio.to_thread(prepared.notes, draft, party, options.tier)


async def _enlisted(npcs: Documents, files: GameFiles, click: Click, key: str) -> act.Spawn:
    spot, server = _hex_or_edge(click.typed), click.table.guild_id
    npc = (await Roster(npcs.in_server(server)).open(click.reply, key)).npc
    trimmed = await asyncio.to_thread(npc.trimmed)
    return act.Spawn(enemy="", hex=spot, npc=await files.attached(server, trimmed))


def _hex_or_edge(text: str) -> Hex | None:
    return read_hex(text) if text.strip() else None


def _typed(view: View, form: list[str], text: str) -> act.Action:
    match form:
        case [tools.SAY]:
            return act.Narrate(text=text)
        case [tools.PLACE, unit]:
            return act.Place(target=unit, hex=read_hex(text))
        case [tools.ADD, number, grade]:
            fields = {"enemy": tools.classes(view)[int(number)], "template": grade}
            return act.Spawn.model_validate(fields | {"hex": _hex_or_edge(text)})
    raise Refusal(UNKNOWN_CONTROL)
