"""Nothing erases a loss, and nothing earns a place cheaply."""

import pytest

from engine.vorpal.game import Vorpal
from tests.support.league import DAY, board, duel, lines, play_out, says
from tests.support.world import labels, refusal, said_privately, text


def counted(world):
    return world.sql("SELECT user_id, verdict FROM results WHERE ladder IS NOT NULL AND user_id IS NOT NULL")


async def test_friends_who_trade_wins_are_capped_and_told_so_in_the_lobby(world):
    for winner, loser in [(world.one, world.two), (world.two, world.one), (world.one, world.two)]:
        await duel(world, winner, loser)
    before = lines(await board(world.one, game="ultra-warrior"))
    await world.one.slash("play ultra-warrior")
    await world.two.press(world.board(), "Join")
    assert "Unranked, because the same two people have had 3 rated games in 24 hours" in text(world.board())
    await world.two.press(world.board(), "Start")
    await world.two.confirm("Resign", "resign")
    assert lines(await board(world.one, game="ultra-warrior")) == before
    assert "This season" in text(await duel(world, world.one, world.onlooker))
    await world.env.advance_time(DAY + 1)
    assert "This season" in text(await duel(world, world.one, world.two))


async def test_abandoning_a_bad_start_is_a_loss_and_no_second_ranked_run_opens_meanwhile(world):
    other = world.guild.create_text_channel("other")
    await world.one.slash("play vorpal")
    await world.one.slash("play vorpal", other)
    assert "Unranked, because your ranked run at table 1 is still open" in text(world.board(other))
    await play_out(world)
    assert counted(world) == []
    await world.env.advance_time(14 * DAY + 1)
    await world.one.slash("play vorpal")
    await world.one.confirm("Resign", "resign")
    assert lines(await board(world.one, game="vorpal")) == [
        "`–` **One** · **0** points in 2 runs · 0 won, 2 lost"
    ]


@pytest.mark.parametrize(("answer", "verdict"), [("Cancel", "win"), ("Take the hint", "loss")])
async def test_a_hint_counts_as_a_loss_only_after_its_warning(world, seed, answer, verdict):
    seed("run 12")
    await world.one.slash("play vorpal")
    warning = await world.one.slash("vorpal hint")
    assert "💡" not in said_privately(warning)
    await world.one.press(warning.response.message, answer)
    assert ("counts as a loss for One" in text(world.board())) == (verdict == "loss")
    await play_out(world)
    assert counted(world) == [(world.one.id, verdict)]


async def test_a_hint_is_free_in_an_unranked_game(world):
    await world.one.slash_in_dm("play vorpal")
    assert "💡" in said_privately(await world.one.slash_in_dm("vorpal hint"))


@pytest.mark.parametrize("by_an_onlooker", [False, True])
async def test_bringing_in_a_game_master_is_a_loss_for_whoever_does_it_after_a_warning(world, by_an_onlooker):
    await world.one.slash("play lancer", mission="skirmish")
    await world.two.press(world.board(), "Join")
    await world.one.press(world.board(), "Start")
    warning = (await (world.onlooker if by_an_onlooker else world.one).slash("lancer gm claim")).response
    assert "as a loss" in text(warning)
    assert "Unranked" not in text(world.board())
    await world.one.press(warning.message, "Agree" if by_an_onlooker else "Claim it")
    if by_an_onlooker:
        await world.onlooker.press(world.public()[-1], "Take over")
        await world.onlooker.slash("lancer gm step-down")
    await play_out(world, "normal")
    assert counted(world) == [(world.one.id, "loss")]


@pytest.mark.parametrize("resigned", [False, True])
async def test_someone_who_has_already_lost_cannot_unrank_the_game_for_a_teammate(world, resigned):
    await world.one.slash("play lancer", mission="skirmish")
    await world.two.press(world.board(), "Join")
    await world.one.press(world.board(), "Start")
    await (world.one.confirm("Resign", "resign") if resigned else world.one.hint(world.board()))
    offer = (await world.onlooker.slash("lancer gm claim")).response.message
    assert "already a loss" in refusal(await world.one.press(offer, "Agree"))
    assert "already a loss" in refusal(await world.one.slash("lancer gm claim"))
    assert "Unranked" not in text(world.board())


async def test_a_moderator_cannot_end_their_own_ranked_game_and_closing_erases_no_concession(world):
    player, other = (world.person(name, manage_messages=True) for name in ("Player", "Other"))
    await player.slash("play vorpal")
    assert "another moderator" in refusal(await player.slash("end"))
    await player.hint(world.board())
    await other.confirm("End", "end")
    assert counted(world) == [(player.id, "loss")]


async def test_deleting_the_channel_of_ones_own_ranked_run_and_leaving_it_there_is_a_loss(world):
    await world.one.slash("play vorpal")
    await world.env.bot.get_channel(world.channel.id).delete()
    await world.env.settle()
    await world.env.advance_time(14 * DAY + 1)
    assert counted(world) == [(world.one.id, "loss")]


@pytest.mark.parametrize(
    ("game", "options", "press", "reason"),
    [
        ("lancer", {}, None, "it is the training fight"),
        ("lancer", {"rounds": 1}, None, "its round limit was changed"),
        ("lancer", {"mechs": 5}, None, "it has more mechs than players"),
        ("lancer", {}, "Add computer", "a computer plays beside people"),
        ("lancer", {}, "Be the game master", "it has a game master"),
        ("ultra-warrior", {"scenario": 3}, None, "this scenario's sides are uneven"),
        ("ultra-warrior", {"scenario": 7}, "Add computer", None),
    ],
)
async def test_a_lobby_says_when_its_set_up_is_unranked(world, game, options, press, reason):
    await world.one.slash(f"play {game}", **options)
    if press:
        await world.one.press(world.board(), press)
    if reason is None:
        assert "Ranked: against the computer · normal" in text(world.board())
        await world.two.press(world.board(), "Join")
    assert f"Unranked, because {reason or 'a computer plays beside people'}." in text(world.board())


async def test_custom_content_is_unranked(world, monkeypatch):
    monkeypatch.setattr(Vorpal, "is_custom", lambda self, options: True)
    await world.one.slash("play vorpal")
    assert "Unranked, because it uses custom content" in await world.one.small_print(world.board())
    await play_out(world)
    assert world.sql("SELECT ladder FROM results") == [(None,)]
    assert "Vorpal · unranked" in await says(world.one, "profile")


async def test_a_moderator_voids_in_public_a_game_that_they_did_not_play_in(world):
    player, moderator = (world.person(name, manage_messages=True) for name in ("Player", "Mod"))
    await duel(world, world.two, player)
    await duel(world, world.one, world.two)
    stranger = world.person(
        "Stranger", elsewhere := world.env.create_guild("Elsewhere"), manage_messages=True
    )
    assert "no finished game" in refusal(
        await stranger.slash("void", elsewhere.create_text_channel("a"), table=1)
    )
    assert "You played in that game" in refusal(await player.slash("void", table=1))
    await moderator.confirm("Void", "void", table=1)
    assert "**Mod** voided table 1 (Ultra-Warrior" in text(world.public()[-1])
    assert "A moderator voided this game" in text(world.public()[0])
    assert "This season" not in text(world.public()[0])
    assert lines(await board(world.one, game="ultra-warrior")) == [
        "🥇 **One** · **1138** provisional rating · 1 won, 0 lost",
        "`–` **Two** · **927** provisional rating · 0 won, 1 lost",
    ]
    assert "void already" in refusal(await moderator.slash("void", table=1))
    assert "No finished games" in await says(player, "profile")


async def test_a_voided_games_board_is_redrawn_even_if_the_bot_stops_first(world):
    await duel(world, world.one, world.two)
    await world.parts.void(world.guild.id, 1)
    await world.restart()
    assert "A moderator voided this game" in text(world.board())


@pytest.mark.parametrize(("name", "options"), [("void", {"table": 1}), ("reset-season", {})])
async def test_corrections_are_shown_only_to_moderators_and_checked_at_the_click(world, name, options):
    moderator = world.person("Mod", manage_messages=True)
    await duel(world, world.one, world.two)
    assert name not in world.onlooker.member.available_commands(world.channel)
    command = world.env.bot.tree.get_command(name).to_dict(world.env.bot.tree)
    assert command["contexts"] == [0]  # Servers, and no DMs.
    question = (await moderator.slash(name, **options)).response.message
    for role in list(world.env.backend.get_member(world.guild.id, moderator.id).role_ids):
        world.env.backend.remove_member_role(world.guild.id, moderator.id, role)
    assert "Only a moderator" in refusal(await moderator.press(question, labels(question)[0]))


async def test_a_reset_season_starts_level_and_all_time_keeps_its_games_through_a_recount(world):
    moderator = world.person("Mod", manage_messages=True)
    await duel(world, world.one, world.two)
    await moderator.confirm("Reset", "reset-season")
    assert "**Mod** reset the season of January 2026" in text(world.public()[-1])
    await duel(world, world.two, world.one)
    await world.parts.recount(world.guild.id)
    assert (
        lines(await board(world.one, game="ultra-warrior"))[0]
        == "🥇 **Two** · **1138** provisional rating · 1 won, 0 lost"
    )
    assert "1 won, 1 lost" in text(await board(world.one, game="ultra-warrior", period="all time"))
