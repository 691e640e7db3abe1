"""`/play lancer`, and the players' side of `/lancer`."""

from typing import Literal, get_args

import discord
from discord import app_commands
from discord.app_commands import Choice, Group, Range

from bot.commands.game_commands import GameCommands
from bot.commands.game_services import GameServices
from bot.commands.lancer import (
    abilities,
    applying,
    autocomplete,
    claiming,
    game_master,
    hangar,
    importing,
    manual_reactions,
    panel,
)
from bot.commands.lancer.encounter.commands import add_encounter_commands
from bot.commands.lancer.encounter.library import ENCOUNTERS, Library
from bot.commands.lancer.encounter.playing import Playing
from bot.commands.lancer.npcs.commands import add_npc_commands
from bot.commands.lancer.npcs.roster import NPCS, Roster
from bot.commands.lancer.subcommands import Adder
from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.interactions.intents import Intent, ShowSheet
from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.lancer import labels, parsing
from bot.screens.lancer.by_hand import pages as by_hand
from bot.screens.lancer.mech_sheet import HABIT_FEATURE, HABITS
from bot.tables.requests.play import Play, Shortcut
from bot.tables.table import Refusal
from engine.lancer import actions as act
from engine.lancer.computer.players import REPAIR_AS_SUGGESTED
from engine.lancer.content.catalogue import missions
from engine.lancer.preloading import preload
from engine.lancer.vocabulary import Gait, Habit, Reaction, Skill, Trigger

_TECH: dict[str, type[act.Tech]] = {
    "bolster": act.Bolster,
    "scan": act.Scan,
    "lock_on": act.LockOn,
    "invade": act.Invade,
}


def add_commands(handlers: Handlers, play: Group, game: GameCommands, services: GameServices) -> None:
    preload()

    @handlers.command(game.name, "Mech combat for 1 to 5 players", play)
    @app_commands.describe(
        mission="Training is the place to start",
        difficulty="If left out: standard, or easy for training",
        tier="The level of the mechs and the enemy",
        ruleset="The quick reference, or the published game",
        mechs="The fewest mechs on a side",
        rounds="In place of the sitrep's own limit",
        raise_imports="Give imported mechs below the tier its grit and skill points",
        pack="Fight a pack's NPCs, unranked",
        npcs="NPCs that a large pack must bring: a, b, c",
    )
    @app_commands.autocomplete(pack=game.packs)
    @app_commands.choices(
        mission=[Choice(name=f"{name.title()}: {m.title}", value=name) for name, m in missions().items()]
    )
    async def start(
        reply: Reply,
        mission: str = "training",
        difficulty: Literal["easy", "standard", "hard"] | None = None,
        tier: Range[int, 1, 3] = 1,
        ruleset: Literal["reference", "core"] = "reference",
        mechs: Range[int, 1, 5] = 1,
        rounds: Range[int, 1, 30] | None = None,
        raise_imports: bool = False,
        pack: str | None = None,
        npcs: Range[str, 1, 500] | None = None,
    ) -> Intent | None:
        chosen = {
            "mission": mission,
            "difficulty": difficulty or ("easy" if mission == "training" else "standard"),
            "tier": tier,
            "ruleset": ruleset,
            "party": mechs,
            "rounds": rounds,
            "raise_imports": raise_imports,
        }
        if pack:
            chosen |= {"draw": reply.interaction.id, "npcs": npcs}
        elif npcs:
            raise Refusal("`npcs` names the NPCs of a pack, so choose a `pack` too.")
        return await game.open_table(reply, chosen, pack)

    saves, files = services.saves, services.files
    encounters, npcs = services.documents(ENCOUNTERS), services.documents(NPCS)
    top = Group(name="lancer", description="LANCER actions")
    _add_free(Adder(top, game))
    _add_habits(handlers, top, game)
    abilities.add_triggers(handlers, top, game)
    hangar.add_hangar(handlers, top, saves, files)
    importing.add_import(handlers, top, saves, files)
    game.add_hint(top)
    groups = (
        ("quick", "Quick actions: two a turn", _add_quick),
        ("full", "Full actions: one a turn", _add_full),
        ("pilot", "A pilot on foot", _add_pilot),
        ("react", "Reactions and other answers", _add_answers),
    )
    for name, description, add in groups:
        add(Adder(Group(name=name, description=description, parent=top), game))
    gm = Group(name="gm", description="The game master's tools", parent=top)
    claiming.add_claiming(handlers, gm, game)
    game_master.add_tools(Adder(gm, game))
    panel.add_panel(handlers, encounters, npcs, files)
    manual = Group(name="apply", description="Apply a manual item's effect by hand", parent=top)
    applying.add_applying(handlers, Adder(manual, game))
    handlers.add_group(top)
    library, playing = Library(encounters, saves, files), Playing(game, saves, services.simulations)
    add_encounter_commands(handlers, library, playing, Roster(npcs), files)
    add_npc_commands(handlers, Roster(npcs), files)


def _add_free(add: Adder) -> None:
    game = add.game

    @add.group.command(description="Use your standard move")
    @app_commands.describe(
        to="A hex",
        gait="Whichever gets there, if left out",
        haul="Bring the objective, if you can",
        height="Where a flight ends. 0 lands",
    )
    @app_commands.autocomplete(to=game.completer(autocomplete.steps(boost=False)))
    async def move(
        interaction: discord.Interaction,
        to: str,
        gait: Literal["walk", "fly", "jump", "teleport"] | None = None,
        haul: bool = True,
        height: Range[int, 0, act.CEILING] | None = None,
    ) -> None:
        await game.submit(
            interaction,
            lambda scene: parsing.read_step(
                scene.view, to, boost=False, gait=gait and Gait(gait), haul=haul, altitude=height
            ),
        )

    @add.group.command(description="Use a system, a trait, a talent or core power")
    @app_commands.describe(gear="Which", target="Who, or a hex", full_tech="As the first half of a Full Tech")
    @app_commands.autocomplete(
        gear=game.completer(autocomplete.gear), target=add.after("gear", autocomplete.gear_aims)
    )
    async def activate(
        interaction: discord.Interaction, gear: str, target: str | None = None, full_tech: bool = False
    ) -> None:
        await game.submit(
            interaction,
            lambda scene: by_hand.or_its_page(
                scene, parsing.read_activation(scene.view, gear, target, full_tech=full_tech)
            ),
        )

    add.shot("fire", "Fire a second weapon, or an Auxiliary", act.Fire)
    add.plain("stand", "Stand up, in place of your move", act.Stand())
    add.plain("overcharge", "Take heat for one more quick action", act.Overcharge())
    add.plain("release", "Let go of a grapple", act.Release())
    add.plain("unprepare", "Drop your prepared action", act.Unprepare())
    add.plain("end", "End your turn", act.EndTurn())
    add.aimed("next", "Choose who takes the next turn", act.Nominate)
    add.listed("repair", "In a Rest, spend repairs", "repair")
    game.add_plain(add.group, "patch-up", "In a Rest, repair as suggested", Shortcut(REPAIR_AS_SUGGESTED))
    add.plain("ready", "Finish your Rest", act.Ready())


def _add_quick(add: Adder) -> None:
    game = add.game

    @add.group.command(description="Move your Speed again")
    @app_commands.describe(
        to="A hex", gait="Whichever gets there, if left out", height="Where a flight ends. 0 lands"
    )
    @app_commands.autocomplete(to=game.completer(autocomplete.steps(boost=True)))
    async def boost(
        interaction: discord.Interaction,
        to: str,
        gait: Literal["walk", "fly", "teleport"] | None = None,
        height: Range[int, 0, act.CEILING] | None = None,
    ) -> None:
        await game.submit(
            interaction,
            lambda scene: parsing.read_step(
                scene.view, to, boost=True, gait=gait and Gait(gait), altitude=height
            ),
        )

    @add.group.command(description="Knock someone Prone")
    @app_commands.describe(target="Who", push="Also push it 1 space")
    @app_commands.autocomplete(target=game.completer(autocomplete.aims("ram")))
    async def ram(interaction: discord.Interaction, target: str, push: bool = True) -> None:
        await game.submit(
            interaction, lambda scene: act.Ram(target=parsing.read_unit(scene.view, target), push=push)
        )

    @add.group.command(description="Hold a quick action for a trigger")
    @app_commands.describe(action="What", when="What sets it off", who="Any enemy, if left out")
    @app_commands.choices(
        action=[Choice(name=labels.action_name(name), value=name) for name in get_args(act.Preparable)]
    )
    @app_commands.autocomplete(who=game.completer(autocomplete.units))
    async def prepare(
        interaction: discord.Interaction,
        action: str,
        when: Literal["moves", "attacks", "acts"],
        who: str | None = None,
    ) -> None:
        await game.submit(
            interaction,
            lambda scene: act.Prepare.model_validate(
                {
                    "action": action,
                    "trigger": Trigger(when),
                    "who": who and parsing.read_unit(scene.view, who),
                }
            ),
        )

    @add.group.command(name="self-destruct", description="Melt down on purpose")
    @app_commands.describe(turns="After how many more turns")
    async def self_destruct(interaction: discord.Interaction, turns: Range[int, 1, 3] = 1) -> None:
        await game.submit(interaction, lambda _: act.SelfDestruct(turns=turns))

    add.shot("skirmish", "Attack with one weapon", act.Skirmish)
    add.aimed("grapple", "Hold someone in place", act.Grapple)
    add.plain("escape", "Break out of a grapple", act.Escape())
    add.aimed("bolster", "+2 Accuracy on a check or save", act.Bolster)
    add.aimed("scan", "Learn an enemy's gear", act.Scan)
    add.aimed("lock-on", "+1 Accuracy for the next attack on it", act.LockOn)
    add.aimed("invade", "A tech attack: heat, Impaired and Slowed", act.Invade)
    add.plain("hide", "Become Hidden", act.Hide())
    add.aimed("search", "Find someone Hidden", act.Search)
    add.plain("reload", "Reload every Loading weapon", act.Reload())
    add.placed("disarm", "Disarm a mine", act.Disarm)
    add.placed("eject", "Fire your pilot up to 6 spaces", act.Eject)
    add.plain("shut-down", "Clear all heat, and be Stunned", act.ShutDown())


def _add_full(add: Adder) -> None:
    game = add.game

    @add.group.command(description="One tech option now, and your next at no cost")
    @app_commands.describe(option="The first of the two", target="Who")
    @app_commands.choices(option=[Choice(name=labels.action_name(name), value=name) for name in _TECH])
    @app_commands.autocomplete(
        target=add.after("option", lambda view, name: autocomplete.aims(name or "invade")(view))
    )
    async def tech(interaction: discord.Interaction, option: str, target: str) -> None:
        await game.submit(
            interaction, lambda scene: _TECH[option](target=parsing.read_unit(scene.view, target), full=True)
        )

    @add.group.command(description="A Skill Check for the game master to judge")
    @app_commands.describe(what="What you try", skill="With what")
    async def attempt(
        interaction: discord.Interaction,
        what: Range[str, 1, act.LONGEST_ATTEMPT],
        skill: Literal["hull", "agility", "systems", "engineering"],
    ) -> None:
        await game.submit(interaction, lambda _: act.Attempt(skill=Skill(skill), text=what))

    add.shot("barrage", "Attack with the first of two weapons", act.Barrage)
    add.listed("stabilize", "Cool or repair, and reload or clear", "stabilize")
    add.aimed("improvise", "An Improvised Attack", act.Improvise)
    add.plain("disengage", "Move freely for this turn", act.Disengage())
    add.listed("check", "One of the mission's Skill Checks", "skill_check")
    add.plain("survey", "Learn if this is Recon's true zone", act.Survey())
    add.plain("boot-up", "Power up again", act.BootUp())
    add.placed("dismount", "Climb out", act.Dismount)
    add.plain("avert", "Try to stop a meltdown", act.Avert())
    add.plain("buck", "Throw off a rider", act.Buck())


def _add_pilot(add: Adder) -> None:
    @add.group.command(description="Ride an enemy mech")
    @app_commands.describe(target="Who", stunt="Impair and Slow it, deal 2 heat, or deal 4")
    @app_commands.autocomplete(target=add.game.completer(autocomplete.aims("jockey")))
    async def jockey(
        interaction: discord.Interaction, target: str, stunt: Literal["distract", "shred", "damage"]
    ) -> None:
        await add.game.submit(
            interaction, lambda scene: act.Jockey(target=parsing.read_unit(scene.view, target), stunt=stunt)
        )

    add.shot("fight", "Attack with one weapon", act.Fight)
    add.plain("reload", "Reload your weapon", act.Reload())
    add.aimed("mount", "Climb into a mech", act.Mount)


def _add_answers(add: Adder) -> None:
    add.plain("brace", "Resist this hit, at a cost to your next turn", act.Brace())
    add.shot("overwatch", "Attack the enemy who is moving", act.Skirmish)
    add.plain("decline", "Let this reaction pass", act.Decline())
    add.listed("sacrifice", "Choose what System Trauma destroys", "sacrifice")
    abilities.add_choose(add)
    manual_reactions.add_gear_reactions(add)


def _add_habits(handlers: Handlers, group: Group, game: GameCommands) -> None:
    habits = {
        f"{reaction}/{habit}": text for reaction in Reaction for habit, text in HABITS[reaction].items()
    }

    def read(setting: str) -> act.SetHabit:
        if setting not in habits:
            raise Refusal(UNKNOWN_CONTROL)
        reaction, _, habit = setting.partition("/")
        return act.SetHabit(reaction=Reaction(reaction), habit=Habit(habit))

    @group.command(description="Say when to Brace or Overwatch")
    @app_commands.describe(setting="For this mission")
    @app_commands.choices(setting=[Choice(name=text, value=value) for value, text in habits.items()])
    async def reactions(interaction: discord.Interaction, setting: str) -> None:
        await game.submit(interaction, lambda _: read(setting))

    async def from_the_sheet(click: Click) -> Intent:
        click.table.require_seat(click.user_id)
        return Intent(click.table, Play(click.user_id, read(click.ref.argument)), ShowSheet(in_place=True))

    handlers.on_feature(HABIT_FEATURE, from_the_sheet)
