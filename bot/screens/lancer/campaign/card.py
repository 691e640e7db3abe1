"""A campaign's card: the one public message that says where the party stands and what to press."""

from discord import ButtonStyle, Embed

from bot.screens.lancer.campaign import common
from bot.screens.lancer.campaign.common import COLOUR, Shown
from bot.screens.lancer.campaign.picture import lead_in_words, picture_of
from bot.screens.screen import Button, Option, Row, Screen, Select
from bot.screens.text import DESCRIPTION_LIMIT, clip, counted, joined, listed, percent, plain, plain_lines
from engine.lancer.campaign import downtime, party, progress, skills
from engine.lancer.campaign.state import Campaign, Stage
from engine.lancer.campaign.story import Choice, story, told

_MOST_NEWS = 5


def card(shown: Shown) -> Screen:
    campaign = shown.campaign
    title, text = _page(campaign)
    parts = [_news(campaign), text, _damage(campaign)]
    embed = Embed(
        title=title, description=clip("\n\n".join(filter(None, parts)), DESCRIPTION_LIMIT), colour=COLOUR
    )
    embed.set_footer(text=_footer(campaign))
    return Screen(embed=embed, rows=[*_decisions(shown), _always(shown)], picture=picture_of(campaign))


def _news(campaign: Campaign) -> str:
    """Of what single pilots have done, only the latest fits. The journal has the rest."""
    personal = [entry for entry in campaign.news if entry.about][-1:]
    shown = [entry for entry in campaign.news if not entry.about or entry in personal]
    return "\n".join(common.told(shown[-_MOST_NEWS:]))


def _page(campaign: Campaign) -> tuple[str, str]:
    if campaign.stage is Stage.DOWNTIME:
        return _downtime(campaign)
    if campaign.is_story:
        page = story().page(campaign.at)
        title, text = f"{page.icon} {page.title}", told(page.text, campaign.flags)
    elif campaign.stage is Stage.MISSION:
        title, text = f"📋 {plain(campaign.plan[0].title)}", plain_lines(campaign.plan[0].briefing)
    else:
        title, text = f"🏁 {plain(campaign.name)}", ""
    if campaign.stage is Stage.ENDED:
        won = sum(each.won for each in campaign.flown)
        return (
            title,
            f"{text}\n\n**The end.** You won {won} of {counted(len(campaign.flown), 'mission')}.".strip(),
        )
    if campaign.stage is Stage.MISSION:
        text = f"{text * (not campaign.fight)}\n\n{_next_fight(campaign)}".strip()
    return title, text


def _next_fight(campaign: Campaign) -> str:
    number = common.fight_number(campaign)
    if campaign.sortie:
        briefing = plain_lines(campaign.sortie.briefing)
        return f"⚔️ **{number or 'The fight'}** is at table {campaign.sortie.table}. {briefing}".strip()
    if campaign.fight:
        return f"**{number}** begins with a Rest, in which you can spend repairs."
    return f"**{number}.** Damage and spent gear carry over." if number else ""


def _downtime(campaign: Campaign) -> tuple[str, str]:
    if not campaign.flown:
        return f"🛰️ {plain(campaign.name)}", (
            "The party is gathering. Press **Join**, choose a mech under **My pilot**, and take a downtime "
            "action. The game master then briefs the first mission."
        )
    last = campaign.flown[-1]
    title = f"{'🏆' if last.won else '💥'} {plain(last.title)}: {'won' if last.won else 'lost'}"
    text = f"Every mech is repaired, and the party is at **level {campaign.level}**."
    return title, text + " Each pilot may take one downtime action before you go on." * _is_idle(campaign)


def _is_idle(campaign: Campaign) -> bool:
    return any(not pilot.has_had_downtime for pilot in campaign.pilots)


def _damage(campaign: Campaign) -> str:
    worn = [pilot for pilot in campaign.pilots if pilot.wear and not campaign.sortie]
    return "\n".join(f"**{plain(pilot.name)}**: {common.condition(pilot)}" for pilot in worn)


def _footer(campaign: Campaign) -> str:
    lead = lead_in_words(campaign) if campaign.is_story and campaign.stage is not Stage.ENDED else None
    names = listed([pilot.name + " (sits out)" * pilot.sits_out for pilot in campaign.pilots])
    return joined(lead or campaign.name, f"Level {campaign.level}", names or "Nobody has joined yet")


def _decisions(shown: Shown) -> list[Row]:
    campaign = shown.campaign
    if campaign.stage is Stage.SCENE:
        return [
            [
                Button(_label(campaign, choice), shown.once("choose", number), emoji=choice.icon)
                for number, choice in progress.choices(campaign).items()
            ]
        ]
    if campaign.stage is Stage.ENDED:
        return [[Button("Export", shown.ref("export"))]]
    if campaign.sortie:
        return [[Button("Show the fight", shown.once("fight"), ButtonStyle.primary)]]
    is_due = any(party.can_level(campaign, pilot) for pilot in campaign.flying)
    buttons = [Button("Level up as suggested", shown.ref("level"), ButtonStyle.primary)] * is_due
    has_downtime = campaign.stage is Stage.DOWNTIME and not all(p.has_had_downtime for p in campaign.flying)
    style = ButtonStyle.secondary if is_due or has_downtime else ButtonStyle.primary
    if campaign.stage is Stage.MISSION:
        return [[*buttons, Button("Start the fight", shown.once("fight"), style)]]
    buttons.append(Button("Go on" if campaign.is_story else "Next mission", shown.once("on"), style))
    buttons += [Button("Plan missions", shown.ref("plan"))] * (not campaign.is_story)
    return [*[_downtime_menu(shown)] * _is_idle(campaign), buttons]


def _label(campaign: Campaign, choice: Choice) -> str:
    """With the chance of its check, or what it is sure to cost."""
    if choice.triggers:
        pilot = skills.best_at(campaign, choice.triggers)
        bonus = skills.bonus_of(pilot, choice.triggers) if pilot else 0
        return f"{choice.label} (🎲 {percent(skills.chance(bonus, difficult=choice.difficult))})"
    days = choice.then.lead
    return choice.label + f" ({'gains' if days > 0 else 'costs'} {counted(abs(days), 'day')})" * bool(days)


def _downtime_menu(shown: Shown) -> Select:
    options = [
        Option(action.name, shown.ref("downtime", key), action.text, action.icon)
        for key, action in downtime.actions().items()
    ]
    return Select("Spend your downtime…", options)


def _always(shown: Shown) -> list[Button]:
    may_join = shown.campaign.is_open and shown.campaign.stage is not Stage.ENDED
    return [
        *[Button("Join", shown.ref("join"))] * may_join,
        Button("My pilot", shown.ref("pilot")),
        Button("More", shown.ref("more")),
    ]
