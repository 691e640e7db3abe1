"""The stand-in's routes for servers, channels and threads, as against the messages in them."""

from tests.loopback import shapes
from tests.loopback.routing import Refused, route

_THREAD_TYPES = {
    shapes.TEXT: (shapes.PUBLIC_THREAD, shapes.PRIVATE_THREAD),
    shapes.ANNOUNCEMENTS: (shapes.ANNOUNCEMENT_THREAD,),
}


class ChannelRoutes:
    def __init__(self, discord):
        self._discord = discord
        self._events = []
        """For the gateway, from the request that is being handled."""

    @route("GET", "/guilds/*")
    def get_guild(self, _body, guild_id):
        if int(guild_id) not in self._discord.guilds:
            raise Refused(404, 10004)
        return shapes.guild(int(guild_id), [])

    @route("GET", "/guilds/*/members/*")
    def get_member(self, body, guild_id, user_id):
        self.get_guild(body, guild_id)
        return shapes.member(shapes.BOT if int(user_id) == shapes.BOT_ID else shapes.user(int(user_id)))

    @route("GET", "/channels/*")
    def get_channel(self, _body, channel_id):
        return shapes.channel(self._place(channel_id))

    @route("POST", "/channels/*/threads")
    def create_thread(self, body, channel_id):
        parent, kind = self._place(channel_id), body.get("type", shapes.PRIVATE_THREAD)
        if parent.guild_id is None or parent.type not in _THREAD_TYPES:
            raise Refused(400, 50024)
        if kind not in _THREAD_TYPES[parent.type]:
            raise Refused(400, 50035)
        parent.require("create_private_threads" if kind == shapes.PRIVATE_THREAD else "create_public_threads")
        thread = self._discord.new_thread(parent, kind, name=body["name"], owner_id=shapes.BOT_ID)
        thread.members.add(shapes.BOT_ID)
        thread.auto_archive_duration = body.get("auto_archive_duration") or thread.auto_archive_duration
        return self._announce("THREAD_CREATE", thread, newly_created=True)

    @route("PUT", "/channels/*/thread-members/*")
    def add_to_thread(self, _body, channel_id, user_id):
        thread = self._thread(channel_id)
        thread.require("send_messages_in_threads")
        thread.require_unarchived()
        thread.members.add(shapes.BOT_ID if user_id == "@me" else int(user_id))

    @route("PATCH", "/channels/*")
    def edit_thread(self, body, channel_id):
        """Whoever made a thread may change it, except to lock it. Anyone may reopen one."""
        thread = self._thread(channel_id)
        thread.require_unlocked()
        if body.get("archived") is not False:
            thread.require_unarchived()
        if "locked" in body or (thread.owner_id != shapes.BOT_ID and body != {"archived": False}):
            thread.require("manage_threads")
        for key in body.keys() & {"name", "archived", "locked", "auto_archive_duration"}:
            setattr(thread, key, body[key])
        return self._announce("THREAD_UPDATE", thread)

    @route("DELETE", "/channels/*")
    def delete_thread(self, _body, channel_id):
        thread = self._thread(channel_id)
        thread.require("manage_threads")
        del self._discord.places[thread.id]
        self._discord.guilds[thread.guild_id].remove(thread)
        return self._announce("THREAD_DELETE", thread)

    def _announce(self, event, place, **more):
        self._events.append((place.guild_id, event, shapes.channel(place) | more))
        return shapes.channel(place)

    def _place(self, channel_id):
        place = self._discord.places.get(int(channel_id))
        if place is None:
            raise Refused(404, 10003)
        if place.guild_id and not (place.guild_id in self._discord.guilds and place.is_visible):
            raise Refused(403, 50001)
        return place

    def _thread(self, channel_id):
        if not (place := self._place(channel_id)).parent:
            raise Refused(400, 50024)
        return place
