"""Whole campaigns between computers, with no Discord."""

from collections import deque

from engine.core.dice import SeededDice, Stream
from engine.core.frozen import replace
from engine.core.simulation import play_out
from engine.lancer.campaign import fights, party, progress
from engine.lancer.campaign.state import Stage
from engine.lancer.game import LANCER
from engine.lancer.state import Result
from engine.lancer.vocabulary import Ending, Side

MOST_STEPS = 100


def story_for(size):
    campaign = progress.begin_story("A test")
    for _ in range(size):
        campaign = party.add_wingmate(campaign)
    return campaign


def fought(campaign, seed):
    """After its next fight, which `normal` computers play."""
    options = fights.options_for(campaign, "test", fights.story_fight(campaign))
    [(match, _)] = deque(play_out(LANCER, options, ["normal"] * (len(options.builds) + 1), seed), maxlen=1)
    return progress.after_fight(progress.set_out(campaign, 1), 1, match.state)


def played(campaign, seed, fight=fought):
    """To its ending, with choices made at random. It gives up, unended, after `MOST_STEPS`."""
    dice = SeededDice(seed)
    for step in range(MOST_STEPS):
        campaign = progress.tend_wingmates(campaign, dice)
        match campaign.stage:
            case Stage.SCENE:
                campaign = progress.choose(
                    campaign, Stream(dice, "choice").pick([*progress.choices(campaign)]), dice
                )
            case Stage.DOWNTIME:
                campaign = progress.go_on(campaign)
            case Stage.MISSION:
                campaign = fight(campaign, f"{seed}:{step}")
            case Stage.ENDED:
                break
    return campaign


def started(campaign, seed="test"):
    """The state in which its next fight opens."""
    options = fights.options_for(campaign, "test", fights.story_fight(campaign))
    return LANCER.start(options, len(options.builds) + 1, SeededDice(seed)).state


def decided(campaign, state, *, won=True):
    """After that fight has ended as it stands."""
    result = Result(ending=Ending.CLEARED if won else Ending.DEFEATED, winner=Side(not won))
    ended = state.model_copy(update={"field": replace(state.field, result=result)})
    return progress.after_fight(progress.set_out(campaign, 1), 1, ended)


def at_mission(key, size=1, level=0):
    return story_for(size).changed(at=key, stage=Stage.MISSION, level=level)
