"""`/help`: a first page that starts a game with one press, and a menu of short pages."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from discord import ButtonStyle, Embed

from bot.screens.contract import About
from bot.screens.refs import feature_ref
from bot.screens.rulebook import rules_ref
from bot.screens.screen import BRAND, MOST_IN_A_ROW, MOST_ROWS, Button, Option, Row, Screen, Select
from bot.screens.text import listed

HELP, START = "help", "start"
"""The names of its features: turning to a page, and opening a game's starter."""
Games = Mapping[str, About[Any]]


class _Page(NamedTuple):
    title: str
    emoji: str
    text: str


_FIRST, _TABLE, _PACKS, _CREDITS = "games", "table", "packs", "credits"
_PAGES = {
    _FIRST: _Page(
        "Start a game", "🎲", "I referee tabletop games, so you need no rulebook. Press one to play."
    ),
    _TABLE: _Page(
        "At a table",
        "🪑",
        """\
Buttons do everything. Each game also has its own commands: type `/` to see them.

`/board` posts the board again
`/sheet` shows what only you may see
`/undo` takes back a move, but never a roll or a draw
`/resign` gives up the game
`/draw` and `/abort` end it by agreement
`/pause`, `/resume` and `/clock` stop or change the clock
`/notifications` calls you by DM or here
`/rules` searches the rules
`/roll` rolls dice, such as `3d6+2`
`/scenario new` designs a duel of your own

A lobby's clock gives each decision 90 seconds, a day, or no limit.""",
    ),
    "night": _Page(
        "Challenges and tournaments",
        "⚔️",
        """\
- `/tables` lists your games, open seats and games to watch
- `/challenge` asks a member, or anyone, for a duel
- `/tournament list` shows this server's tournaments
- `/tournament join`, or **Join** on its message, signs you up
- `/tournament play` finds your duel or your next deal
- `/tournament create` opens a knockout, a round robin or a score contest
- `/tournament correct` and `/tournament cancel` are for its organiser

A lobby's options can keep it open for a week, and I then tell its host when someone joins.

`/tables` has a button that turns challenges off.""",
    ),
    "rankings": _Page(
        "Rankings and your data",
        "🏆",
        """\
`/daily` is today's challenge, the same for the whole server
`/leaderboard` shows this server's rankings
`/hall-of-fame` shows its champions and records
`/profile` shows your titles, achievements and places
`/privacy` exports or deletes your data

Every board says whether it is ranked. Lessons and games in a DM never are.""",
    ),
    "dice": _Page(
        "Rolling dice",
        "🎲",
        """\
`/roll` takes what you would type in most dice bots, and says how it read it.

`3d6+2` or `2*(1d6+1)` is a sum
`1d20+5 adv` or `d20 dis` rolls twice
`4d6kh3` keeps the highest three
`4d6dl1` drops the lowest
`3d6!` adds a die for each 6
`2d6ro1` rerolls each 1 once
`8d6min2` counts each 1 as a 2
`5d10>=7` counts successes
`4dF` rolls Fate dice
`6x 4d6kh3` rolls six times
`1d20+5, 1d8+3` makes two rolls
`1d20+5 stealth` has a label""",
    ),
    "mechs": _Page(
        "LANCER: your mech",
        "🦾",
        """\
`/lancer hangar` picks a ready-made mech, or builds your own
`/lancer import` brings your mechs from COMP/CON

**My mech** in a lobby opens the hangar too.""",
    ),
    "campaigns": _Page(
        "LANCER: story and campaigns",
        "🌘",
        """\
`/campaign story` plays the built-in story, alone or with up to four friends. It needs no game master.

`/campaign new` starts a campaign of your own
`/campaign plan` strings your encounters into its missions
`/campaign list` finds a campaign again
`/campaign pilot` shows your pilot and levels them up
`/campaign check` rolls a skill check
`/campaign journal` tells the story so far""",
    ),
    "group": _Page(
        "LANCER: playing as a group",
        "👥",
        """\
`/lancer import` brings your pilot from COMP/CON, and `/lancer hangar` builds or chooses a mech
`/join` brings a latecomer into the fight
`/pause` stops it until next time
`/lend` has a friend or the bot fly your mech, and takes it back
`/catch-up` tells what you have missed
`/lancer reactions` sets rules for Brace and Overwatch, so that nobody waits for you
`/lancer gm claim` makes you the game master, and `/sheet` is then your panel""",
    ),
    "preparing": _Page(
        "LANCER: preparing a fight",
        "🗺️",
        """\
`/encounter new` gives a fight that is ready to run, with a map, enemies, waves and a victory to change
`/encounter list` opens those that you have
`/encounter estimate` has computers try one against your party
`/encounter play` opens its lobby, with you or the bot as game master
`/encounter share` lets another member edit one
`/encounter export` and `/encounter import` use a file""",
    ),
    "npcs": _Page(
        "LANCER: making NPCs",
        "🤖",
        """\
`/npc new` builds one from a class, a tier, templates and features
`/npc import` brings NPCs from COMP/CON
`/npc list` and `/npc edit` open those that you have
`/npc share` lets another member see and change one

`/rules` has each of our own classes and bosses, by name.""",
    ),
    "words": _Page(
        "Playing without pictures",
        "🔤",
        """\
`/text-boards` makes your boards text, with all their controls, in every game

`/look` describes a hex, a unit or a card, and on a map the route and the line of fire

`/board` can also show a board as text just once""",
    ),
    "moderating": _Page(
        "For moderators",
        "🔧",
        """\
`/settings` chooses game channels, a league channel, the time zone and defaults
`/end` closes a table
`/void` strikes a result
`/reset-season` starts the month again""",
    ),
    _PACKS: _Page(
        "Your own content",
        "📦",
        """\
`/pack export` gives cards or a scenario to change
`/pack add` makes your own playable here, or a LANCER `.lcp`, or a file of abilities for its items
`/pack edition` makes one this server's default, with boards of its own
`/pack supplement` turns a LANCER supplement off or on""",
    ),
    _CREDITS: _Page(
        "Credits and licences",
        "📜",
        """\
Gamewarden is unofficial. The games belong to their publishers.

The emoji in pictures are from Twemoji, by Twitter and other contributors, under \
[CC BY 4.0](https://creativecommons.org/licenses/by/4.0/). Their colours are adapted to each board.""",
    ),
}


def help_screen(games: Games, page: str = _FIRST, *, manages: bool = False) -> Screen:
    """A page that no longer exists gives the first."""
    page = page if page in _PAGES else _FIRST
    title, _, text = _PAGES[page]
    menu = _menu(games, page, manages)
    if page == _CREDITS:
        text = "\n\n".join([text, *(about.notice for about in games.values() if about.notice)])
    if page == _TABLE:
        text = f"{listed([f'`/play {name}`' for name in games], 'or')} starts a game. {text}"
    if page != _FIRST:
        back = Button("Back to the games", feature_ref(HELP, _FIRST))
        return Screen(embed=Embed(title=title, description=text, colour=BRAND), rows=[[back], menu])
    pitches = (f"- **{about.short_title or about.title}:** {about.pitch}" for about in games.values())
    unseen = "No pictures? Use `/text-boards` and `/look`."
    embed = Embed(title="Gamewarden", description="\n".join([text, *pitches, "", unseen]), colour=BRAND)
    embed.set_footer(text="Unofficial. The licences are in the menu.")
    return Screen(embed=embed, rows=[*_starters(games), menu])


def _starters(games: Games) -> list[Row]:
    """A row for each game while there are rows enough. The very first starter is the blue one."""
    rows = [
        [
            Button(starter.label, feature_ref(START, name, number))
            for number, starter in enumerate(about.starters)
        ]
        + [Button(label, ref) for label, ref in about.other_starters]
        for name, about in games.items()
        if about.starters
    ]
    if rows:
        rows[0][0] = rows[0][0]._replace(style=ButtonStyle.primary)
    if len(rows) >= MOST_ROWS:
        buttons = [button for row in rows for button in row]
        rows = [buttons[start : start + MOST_IN_A_ROW] for start in range(0, len(buttons), MOST_IN_A_ROW)]
    return [*rows[: MOST_ROWS - 1]]


def _menu(games: Games, shown: str, manages: bool) -> Select:
    pages = [
        Option(page.title, feature_ref(HELP, key), emoji=page.emoji)
        for key, page in _PAGES.items()
        if key not in (shown, _FIRST) and (manages or key != _PACKS)
    ]
    rules = [
        Option(f"Rules of {about.short_title or about.title}", rules_ref(name), emoji="📖")
        for name, about in games.items()
    ]
    return Select("Commands, rules and more…", [*rules, *pages])
