"""Discord's JSON, with no more fields than discord.py needs."""

import discord

BOT = {"id": "77", "username": "Gamewarden", "discriminator": "0", "avatar": None, "bot": True}
BOT_ID = int(BOT["id"])
APPLICATION = {
    "id": BOT["id"],
    "name": "Gamewarden",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": BOT,
    "verify_key": "",
    "flags": 0,
}
INVITED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    connect=True,
).value
ORDINARY = discord.Permissions(view_channel=True, send_messages=True, use_application_commands=True).value
EPHEMERAL = 64
TEXT, VOICE, ANNOUNCEMENTS, FORUM = 0, 2, 5, 15
ANNOUNCEMENT_THREAD, PUBLIC_THREAD, PRIVATE_THREAD = 10, 11, 12
_WHEN = "2026-01-01T00:00:00+00:00"
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id % 100_000}", "discriminator": "0", "avatar": None}


def member(person, permissions=ORDINARY):
    return {"user": person, "roles": [], "joined_at": _WHEN, "flags": 0, "permissions": str(permissions)}


def channel(place):
    if place.guild_id is None:
        return {"id": str(place.id), "type": 1, "recipients": [user(place.recipient)]}
    common = {"id": str(place.id), "type": place.type, "name": place.name, "guild_id": str(place.guild_id)}
    if place.parent:
        return common | _thread(place)
    allow, deny = place.permissions & ~INVITED, INVITED & ~place.permissions
    overwrite = {"id": BOT["id"], "type": 1, "allow": str(allow), "deny": str(deny)}
    voice = {"bitrate": 64_000, "user_limit": 0} if place.type == VOICE else {}
    return common | voice | {"position": 0, "permission_overwrites": [overwrite] if allow or deny else []}


def _thread(place):
    return {
        "parent_id": str(place.parent.id),
        "owner_id": str(place.owner_id),
        "message_count": len(place.messages),
        "member_count": len(place.members),
        "thread_metadata": {
            "archived": place.archived,
            "locked": place.locked,
            "auto_archive_duration": place.auto_archive_duration,
            "archive_timestamp": _WHEN,
        },
    }


def guild(guild_id, places):
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(INVITED), "colors": {}}
    return {
        "id": str(guild_id),
        "name": "A server",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 2,
        "roles": [everyone],
        "members": [member(BOT)],
        "channels": [channel(place) for place in places if not place.parent],
        "threads": [channel(one) for one in places if one.parent and one.is_visible and not one.archived],
    }


def message(message_id, channel_id):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": BOT,
        "type": 0,
        "content": "",
        "embeds": [],
        "components": [],
        "attachments": [],
        "flags": 0,
        "timestamp": _WHEN,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
    }


def interaction(interaction_id, token, user_id, place):
    common = {
        "id": str(interaction_id),
        "application_id": BOT["id"],
        "token": token,
        "version": 1,
        "attachment_size_limit": 10 << 20,
        "channel_id": str(place.id),
        "channel": channel(place),
        "app_permissions": str(place.permissions),
        "authorizing_integration_owners": {"0": str(place.guild_id or 0)},
        "context": 0 if place.guild_id else 1,
    }
    if place.guild_id is None:
        return common | {"user": user(user_id)}
    server = {"id": str(place.guild_id), "locale": "en-US", "features": []}
    return common | {"guild_id": server["id"], "guild": server, "member": member(user(user_id))}


def command(name, options):
    top, *below = name.split()
    given = [
        {"name": key, "type": _OPTION_TYPES[type(value)], "value": value} for key, value in options.items()
    ]
    for depth, word in enumerate(reversed(below)):
        given = [{"name": word, "type": 2 if depth else 1, "options": given}]
    return {"id": "1", "name": top, "type": 1, "options": given}


def controls(shown):
    """Every enabled button and menu option of a message: its label, its ref, and what a click sends."""
    found = []
    for part in (part for row in shown["components"] for part in row["components"]):
        if "custom_id" in part and not part.get("disabled"):
            sent = {"component_type": part["type"], "custom_id": part["custom_id"]}
            found += [
                (option["label"], option["value"], sent | {"values": [option["value"]]})
                for option in part.get("options", ())
            ] or [(part["label"], part["custom_id"], sent)]
    return found


def text(shown):
    """All that a message says."""
    parts = [shown["content"]]
    for embed in shown["embeds"]:
        parts += [embed.get("title"), embed.get("description")]
        parts += [f"{field['name']}\n{field['value']}" for field in embed.get("fields", ())]
        parts.append(embed.get("footer", {}).get("text"))
    return "\n".join(filter(None, parts))
