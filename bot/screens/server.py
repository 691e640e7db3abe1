"""`/settings`: what a server has chosen, and the controls that change it."""

from collections.abc import Mapping
from datetime import datetime
from zoneinfo import ZoneInfo

from discord import Embed

from bot.screens import zones
from bot.screens.clocks import CLOCKS
from bot.screens.contract import GameScreens
from bot.screens.refs import feature_ref
from bot.screens.screen import BRAND, Button, Option, Row, Screen, Select
from bot.screens.text import joined, listed, plain, quoted
from bot.store.guilds import Guild
from bot.tables.timing import DEFAULT_CLOCK

FEATURE = "settings"


def settings_screen(guild: Guild, games: Mapping[str, GameScreens], trouble_with_role: str) -> Screen:
    channels = ", ".join(f"<#{channel}>" for channel in guild.channels or ())
    fields = {
        "Where games may start": (
            channels or "Any channel",
            "`allow_channel` and `disallow_channel` change the list. Threads follow their channel.",
        ),
        "Time zone": (
            plain(zones.title(guild.zone)),
            "Seasons and dailies turn at midnight there. Set it with `time_zone`.",
        ),
        "League channel": _league_channel(guild),
        "Champion's role": (
            f"<@&{guild.champion_role_id}>" if guild.champion_role_id else "None",
            f"⚠️ {trouble_with_role}"
            if trouble_with_role
            else "Last season's champion has it. Set it with `champion_role`.",
        ),
    }
    embed = Embed(title="Settings", colour=BRAND)
    for name, (value, how) in fields.items():
        embed.add_field(name=name, value=f"**{value}**\n{how}", inline=False)
    embed.set_footer(text="The menus set what a new table starts with. Its players can still change that.")
    clocks = [
        Option(
            f"Clock: {clock}",
            feature_ref(FEATURE, "clock", clock),
            text.capitalize(),
            selected=clock == (guild.clock or DEFAULT_CLOCK),
        )
        for clock, text in CLOCKS.items()
    ]
    rows: list[Row] = [Select("Clock", clocks), *_option_menus(guild, games)]
    buttons = [Button("Allow every channel", feature_ref(FEATURE, "channels"), disabled=not guild.channels)]
    if guild.league_channel_id:
        label, which = ("Post winners only", "winners") if guild.posts_all else ("Post everything", "all")
        buttons.append(Button(label, feature_ref(FEATURE, "posts", which)))
        buttons.append(Button("Stop posting", feature_ref(FEATURE, "winners")))
    if guild.champion_role_id:
        buttons.append(Button("Stop giving the role", feature_ref(FEATURE, "role")))
    return Screen(embed=embed, rows=[*rows, buttons])


def _league_channel(guild: Guild) -> tuple[str, str]:
    everything = "a live leaderboard, each day's challenge, news and each season's winners"
    if not guild.league_channel_id:
        return "None", f"`league_channel` chooses one for {everything}."
    has = everything if guild.posts_all else "only each season's winners"
    return f"<#{guild.league_channel_id}>", f"It has {has}. Move it with `league_channel`."


def zone_question(typed: str, now: float, *, rest_saved: bool) -> Screen:
    """For text that is not certainly one zone. Each button shows the time there, to tell them apart."""
    if found := zones.meanings(typed, now):
        text = f"Which time zone do you mean by {quoted(typed)}? Each shows its time now."
    else:
        found = zones.nearest(typed)
        names = listed([plain(zones.title(zone)) for zone in found], "or")
        hint = f" Did you mean {names}?" if found else ""
        text = (
            f"🚫 I cannot tell which time zone {quoted(typed)} is.{hint} "
            "Give a large city, a country, or an offset such as UTC+2."
        )
    buttons = [
        Button(
            joined(zones.place(zone), f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}"),
            feature_ref(FEATURE, "zone", zone),
        )
        for zone in found
    ]
    return Screen(text + " Your other changes are saved." * rest_saved, rows=[buttons] if buttons else [])


def _option_menus(guild: Guild, games: Mapping[str, GameScreens]) -> list[Select]:
    menus = []
    for game, screens in games.items():
        for name, settings in screens.about.server_options.items():
            chosen = (guild.options or {}).get(game, {}).get(name, settings[0].value)
            options = [
                Option(
                    joined(screens.about.title, label),
                    feature_ref(FEATURE, "option", game, name, value),
                    text,
                    selected=value == chosen,
                )
                for value, label, text in settings
            ]
            menus.append(Select(joined(screens.about.title, name), options))
    return menus
