"""A table's message before its game starts: the seats, the options and the buttons."""

from textwrap import wrap
from urllib.parse import urlencode

from discord import ButtonStyle, Embed

from bot.screens import clocks
from bot.screens.contract import Briefing, GameScreens
from bot.screens.rankings import stakes
from bot.screens.refs import Ref, Verb, feature_ref
from bot.screens.screen import BRAND, Button, Link, Option, Row, Screen, Select
from bot.screens.text import DESCRIPTION_LIMIT, clip, listed, plain, timestamp, without_markup
from bot.tables import lobby, rematch
from bot.tables.table import Table
from engine.core.match import computers

KEEP_OPEN, MAP = "keep-open", "lobby-map"
_PHONE_LINE, _LINES_BESIDE_A_MAP = 39, 23
"""Characters and lines. With more lines, a map would push the lobby's title off a phone."""


def lobby_screen(table: Table, screens: GameScreens) -> Screen:
    briefing = _briefing(table, screens)
    terms = f"📊 {stakes.in_words(table)}" + f"\n⏰ {_clock(table)}" * _may_need_a_clock(table)
    text = f"{clip(briefing.text, DESCRIPTION_LIMIT - len(terms) - 1)}\n{terms}"
    embed = Embed(title=briefing.title, description=text, colour=BRAND)
    if table.edition:
        embed.set_author(name=f"This server's edition: {table.edition}")
    seats = _seats(table, briefing)
    embed.add_field(name=f"Seats ({table.seating})", value=seats)
    embed.set_footer(text=f"Table {table.id} · Joining lets me send you DMs.")
    missing = rematch.missing(table)
    awaited = listed([f"<@{user_id}>" for user_id in missing])
    call = f"A rematch! Waiting for {awaited} to **Join**." if awaited else ""
    if table.lobby.stays_open:
        closes = timestamp(table.timing.active_at + lobby.LONG_LIFE.seconds)
        call = f"{call} This lobby closes {closes}.".strip()
    rival = [user_id for user_id in missing if len(missing) == 1 and user_id not in table.lobby.invited_by_dm]
    rows, picture = _rows(table, briefing, offers_map=False), briefing.picture
    if picture and _height(rows, call, text, seats) > _LINES_BESIDE_A_MAP:
        rows, picture = _rows(table, briefing, offers_map=True), None
    return Screen(call, embed, rows, picture, pings=rival)


def map_screen(table: Table, screens: GameScreens) -> Screen:
    """For a lobby that has no room for it."""
    briefing = _briefing(table, screens)
    return Screen(embed=Embed(title=briefing.title, colour=BRAND), picture=briefing.picture)


def arrivals(table: Table, screens: GameScreens, host_id: int, url: str) -> Screen:
    """For the host."""
    others = [plain(name) for user_id, name in table.people.items() if user_id != host_id]
    game, is_ready = screens.about.title, table.seating.admits(len(table.players))
    if others:
        news = (
            f"**{listed(others)}** joined your {game} lobby." + " You can press **Start** there." * is_ready
        )
    else:
        news = f"Someone joined your {game} lobby, and has left again."
    return Screen(news, rows=[[Link("Go to the lobby", url)]])


def _briefing(table: Table, screens: GameScreens) -> Briefing:
    seating = table.seating
    return screens.about.briefing(table.outfitted, min(max(len(table.players), seating.fewest), seating.most))


def _height(rows: list[Row], *texts: str) -> int:
    """In lines of a phone. A row of controls takes the room of two."""
    lines = without_markup("\n".join(texts)).splitlines()
    return sum(len(wrap(line, _PHONE_LINE)) for line in lines) + 2 * len(rows)


def _clock(table: Table) -> str:
    """It runs only between people, so the usual cost of missing it is told once there are two."""
    is_at_stake = len(table.people) > 1 or table.timing.stand_ins
    return clocks.summary(table) if is_at_stake else clocks.in_words(table.timing.clock)


def _life_option(table: Table) -> Option:
    if table.lobby.stays_open:
        label, text = f"Close after {lobby.SHORT_LIFE.words}", "If nothing changes in that time"
    else:
        label, text = f"Stay open for {lobby.LONG_LIFE.words}", "I tell the host when someone joins"
    wanted = "" if table.lobby.stays_open else "on"
    return Option(label, feature_ref(KEEP_OPEN, wanted, table_id=table.id), text, "📌")


def _may_need_a_clock(table: Table) -> bool:
    return table.game.seating(table.options).most > 1


def _seats(table: Table, briefing: Briefing) -> str:
    names = [plain(player.name) for player in table.players]
    names += ["*open seat*"] * (table.seating.fewest - len(names))
    master = [f"• {plain(table.lobby.master.name)}: 🎭 **Game master**"] if table.lobby.master else []
    if table.seating.drawn:
        return "\n".join([*(f"• {name}" for name in names), *master, "Sides are drawn at the start."])
    roles = [*briefing.seats, *["*one too many*"] * len(names)]
    return "\n".join([*(f"• {name}: {role}" for name, role in zip(names, roles, strict=False)), *master])


def _rows(table: Table, briefing: Briefing, *, offers_map: bool) -> list[Row]:
    def ref(verb: Verb, argument: str = "") -> Ref:
        return Ref(verb, table.id, argument=argument)

    def once(verb: Verb) -> Ref:
        """For what would be done twice by a double click."""
        return Ref(verb, table.id, prompt=str(table.version))

    ready = table.seating.admits(len(table.players))
    # A game's own buttons take the place of How to play, so that no row wraps on a phone.
    own = [Button(label, ref(Verb.FEATURE, argument)) for label, argument in briefing.buttons]
    pages = [
        *[Option("See the map", feature_ref(MAP, table_id=table.id), emoji="🗺️")] * offers_map,
        *[Option("How to play", ref(Verb.HELP), emoji="📖")] * bool(own),
    ]
    rows: list[Row] = [*_option_menus(table, briefing, pages)]
    if level := next((player.computer for player in table.players if player.computer), None):
        levels = [
            Option(f"Computer: {name}", ref(Verb.SET_COMPUTERS, name), selected=name == level)
            for name in computers(table.game)
        ]
        rows.append(Select("Computer", [*levels, Option("Remove the computer", ref(Verb.SET_COMPUTERS))]))
    rows.append(
        [
            Button("Join", ref(Verb.JOIN), ButtonStyle.primary),
            Button("Leave", ref(Verb.LEAVE)),
            Button("Start", ref(Verb.START), ButtonStyle.success if ready else ButtonStyle.secondary),
            *(own[:1] or [Button("How to play", ref(Verb.HELP))]),
        ]
    )
    extras = [Button("Add computer", once(Verb.ADD_COMPUTER))] * (len(table.players) < table.seating.most)
    if table.game.seating(table.options).house:
        extras += [Button("Be the game master", ref(Verb.PRESIDE))] * (table.lobby.master is None)
    elif not table.seating.drawn and len(table.players) > 1:
        extras.append(Button("Swap sides", once(Verb.ROTATE_SEATS)))
    return [*rows, *filter(None, [[*extras, *own[1:]]])]


def _option_menus(table: Table, briefing: Briefing, pages: list[Option]) -> list[Select]:
    """The first option has a menu to itself. A message has few rows, so the others share one."""
    chosen = table.options.model_dump(mode="json", include=set(briefing.settings))
    first, rest = [], [*pages]
    if table.guild_id is not None and table.lobby.offers_thread:
        rest.append(Option("Move to a thread", Ref(Verb.THREAD, table.id), "It frees this channel", "🧵"))
    for number, (option, settings) in enumerate(briefing.settings.items()):
        for value, label, text in settings:
            ref = Ref(Verb.SET_OPTIONS, table.id, argument=urlencode({option: value}))
            is_chosen = value == str(chosen[option])
            if number == 0:
                first.append(Option(label, ref, text, selected=is_chosen))
            elif not is_chosen:
                rest.append(Option(label, ref, text))
    if _may_need_a_clock(table):
        rest += clocks.options(table)
        rest += [_life_option(table)] if table.guild_id else []
    menus = [Select(next(iter(briefing.settings), "").title(), first), Select("Options and more…", rest)]
    return [menu for menu in menus if menu.options]
