"""The last step before a screen is sent: no name in any part of it may reorder its line."""

from copy import deepcopy

from discord import Embed

from bot.screens.direction import has_direction, in_order
from bot.screens.fitting import fitted
from bot.screens.screen import Form, Row, Screen, Select
from bot.screens.text import CONTENT_LIMIT, TITLE_LIMIT, clip
from engine.core.frozen import replace


def screen_in_order(screen: Screen) -> Screen:
    """The same object if there is nothing to change, as there seldom is."""
    if not has_direction("".join(filter(None, _texts(screen)))):
        return screen
    picture = screen.picture
    return replace(
        screen,
        content=line_in_order(screen.content, CONTENT_LIMIT),
        embed=None if screen.embed is None else _embed(screen.embed),
        rows=[_row(row) for row in screen.rows],
        picture=picture and picture._replace(alt_text=line_in_order(picture.alt_text, 1024)),
    )


def form_in_order(form: Form) -> Form:
    title, label = line_in_order(form.title, 45), line_in_order(form.label, 45)
    return form._replace(title=title, label=label, placeholder=line_in_order(form.placeholder))


def line_in_order(text: str, limit: int = 100) -> str:
    """Isolates count towards Discord's limits, so the text is cut after they are added."""
    return clip(in_order(text), limit)


def _texts(screen: Screen) -> list[str | None]:
    texts = [screen.content, screen.picture.alt_text if screen.picture else None]
    if (embed := screen.embed) is not None:
        texts += [embed.title, embed.description, embed.author.name, embed.footer.text]
        texts += [text for field in embed.fields for text in (field.name, field.value)]
    for row in screen.rows:
        if isinstance(row, Select):
            texts += [row.placeholder, *(text for o in row.options for text in (o.label, o.description))]
        else:
            texts += [button.label for button in row]
    return texts


def _embed(original: Embed) -> Embed:
    embed = Embed.from_dict(deepcopy(original.to_dict()))  # `Embed.copy` would share the fields.
    embed.title = embed.title and line_in_order(embed.title, TITLE_LIMIT)
    embed.description = embed.description and in_order(embed.description)
    if (author := embed.author).name:
        embed.set_author(
            name=line_in_order(author.name, TITLE_LIMIT), url=author.url, icon_url=author.icon_url
        )
    if (footer := embed.footer).text:
        embed.set_footer(text=line_in_order(footer.text, 2048), icon_url=footer.icon_url)
    for index, field in enumerate(embed.fields):
        name, value = line_in_order(field.name or "", TITLE_LIMIT), in_order(field.value or "")
        embed.set_field_at(index, name=name, value=value, inline=bool(field.inline))
    return fitted(embed)


def _row(row: Row) -> Row:
    if not isinstance(row, Select):
        return [button._replace(label=line_in_order(button.label, 80)) for button in row]
    options = [
        o._replace(label=line_in_order(o.label), description=o.description and line_in_order(o.description))
        for o in row.options
    ]
    return row._replace(placeholder=line_in_order(row.placeholder, 150), options=options)
