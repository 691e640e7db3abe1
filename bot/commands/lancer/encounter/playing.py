"""Opening a table for an encounter, and having computers try it first."""

import time
from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.commands.game_commands import GameCommands
from bot.commands.game_saves import GameSaves
from bot.commands.simulations import Simulations
from bot.delivery.reply import Reply
from bot.interactions.intents import Intent
from bot.screens.lancer.encounter.draft import Draft
from bot.screens.lancer.encounter.estimate import estimate_screen
from bot.screens.screen import Button
from bot.screens.text import counted, joined
from bot.tables.table import Refusal
from engine.lancer import estimate
from engine.lancer.content.encounters import Encounter
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.preparing.cautions import NO_ENEMY

THOROUGH = "thorough"
_NO_PARTY = (
    "This channel has no LANCER lobby with players in it. Use ready-made mechs instead, "
    "or name the members in `/encounter estimate`."
)


def _options(encounter: Encounter) -> Options:
    if not encounter.has_enemies:
        raise Refusal(NO_ENEMY)
    return Options(encounter=encounter, tier=encounter.tier)


class Playing:
    def __init__(self, game: GameCommands, saves: GameSaves, simulations: Simulations) -> None:
        self._game = game
        self._saves = saves
        self._simulations = simulations

    async def open_lobby(self, reply: Reply, encounter: Encounter, *, as_master: bool) -> Intent | None:
        """The table has a copy, so a later edit changes no game."""
        return await self._game.open_with(reply, _options(encounter), as_master=as_master)

    async def estimate(
        self,
        reply: Reply,
        draft: Draft,
        members: Sequence[discord.Member] = (),
        mechs: int = 0,
        *,
        thorough: bool = False,
    ) -> None:
        """With neither members nor a number of mechs, the party and the terms are those of the lobby here."""
        options = _options(draft.encounter)
        if members:
            brought = [next(iter((await self._saves.of(each.id)).values()), None) for each in members]
            options, party = LANCER.outfit(options, brought), "the mechs that those members last chose"
        elif mechs:
            party = counted(mechs, "ready-made mech")
        elif (lobby := await self._saves.lobby_here(reply)) and lobby.players:
            theirs = lobby.outfitted
            terms = {
                name: getattr(theirs, name) for name in ("builds", "party", "tier", "difficulty", "ruleset")
            }
            options, party = options.model_copy(update=terms), "this channel's lobby"
        else:
            raise Refusal(_NO_PARTY)
        options = options.model_copy(update={"party": max(options.party, mechs)})
        seconds = estimate.SECONDS if thorough else estimate.QUICK_SECONDS
        found = await self._simulations.run(
            reply, estimate.estimate, options, time.monotonic, seconds, estimate.MOST_GAMES
        )
        terms_said = joined(f"tier {options.tier}", f"{options.difficulty} difficulty")
        screen = estimate_screen(draft.encounter.title, found, f"{party} ({terms_said})")
        if thorough or found.games >= estimate.MOST_GAMES:
            await reply.privately(screen)
        elif members:  # A button has no room for their ids.
            await reply.privately(replace(screen, content="For a narrower range, add `thorough: True`."))
        else:
            label = f"Narrow it down ({estimate.SECONDS:g} seconds)"
            more = Button(label, draft.ref("estimate", (mechs,), THOROUGH), discord.ButtonStyle.primary)
            await reply.privately(replace(screen, rows=[[more]]))
