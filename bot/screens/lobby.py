"""A table's message before its game starts: the seats, the options and the buttons."""

from urllib.parse import urlencode

from discord import ButtonStyle, Embed

from bot.screens import clocks
from bot.screens.contract import Briefing, GameScreens
from bot.screens.rankings import stakes
from bot.screens.refs import Ref, Verb, feature_ref
from bot.screens.screen import BRAND, Button, Link, Option, Row, Screen, Select
from bot.screens.text import DESCRIPTION_LIMIT, clip, listed, plain, timestamp
from bot.tables import lobby, rematch
from bot.tables.table import Table
from engine.core.match import computers

KEEP_OPEN = "keep-open"


def lobby_screen(table: Table, screens: GameScreens) -> Screen:
    seating, seated = table.seating, len(table.players)
    briefing = screens.about.briefing(table.outfitted, min(max(seated, seating.fewest), seating.most))
    terms = f"📊 {stakes.in_words(table)}" + f"\n⏰ {clocks.summary(table)}" * _may_need_a_clock(table)
    text = f"{clip(briefing.text, DESCRIPTION_LIMIT - len(terms) - 1)}\n{terms}"
    embed = Embed(title=briefing.title, description=text, colour=BRAND)
    if table.edition:
        embed.set_author(name=f"This server's edition: {table.edition}")
    embed.add_field(name=f"Seats ({seating})", value=_seats(table, briefing))
    if table.lobby.master:
        embed.add_field(
            name="Game master", value=f"{plain(table.lobby.master.name)}, so this game is unranked"
        )
    embed.set_footer(text=f"Table {table.id} · Joining lets me send you DMs.")
    missing = rematch.missing(table)
    awaited = listed([f"<@{user_id}>" for user_id in missing])
    call = f"A rematch! Waiting for {awaited} to **Join**." if awaited else ""
    if table.lobby.stays_open:
        closes = timestamp(table.timing.active_at + lobby.LONG_LIFE.seconds)
        call = f"{call} This lobby closes {closes}. I tell its host when someone joins.".strip()
    rival = [user_id for user_id in missing if len(missing) == 1 and user_id not in table.lobby.invited_by_dm]
    return Screen(call, embed, _rows(table, briefing), briefing.picture, pings=rival)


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
    if table.seating.drawn:
        return "\n".join([*(f"• {name}" for name in names), "Sides are drawn at the start."])
    roles = [*briefing.seats, *["*one too many*"] * len(names)]
    return "\n".join(f"• {name}: {role}" for name, role in zip(names, roles, strict=False))


def _rows(table: Table, briefing: Briefing) -> list[Row]:
    def ref(verb: Verb, argument: str = "") -> Ref:
        return Ref(verb, table.id, argument=argument)

    def once(verb: Verb) -> Ref:
        """For what would be done twice by a double click."""
        return Ref(verb, table.id, prompt=str(table.version))

    ready = table.seating.admits(len(table.players))
    rows: list[Row] = [*_option_menus(table, briefing)]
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
            Button("How to play", ref(Verb.HELP)),
        ]
    )
    # In this order, the buttons wrap to the fewest lines on a phone.
    is_full = len(table.players) >= table.seating.most
    extras = [Button("Add computer", once(Verb.ADD_COMPUTER), disabled=is_full)]
    if table.game.seating(table.options).house:
        extras.append(
            Button("Be the game master", ref(Verb.PRESIDE), disabled=table.lobby.master is not None)
        )
    elif not table.seating.drawn and len(table.players) > 1:
        extras.append(Button("Swap sides", once(Verb.ROTATE_SEATS)))
    extras += [Button(label, ref(Verb.FEATURE, argument)) for label, argument in briefing.buttons]
    if table.guild_id is not None and table.lobby.offers_thread:
        extras.append(Button("Move to a thread", ref(Verb.THREAD)))
    return [*rows, extras]


def _option_menus(table: Table, briefing: Briefing) -> list[Select]:
    """The first option has a menu to itself. A message has few rows, so the others share one."""
    chosen = table.options.model_dump(mode="json", include=set(briefing.settings))
    first, rest = [], []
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
    menus = [Select(next(iter(briefing.settings), "").title(), first), Select("Change an option…", rest)]
    return [menu for menu in menus if menu.options]
