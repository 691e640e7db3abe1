"""The controls of a campaign. Each handler checks who pressed, makes one change, and shows the result."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.commands.documents import Documents
from bot.commands.lancer.campaign.exporting import export_screen
from bot.commands.lancer.campaign.fights import CampaignFights
from bot.commands.lancer.campaign.hangars import Hangars
from bot.commands.lancer.campaign.pages import CampaignPages, name_of, show_privately
from bot.commands.lancer.campaign.saved import Saved, SavedCampaigns, fresh_dice
from bot.delivery.reply import Reply
from bot.interactions.handlers import Click
from bot.interactions.intents import Intent
from bot.interactions.limits import Limit, UserLimits
from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.lancer.builder import steps
from bot.screens.lancer.campaign import manage
from bot.screens.lancer.campaign import pilot as pilot_screens
from bot.screens.lancer.campaign.common import STORY
from bot.screens.lancer.campaign.journal import journal_screen
from bot.screens.lancer.hangar import key_of
from bot.screens.screen import Form, Screen
from bot.screens.text import plain
from bot.tables.table import Refusal
from engine.lancer.campaign import downtime, party, planning, progress, skills
from engine.lancer.campaign.state import LONGEST_TEXT, LONGEST_TITLE, Campaign, PlannedFight
from engine.lancer.options import Difficulty

_BUILDER = (
    "This is your campaign mech, copied to your hangar. The campaign takes up each change that you make."
)


class Press(NamedTuple):
    click: Click
    saved: Saved
    verb: str
    parts: list[str]

    @property
    def reply(self) -> Reply:
        return self.click.reply

    @property
    def user_id(self) -> int:
        return self.click.user_id

    def number(self, place: int = 0) -> int:
        return int(self.parts[place])


class CampaignClicks:
    def __init__(
        self,
        campaigns: SavedCampaigns,
        pages: CampaignPages,
        hangars: Hangars,
        fights: CampaignFights,
        encounters: Documents,
        limits: UserLimits,
    ) -> None:
        self._campaigns = campaigns
        self._pages = pages
        self._hangars = hangars
        self._fights = fights
        self._encounters = encounters
        self._limits = limits
        handlers: dict[tuple[str, ...], Callable[[Press], Awaitable[Intent | None]]] = {
            ("show", "pilot", "mech", "more", "journal", "export", "ask"): self._look,
            ("choose", "on", "lost", "won", "end"): self._move_on,
            ("fight",): self._fight,
            ("join", "leave", "downtime"): self._take_part,
            ("level",): self._level_up,
            ("fly", "builder"): self._change_mech,
            ("triggers", "raise", "retrain"): self._train,
            ("sit",): self._sit_out,
            ("wingmate", "dismiss", "open", "leads", "difficulty"): self._manage,
            ("plan", "mission", "add", "remove", "sooner"): self._plan,
            ("word", "worded"): self._reword,
            ("delete",): self._delete,
        }
        self._handlers = {verb: handler for verbs, handler in handlers.items() for verb in verbs}

    async def on_click(self, click: Click) -> Intent | None:
        campaign_id, verb, *parts = [*click.ref.argument.split("/"), ""]
        if campaign_id == STORY:
            await self._pages.story(click.reply)
            return None
        if verb not in self._handlers:
            raise Refusal(UNKNOWN_CONTROL)
        return await self._handlers[verb](
            Press(click, await self._pages.open(click.reply, campaign_id), verb, parts)
        )

    async def _change(self, press: Press, change: Callable[[Campaign], Campaign]) -> Saved:
        return await self._campaigns.change(press.saved.document.id, lambda saved: change(saved.campaign))

    async def _look(self, press: Press) -> None:
        reply, saved = press.reply, press.saved
        match press.verb:
            case "show":
                await self._pages.post_card(reply, saved)
            case "pilot":
                await self._pages.show_pilot(reply, saved)
            case "mech":
                await show_privately(
                    reply, pilot_screens.mech_screen(saved.shown, saved.campaign.pilot(press.user_id))
                )
            case "more":
                await self._pages.show_more(reply, saved)
            case "journal":
                await show_privately(
                    reply, journal_screen(saved.shown, press.number() if press.parts[0] else None)
                )
            case "export":
                self._limits.count(Limit.DOWNLOADS, press.user_id)
                await reply.privately(await export_screen(saved, self._fights, press.user_id))
            case "ask":
                await show_privately(reply, manage.question(saved.shown, press.parts[0]))

    async def _move_on(self, press: Press) -> None:
        """A press on a card that the campaign has left behind only brings that card up to date."""
        is_a_ruling = press.verb not in ("choose", "on")
        (press.saved.require_editor if is_a_ruling else press.saved.require_leader)(press.user_id)

        def moved(campaign: Campaign) -> Campaign:
            if press.click.ref.prompt != str(campaign.step):
                return campaign
            if press.verb == "choose":
                return progress.choose(campaign, press.number(), fresh_dice())
            if press.verb == "on":
                return progress.go_on(campaign)
            if press.verb == "end":
                return progress.conclude(campaign)
            return progress.call_off_mission(campaign, won=press.verb == "won" and not campaign.is_story)

        saved = await self._change(press, moved)
        if is_a_ruling:
            await press.reply.update(Screen("The campaign's card is below."))
        await self._pages.show_card(press.reply, saved)

    async def _fight(self, press: Press) -> Intent | None:
        if press.click.ref.prompt != str(press.saved.campaign.step):
            await self._pages.show_card(press.reply, press.saved)
            return None
        intent = await self._fights.open(press.reply, press.saved, by_the_bot=press.parts[0] == "bot")
        if not press.saved.campaign.sortie:  # The card now has the fight's briefing, above its board.
            await self._pages.show_card(press.reply, await self._campaigns.get(press.saved.document.id))
        return intent

    async def _take_part(self, press: Press) -> None:
        user_id = press.user_id
        if press.verb == "join":
            if not (press.saved.campaign.is_open or press.saved.document.may_edit(user_id)):
                raise Refusal(
                    f"This party is closed. <@{press.saved.document.owner}> can open it, under **More**."
                )
            saved = await self._hangars.join(press.saved.document.id, user_id, name_of(press.reply))
        elif press.verb == "leave":
            saved = await self._change(press, lambda campaign: party.leave(campaign, user_id))
            await press.reply.update(Screen("You have left the party. **Join** brings your pilot back."))
        else:
            saved = await self._change(
                press, lambda now: downtime.take(now, user_id, press.parts[0], fresh_dice())
            )
        await self._pages.show_card(press.reply, saved)

    async def _level_up(self, press: Press) -> None:
        before = press.saved.campaign.pilot(press.user_id).build
        saved = await self._change(press, lambda campaign: party.level_up(campaign, press.user_id))
        if press.reply.is_private_message:
            await self._pages.show_pilot(press.reply, saved)
        else:
            await self._pages.show_card(press.reply, saved)
        after = saved.campaign.pilot(press.user_id).build
        await press.reply.privately(pilot_screens.level_up_screen(before, after))

    async def _change_mech(self, press: Press) -> None:
        saved, pilot = press.saved, press.saved.campaign.pilot(press.user_id)
        if press.verb == "builder":
            build = await self._hangars.copy_for_the_builder(saved, pilot)
            await press.reply.privately(await asyncio.to_thread(steps.overview_screen, 0, build, _BUILDER))
            return
        mechs = await self._hangars.mechs(pilot.id, saved.campaign.level)
        chosen = next((each for each in mechs if key_of(each.name) == press.parts[0]), None)
        if chosen is None:
            raise Refusal("That mech is no longer in your hangar, or is above the party's level.")
        await self._pages.show_pilot(
            press.reply, await self._hangars.fly(saved.document.id, pilot.id, chosen)
        )

    async def _train(self, press: Press) -> None:
        def trained(campaign: Campaign) -> Campaign:
            pilot, key = campaign.pilot(press.user_id), press.parts[0]
            if press.verb == "retrain":
                return party.retrain(campaign, pilot.id)
            if press.verb == "raise" and pilot.triggers.get(key, 0) == press.number(1):
                return campaign.with_pilot(skills.raised(campaign, pilot, key))
            return campaign

        saved = await self._change(press, trained)
        await show_privately(
            press.reply, pilot_screens.triggers_screen(saved.shown, saved.campaign.pilot(press.user_id))
        )

    async def _sit_out(self, press: Press) -> None:
        pilot_id, sits_out = press.number(), bool(press.number(1))
        if pilot_id != press.user_id:
            press.saved.require_editor(press.user_id)
        saved = await self._change(
            press, lambda now: now.with_pilot(now.pilot(pilot_id).changed(sits_out=sits_out))
        )
        name = plain(saved.campaign.pilot(pilot_id).name)
        said = f"{name} {'sits out' if sits_out else 'flies'} from the next fight on."
        await (self._pages.show_pilot if pilot_id == press.user_id else self._pages.show_more)(
            press.reply, saved, said
        )

    async def _manage(self, press: Press) -> None:
        press.saved.require_editor(press.user_id)

        def managed(campaign: Campaign) -> Campaign:
            campaign.require_running()
            match press.verb:
                case "wingmate":
                    return (
                        party.add_wingmate(campaign) if len(campaign.pilots) == press.number() else campaign
                    )
                case "dismiss":
                    return (
                        party.leave(campaign, press.number()) if campaign.find(press.number()) else campaign
                    )
                case "open":
                    return campaign.changed(is_open=bool(press.number()))
                case "leads":
                    return campaign.changed(party_leads=bool(press.number()))
            return campaign.changed(difficulty=Difficulty(press.parts[0]))

        await self._pages.show_more(press.reply, await self._change(press, managed))

    async def _plan(self, press: Press) -> None:
        press.saved.require_editor(press.user_id)
        number = press.number() or None if press.parts[0] else None
        added = await self._encounters.open(press.reply, press.parts[1]) if press.verb == "add" else None

        def edited(campaign: Campaign) -> Campaign:
            if added:
                return planning.add_fight(
                    campaign, number, PlannedFight(encounter=added.id, title=added.name)
                )
            if press.verb == "remove":
                return planning.remove_fight(campaign, press.number(), press.number(1))
            return planning.bring_forward(campaign, press.number())

        saved = press.saved
        if press.verb not in ("plan", "mission"):
            if press.click.ref.prompt != planning.digest(saved.campaign):
                await self._pages.show_plan(press.reply, saved)
                return
            saved = await self._change(
                press, lambda now: edited(now) if planning.digest(now) == press.click.ref.prompt else now
            )
        stays = press.verb != "sooner" and (
            press.verb == "mission" or len(saved.campaign.plan) == len(press.saved.campaign.plan)
        )
        await self._pages.show_plan(press.reply, saved, number if stays else None)

    async def _reword(self, press: Press) -> None:
        press.saved.require_editor(press.user_id)
        number, field, is_title = press.number(), press.parts[1], press.parts[1] == "title"
        longest = LONGEST_TITLE if is_title else LONGEST_TEXT
        if press.verb == "word":
            old = getattr(planning.mission_numbered(press.saved.campaign, number), field)
            form = Form(f"Mission {number}", f"Its {field}", "", old, longest, required=is_title)
            await press.reply.ask(form, press.saved.shown.ref("worded", number, field))
            return
        text = " ".join(press.click.typed.split()) if is_title else press.click.typed.strip()
        if not is_title <= len(text) <= longest:
            raise Refusal(f"A mission's {field} is from {int(is_title)} to {longest} characters.")
        saved = await self._change(
            press, lambda campaign: planning.reworded(campaign, number, **{field: text})
        )
        await self._pages.show_plan(press.reply, saved, number)

    async def _delete(self, press: Press) -> None:
        self._pages.documents.require_owner(press.reply, press.saved.document, "delete")
        await self._campaigns.store.delete(press.saved.document)
        await press.reply.update(Screen(f"**{plain(press.saved.campaign.name)}** is deleted."))
