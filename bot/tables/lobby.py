"""What can be done to a table before its game starts."""

import secrets
from typing import NamedTuple

from bot.tables import turns
from bot.tables.table import Closure, Player, Refusal, Status, Table
from bot.tables.timing import PING_AFTER
from bot.tables.venues import Channel
from engine.core.dice import SeededDice
from engine.core.frozen import replace
from engine.core.match import Match

DEFAULT_LEVEL = "normal"
HOUSE = Player(name="Gamewarden", computer=DEFAULT_LEVEL)


class Life(NamedTuple):
    """How long a lobby lasts with no change."""

    seconds: float
    words: str


SHORT_LIFE, LONG_LIFE = Life(3600, "an hour"), Life(7 * 86400, "a week")
_REMATCH_LIFE = Life(86400, "a day")
"""For a lobby that waits for someone who plays by DM."""


def life(table: Table) -> Life:
    if table.lobby.stays_open:
        return LONG_LIFE
    return _REMATCH_LIFE if table.lobby.invited_by_dm else SHORT_LIFE


def new_seed() -> str:
    return secrets.token_hex(32)


def join(table: Table, player: Player) -> Table:
    """A person may take a computer's place at a full table."""
    _require_lobby(table)
    if player.user_id in table.people:
        raise Refusal("You already have a seat. Press **Start** when everyone is here.")
    players = list(table.players)
    if len(players) >= table.seating.most:
        spare = next((seated for seated in reversed(players) if seated.computer), None)
        if spare is None or player.computer:
            raise Refusal(f"The table is full: this game takes {table.seating}.")
        players.remove(spare)
    return replace(table, players=(*players, player))


def note_arrival(table: Table, player: Player, now: float) -> Table:
    if player.user_id is None or player.user_id in table.lobby.joined or table.match:
        return table
    return table.with_lobby(joined=(*table.lobby.joined, player.user_id), joined_at=now)


def host(table: Table) -> Player | None:
    """Whoever has been in the lobby longest."""
    arrivals = {user_id: number for number, user_id in enumerate(table.lobby.joined)}
    people = [player for player in (*table.players, table.lobby.master) if player and player.user_id]
    return min(people, key=lambda player: arrivals.get(player.user_id or 0, -1), default=None)


def host_is_told_at(table: Table) -> float | None:
    """Of the latest arrival. The host of a short lobby is probably watching, and gets time to press Start."""
    if table.status is not Status.LOBBY or not table.lobby.joined or table.guild_id is None:
        return None
    return table.lobby.joined_at + (0 if table.lobby.stays_open else PING_AFTER)


def leave(table: Table, user_id: int) -> Table:
    require_seated(table, user_id)
    master = None if is_master(table, user_id) else table.lobby.master
    table = replace(table, players=tuple(p for p in table.players if p.user_id != user_id)).with_lobby(
        master=master
    )
    return (
        table if table.people else replace(table, status=Status.OVER, closure=Closure(reason="everyone left"))
    )


def preside(table: Table, player: Player) -> Table:
    """Become the game master, giving up any other seat."""
    _require_lobby(table)
    if not table.game.seating(table.options).house:
        raise Refusal("This game has no side for a game master to run.")
    if table.lobby.master:
        raise Refusal("This table already has a game master, who can press **Leave** to step down.")
    others = tuple(p for p in table.players if p.user_id != player.user_id)
    return replace(table, players=others).with_lobby(master=player)


def is_open_to_options(table: Table) -> bool:
    """In a lobby, and in a solo game until its first action. A private run's deal is everyone's."""
    if table.status is Status.PLAYING:
        return not table.venue.is_private and len(table.players) == 1 and table.require_match().moves == 1
    return table.status is Status.LOBBY


def move_to(table: Table, user_id: int, channel_id: int) -> Table:
    """Give a lobby, or a table that was offered a thread, a new place."""
    require_movable(table, user_id)
    table = replace(table, venue=Channel(table.guild_id, channel_id), status=Status.LOBBY)
    return start(table, user_id) if table.lobby.quick_start else table


def require_movable(table: Table, user_id: int) -> None:
    require_seated(replace(table, status=Status.LOBBY) if table.status is Status.OFFERED else table, user_id)


def start(table: Table, user_id: int, seed: str | None = None) -> Table:
    require_seated(table, user_id)
    seating, seated = table.seating, len(table.players)
    if seated < seating.fewest:
        raise Refusal(f"This game takes {seating}. Wait for someone to join, or press **Add computer**.")
    if seated > seating.most:
        raise Refusal(f"This game takes {seating}, and {seated} are seated. Someone has to leave first.")
    seed = seed or new_seed()
    players = SeededDice(seed).shuffled(table.players, "seating") if seating.drawn else table.players
    options = table.game.outfit(table.options, [player.brings for player in players])
    if table.game.seating(options).house:
        players = (*players, table.lobby.master or HOUSE)
    elif table.lobby.master:
        raise Refusal("This game has no side for a game master to run. They have to press **Leave** first.")
    match, opening = Match.start(table.game, options, len(players), seed)
    started = replace(
        table,
        options=options,
        lobby=replace(table.lobby, master=None),
        status=Status.OVER if match.outcome else Status.PLAYING,  # A pack can end a game as it is dealt.
        players=tuple(players),
        timing=replace(table.timing, yet_to_play=frozenset(range(len(players)))),
        bookkeeping=replace(table.bookkeeping, rules_version=table.game.rules_version),
        match=match,
        new_moves=(opening,),
    )
    return turns.reseat(started, len(players) - 1, table.lobby.master) if table.lobby.master else started


def _require_lobby(table: Table) -> None:
    if table.status is not Status.LOBBY:
        raise Refusal(
            "This table is closed." if table.status is Status.OVER else "The game has already started."
        )


def require_seated(table: Table, user_id: int) -> None:
    _require_lobby(table)
    if not is_master(table, user_id):
        table.require_seat(user_id)


def is_master(table: Table, user_id: int) -> bool:
    return table.lobby.master is not None and table.lobby.master.user_id == user_id
