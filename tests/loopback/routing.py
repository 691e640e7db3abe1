"""How the stand-in finds a request's handler, and how a handler refuses."""

import re

_ROUTES = []
MESSAGES = {
    10003: "Unknown Channel",
    10004: "Unknown Guild",
    10008: "Unknown Message",
    10015: "Unknown Webhook",
    10062: "Unknown interaction",
    30046: "Maximum number of edits to messages older than 1 hour reached.",
    40060: "Interaction has already been acknowledged.",
    50001: "Missing Access",
    50013: "Missing Permissions",
    50024: "Cannot execute action on this channel type",
    50035: "Invalid Form Body",
    50083: "Thread is archived",
    160005: "Thread is locked",
    400001: "Access to file uploads has been limited for this guild",
}


class Refused(Exception):
    def __init__(self, status, code):
        self.status, self.code = status, code


def route(method, pattern):
    def register(handler):
        _ROUTES.append((method, re.compile(pattern.replace("*", "([^/]+)")), handler))
        return handler

    return register


def find_route(method, path):
    """The handler, and the parts of the path that it is given."""
    for routed, pattern, handler in _ROUTES:
        if routed == method and (found := pattern.fullmatch(path)):
            return handler, found.groups()
    raise Refused(404, 0)
