"""The few shapes that most of `/lancer`'s subcommands have."""

from collections.abc import Callable
from typing import NamedTuple

import discord
from discord import app_commands
from discord.app_commands import Choice, Group

from bot.commands.autocomplete import Completer, Labels
from bot.commands.game_commands import GameCommands
from bot.commands.lancer import autocomplete
from bot.screens.lancer import parsing
from bot.screens.lancer.labels import LancerScene
from bot.screens.matching import read_hex, resolve
from bot.screens.text import joined
from bot.tables.table import Refusal
from engine.lancer import actions as act
from engine.lancer.situation import View


class Adder(NamedTuple):
    group: Group
    game: GameCommands

    def plain(self, name: str, description: str, action: act.Action) -> None:
        self.game.add_plain(self.group, name, description, action)

    def aimed(self, name: str, description: str, kind: type[act.Aimed]) -> None:
        @self.group.command(name=name, description=description)
        @app_commands.describe(target="Who")
        @app_commands.autocomplete(
            target=self.game.completer(autocomplete.aims(kind.model_fields["type"].default))
        )
        async def give(interaction: discord.Interaction, target: str) -> None:
            await self.game.submit(
                interaction, lambda scene: kind(target=parsing.read_unit(scene.view, target))
            )

    def placed(self, name: str, description: str, kind: type[act.Dismount | act.Eject | act.Disarm]) -> None:
        @self.group.command(name=name, description=description)
        @app_commands.describe(at="A hex")
        @app_commands.autocomplete(
            at=self.game.completer(autocomplete.aims(kind.model_fields["type"].default))
        )
        async def give(interaction: discord.Interaction, at: str) -> None:
            await self.game.submit(interaction, lambda _: kind(hex=read_hex(at)))

    def listed(self, name: str, description: str, kind: str) -> None:
        """One of the legal actions of a kind, by its label."""
        options = autocomplete.listed(kind)

        def labels(view: View) -> Labels:
            return {key: joined(each.label, each.detail) for key, each in options(view).items()}

        def read(scene: LancerScene, choice: str) -> act.Action:
            parsing.own_actor(scene.view)
            if not (found := options(scene.view)):
                raise Refusal("That is not open to you now.")
            return resolve(choice, found, "choice").action

        @self.group.command(name=name, description=description)
        @app_commands.describe(choice="Which")
        @app_commands.autocomplete(choice=self.game.completer(labels))
        async def give(interaction: discord.Interaction, choice: str) -> None:
            await self.game.submit(interaction, lambda scene: read(scene, choice))

    def shot(
        self, name: str, description: str, kind: type[act.Skirmish | act.Barrage | act.Fire | act.Fight]
    ) -> None:
        @self.group.command(name=name, description=description)
        @app_commands.describe(
            weapon="Which",
            target="Who, or a hex for an area",
            using="A variant. Join several with +",
            toward="Where a ranged Line or Cone points",
            keep_lock="Leave its Lock On for an ally",
        )
        @app_commands.autocomplete(weapon=self.game.completer(autocomplete.weapons(kind)))
        async def give(
            interaction: discord.Interaction,
            weapon: str,
            target: str | None = None,
            keep_lock: bool | None = None,
            using: str | None = None,
            toward: str | None = None,
        ) -> None:
            await self.game.submit(
                interaction,
                lambda scene: parsing.read_shot(
                    scene.view,
                    kind,
                    weapon,
                    target,
                    using,
                    keep_lock=keep_lock,
                    toward=read_hex(toward) if toward else None,
                ),
            )

        @give.autocomplete("target")
        async def targets(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
            weapon, using = interaction.namespace.weapon, interaction.namespace.using
            return await self.game.suggest(
                interaction, lambda view: autocomplete.targets(view, kind, weapon, using), text
            )

        give.autocomplete("using")(
            self.after("weapon", lambda view, weapon: autocomplete.variants(view, kind, weapon))
        )

    def after(self, option: str, labels: Callable[[View, str | None], Labels]) -> Completer:
        """Autocomplete that depends on an option filled in earlier."""

        async def complete(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
            earlier = getattr(interaction.namespace, option)
            return await self.game.suggest(interaction, lambda view: labels(view, earlier), text)

        return complete
