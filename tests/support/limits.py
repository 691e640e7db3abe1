"""Discord's limits, including those that SimCord does not enforce."""

import unicodedata

import discord

from bot.delivery import payloads


def check_screen(screen, *, draw=False):
    view = payloads.for_editing(type(screen)(rows=screen.rows))["view"]
    check_message(
        {
            "content": screen.content,
            "embeds": [screen.embed.to_dict()] if screen.embed else [],
            "components": view.to_components() if view else [],
        }
    )
    assert screen.content or screen.embed
    if screen.picture:
        assert 0 < len(screen.picture.alt_text) <= 1024
        assert not draw or len(screen.picture.drawing.png()) < 10 * 1024 * 1024


def check_form(form):
    assert 0 < len(form.title) <= 45
    assert 0 < len(form.label) <= 45
    assert len(form.placeholder) <= 100


def check_request(body):
    """Any JSON body that the bot sends."""
    data = body.get("data", body)
    assert len(data.get("choices", [])) <= 25
    assert all(
        0 < len(choice["name"]) <= 100 and len(choice["value"]) <= 100 for choice in data.get("choices", [])
    )
    if "embeds" in data or "content" in data:
        check_message(data)
        assert data["allowed_mentions"]["parse"] == []
        names = {f"attachment://{file['filename']}" for file in data.get("attachments", [])}
        assert all(embed["image"]["url"] in names for embed in data.get("embeds", []) if "image" in embed)


def check_message(message):
    assert len(message.get("content") or "") <= 2000
    assert len(message.get("nonce") or "") <= 25
    assert sum(len(discord.Embed.from_dict(embed)) for embed in message.get("embeds", [])) <= 6000
    for embed in message.get("embeds", []):
        assert len(embed.get("title", "")) <= 256
        assert len(embed.get("description", "")) <= 4096
        assert len(embed.get("footer", {}).get("text", "")) <= 2048
        assert len(embed.get("fields", [])) <= 25
        for field in embed.get("fields", []):
            assert 0 < len(field["name"]) <= 256
            assert 0 < len(field["value"]) <= 1024
    rows = message.get("components") or []
    assert len(rows) <= 5
    assert all(1 <= len(row["components"]) <= 5 for row in rows)
    _check_controls([control for row in rows for control in row["components"]])


def _check_controls(controls):
    ids = [control["custom_id"] for control in controls if "custom_id" in control]
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 for custom_id in ids)
    for control in controls:
        assert len(control.get("label", "")) <= 80
        assert len(control.get("placeholder", "")) <= 150
        options = control.get("options", [])
        assert "options" not in control or 1 <= len(options) <= 25
        assert len({option["value"] for option in options}) == len(options)
        assert all(
            len(option.get(key, "")) <= 100 for option in options for key in ("label", "value", "description")
        )
        for item in (control, *options):
            assert "emoji" not in item or _is_emoji(item["emoji"]["name"]), item


def _is_emoji(text):
    """One character that is an emoji by default, one that asks to be shown as one, or a digit's keycap."""
    if text[1:] == "\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}":
        return text[0].isdigit()
    if len(text) == 2:
        return text[1] == "\N{VARIATION SELECTOR-16}"
    return len(text) == 1 and unicodedata.category(text) == "So" and unicodedata.east_asian_width(text) == "W"
