"""**Rematch** and **Play again**."""

from dataclasses import replace

from bot.commands.opening import TableOpener
from bot.interactions.handlers import Click, Handlers
from bot.interactions.intents import Intent, ShowBoard
from bot.runtime.locks import Locks
from bot.screens.refs import Ref, Verb
from bot.screens.table import confirmation
from bot.tables import ranking, rematch
from bot.tables.requests.lobby import AcceptRematch
from bot.tables.table import Refusal, Status
from bot.tables.tables import Tables

_AFTER_A_LESSON = "The next game is ranked, so a hint or giving up counts as a loss. `/help` has the lesson."


def add_rematch_click(handlers: Handlers, tables: Tables, opener: TableOpener) -> None:
    locks = Locks()

    async def play_again(click: Click) -> Intent | None:
        """The same options again. Anyone may copy a solo game, but a rematch is for those who played."""
        finished, reply, game = click.table, click.reply, click.table.game
        solo = len(finished.players) == 1
        if not solo and not rematch.took_part(finished, click.user_id):
            raise Refusal("A rematch is for those who played. Start your own game with `/play`.")
        async with locks.of(
            finished.id
        ):  # Of two who press together, the second joins the first one's lobby.
            row = await tables.in_channel(reply.channel_id)
            here = await tables.read(row) if row else None
            if here and click.user_id in here.people:
                raise Refusal("You already have a game going here. `/board` brings it down.")
            if here and here.status is Status.LOBBY and here.lobby.invited and here.game is game and not solo:
                return Intent(here, AcceptRematch(await opener.equipped(reply, game), finished), ShowBoard())
            draft = await opener.draft_with_defaults(
                reply, game, game.outfit(finished.options, []), is_rematch=True
            )
            if draft.guild_id == finished.guild_id:
                draft = replace(draft, edition=finished.edition)
            if solo and finished.teaching.guided and ranking.is_ranked(draft) and not click.ref.argument:
                agreed = Ref(Verb.AGAIN, finished.id, argument="ranked")
                await reply.privately(confirmation(_AFTER_A_LESSON, "Play ranked", agreed))
                return None
            return await opener.open(
                reply, draft.with_lobby(quick_start=True) if solo else rematch.invite(finished, draft)
            )

    handlers.on_verb(Verb.AGAIN, play_again)
