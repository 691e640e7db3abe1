"""Screens as arguments for discord.py."""

import io
from typing import Any

import discord
from discord import ui

from bot.screens.refs import Ref
from bot.screens.screen import Button, Form, Link, Screen, Select

ANSWER_LIMIT = 40


def for_sending(screen: Screen) -> dict[str, Any]:
    arguments = _common(screen) | {"files": _files(screen)}
    return {name: value for name, value in arguments.items() if value}


def for_editing(screen: Screen) -> dict[str, Any]:
    return _common(screen) | {"attachments": _files(screen)}


def modal(form: Form, ref: Ref) -> ui.Modal:
    shown = ui.Modal(title=form.title, custom_id=str(ref))
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="answer", placeholder=form.placeholder, max_length=ANSWER_LIMIT
    )
    shown.add_item(ui.Label(text=form.label, component=box))
    shown.stop()
    return shown


def _common(screen: Screen) -> dict[str, Any]:
    embed = screen.embed
    if embed and screen.picture:
        embed = embed.copy().set_image(url=f"attachment://{_picture_name(screen)}")
    mentions = discord.AllowedMentions.none()
    if screen.pings:
        mentions.users = [discord.Object(screen.pings)]
    return {
        "content": screen.content or None,
        "embed": embed,
        "view": _view(screen),
        "allowed_mentions": mentions,
    }


def _picture_name(screen: Screen) -> str:
    """New for each picture, so that no client shows an old one from its cache."""
    return f"picture-{screen.digest[:8]}.png"


def _files(screen: Screen) -> list[discord.File]:
    """Made afresh for each request: a `discord.File` can be read only once."""
    files = []
    if screen.picture:
        png = io.BytesIO(screen.picture.drawing.png())
        files.append(discord.File(png, _picture_name(screen), description=screen.picture.alt_text))
    if screen.download:
        files.append(discord.File(io.BytesIO(screen.download.content), screen.download.filename))
    return files


def _view(screen: Screen) -> ui.View | None:
    """A stopped view is sent but not remembered. Clicks are routed by their `custom_id` instead."""
    if not screen.rows:
        return None
    view = ui.View(timeout=None)
    for number, row in enumerate(screen.rows):
        for item in [_select(row, number)] if isinstance(row, Select) else [_button(b, number) for b in row]:
            view.add_item(item)
    view.stop()
    return view


def _select(menu: Select, row: int) -> ui.Item[ui.View]:
    options = [
        discord.SelectOption(
            label=o.label, value=str(o.ref), description=o.description, emoji=o.emoji, default=o.selected
        )
        for o in menu.options
    ]
    return ui.Select(
        custom_id=f"gw:menu:{row}",
        placeholder=menu.placeholder,
        options=options,
        max_values=len(options) if menu.several else 1,
        row=row,
    )


def _button(button: Button | Link, row: int) -> ui.Item[ui.View]:
    if isinstance(button, Link):
        return ui.Button(label=button.label, url=button.url, row=row)
    label, ref, style, emoji, disabled = button
    return ui.Button(label=label, custom_id=str(ref), style=style, emoji=emoji, disabled=disabled, row=row)
