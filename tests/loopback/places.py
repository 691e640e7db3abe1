"""The stand-in's channels, threads and DMs, and what the bot may do in each."""

from dataclasses import dataclass, field

from discord import Permissions

from tests.loopback import shapes
from tests.loopback.routing import Refused


@dataclass(eq=False)
class Place:
    """A server's channel, a thread of its `parent`, or the DMs of its `recipient`."""

    id: int
    guild_id: int | None
    recipient: int | None = None
    permissions: int = shapes.INVITED
    """The bot's. A running bot's cache hears of a change only from an event."""
    type: int = shapes.TEXT
    name: str = "games"
    messages: dict = field(default_factory=dict)
    nonces: dict = field(default_factory=dict)
    parent: "Place | None" = None
    owner_id: int = 1
    members: set = field(default_factory=set)
    archived: bool = False
    locked: bool = False
    auto_archive_duration: int = 1440

    def public(self):
        return [message for message in self.messages.values() if not message["flags"] & shapes.EPHEMERAL]

    def deny(self, *names):
        """Permissions are named as in discord.py."""
        self.permissions &= ~Permissions(**dict.fromkeys(names, True)).value

    def grant(self, *names):
        self.permissions |= Permissions(**dict.fromkeys(names, True)).value

    def allows(self, name):
        return getattr(Permissions(self.permissions), name)

    def require(self, *names):
        if not all(map(self.allows, names)):
            raise Refused(403, 50013)

    @property
    def is_visible(self):
        is_outsider = self.type == shapes.PRIVATE_THREAD and shapes.BOT_ID not in self.members
        return self.allows("view_channel") and (not is_outsider or self.allows("manage_threads"))

    def require_unarchived(self):
        if self.archived:
            raise Refused(400, 50083)

    def require_unlocked(self):
        if self.locked and not self.allows("manage_threads"):
            raise Refused(403, 160005)
