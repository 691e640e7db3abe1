"""The controls of a mech's sheet during a mission: its details, and a player's other mechs."""

from bot.interactions.handlers import Click
from bot.screens.contract import UNKNOWN_CONTROL, scene_of
from bot.screens.lancer import mech_sheet
from bot.screens.screen import Screen
from bot.tables.table import Refusal


async def show_mech(click: Click) -> None:
    scene = scene_of(click.table, click.table.require_seat(click.user_id))
    key, _, part = click.ref.argument.partition("/")
    mech = next((mech for mech in mech_sheet.own_mechs(scene) if mech.id == key), None)
    if mech is None:
        raise Refusal(UNKNOWN_CONTROL)
    if part == mech_sheet.DETAILS:
        await click.reply.privately(Screen(embed=mech_sheet.details(scene.view, mech)))
    else:
        await click.reply.privately(mech_sheet.sheet_of(scene, mech))
