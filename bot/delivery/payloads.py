"""Screens as arguments for discord.py."""

import io
from collections.abc import Sequence
from typing import Any

import discord
from discord import ComponentType, ui

from bot.screens.reading_order import form_in_order, screen_in_order
from bot.screens.refs import Ref
from bot.screens.screen import Button, Form, Link, Row, Screen, Select
from bot.screens.text import plain

ANSWER_LIMIT = 100

Arguments = dict[str, Any]


def for_sending(screen: Screen) -> Arguments:
    shown = screen_in_order(screen)
    arguments = _common(shown) | {"files": _files(shown, screen.png)}
    return {name: value for name, value in arguments.items() if value}


def for_editing(screen: Screen) -> Arguments:
    shown = screen_in_order(screen)
    return _common(shown) | {"attachments": _files(shown, screen.png)}


def for_releasing_menus(message: discord.Message) -> Arguments:
    """An edit that changes nothing but to clear what has been picked."""
    rows: list[Any] = [row.to_dict() for row in message.components]
    for row in rows:
        for component in (row, *row.get("components", ())):
            component.pop("id", None)  # Discord gave them these, and does so again.
    return {"view": _Rows(rows)}


def form_heading(form: Form) -> str:
    return f"**{plain(form.title)}**\n{plain(form.label)}"


def modal(form: Form, ref: Ref) -> ui.Modal:
    form = form_in_order(form)
    shown = ui.Modal(title=form.title, custom_id=str(ref))
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="answer",
        placeholder=form.placeholder,
        default=form.text or None,
        max_length=form.longest,
        required=form.required,
        style=discord.TextStyle.paragraph if form.longest > ANSWER_LIMIT else discord.TextStyle.short,
    )
    shown.add_item(ui.Label(text=form.label, component=box))
    shown.stop()
    return shown


def _common(screen: Screen) -> Arguments:
    embed = screen.embed
    if embed and screen.picture:
        embed = embed.copy().set_image(url=f"attachment://{_picture_name(screen)}")
    mentions = discord.AllowedMentions.none()
    if screen.pings:
        mentions.users = [discord.Object(user_id) for user_id in screen.pings]
    return {
        "content": screen.content or None,
        "embed": embed,
        "view": _Rows(_laid_out(screen.rows)) if screen.rows else None,
        "allowed_mentions": mentions,
    }


def _picture_name(screen: Screen) -> str:
    """New for each picture, so that no client shows an old one from its cache."""
    return f"picture-{screen.digest[:8]}.png"


def _files(screen: Screen, png: bytes) -> list[discord.File]:
    """Made afresh for each request: a `discord.File` can be read only once."""
    files: list[discord.File] = []
    if screen.picture:
        files.append(_File(io.BytesIO(png), _picture_name(screen), description=screen.picture.alt_text))
    if screen.download:
        files.append(_File(io.BytesIO(screen.download.content), screen.download.filename))
    return files


class _File(discord.File):
    """One whose content is freed as soon as it has been sent."""

    def close(self) -> None:
        """discord.py would leave the buffer holding its own `close`, and so in memory until a collection."""
        vars(self.fp).pop("close", None)


class _Rows(ui.View):
    """Components that are sent as they are laid out. It has no items, so discord.py keeps nothing of it.

    Clicks are routed by their `custom_id` instead.
    """

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


def _laid_out(rows: Sequence[Row]) -> list[dict[str, Any]]:
    return [
        {
            "type": ComponentType.action_row.value,
            "components": [_select(row, number)] if isinstance(row, Select) else list(map(_button, row)),
        }
        for number, row in enumerate(rows)
        if row
    ]


def _select(menu: Select, row: int) -> dict[str, Any]:
    options = [
        {"label": option.label, "value": str(option.ref), "default": option.selected}
        | ({"description": option.description} if option.description else {})
        | _emoji(option.emoji)
        for option in menu.options
    ]
    return {
        "type": ComponentType.select.value,
        "custom_id": f"gw:menu:{row}",
        "placeholder": menu.placeholder,
        "options": options,
        "min_values": 1,
        "max_values": len(options) if menu.several else 1,
    }


def _button(button: Button | Link) -> dict[str, Any]:
    shown = {"type": ComponentType.button.value, "label": button.label}
    if isinstance(button, Link):
        return shown | {"style": discord.ButtonStyle.link.value, "url": button.url}
    pressed = {"style": button.style.value, "custom_id": str(button.ref), "disabled": button.disabled}
    return shown | pressed | _emoji(button.emoji)


def _emoji(emoji: str | None) -> dict[str, Any]:
    return {"emoji": {"name": emoji}} if emoji else {}
