"""The suggested level-up."""

import pytest

from engine.core.dice import SeededDice, Stream
from engine.lancer.campaign.levelling import suggested
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.legality import budgets, fault_in
from tests.support.random_builds import random_build

BUILDS = [*armoury().builds, *(random_build(n % 9, Stream(SeededDice(str(n)), "build")) for n in range(18))]


@pytest.mark.parametrize("build", BUILDS, ids=lambda build: f"{build.name}-{build.level}")
def test_each_suggestion_is_legal_armed_spends_everything_and_takes_no_choice_back(build):
    for level in range(build.level + 1, 13):
        before, build = build, suggested(build, level)
        assert (build.level, fault_in(build)) == (level, None)
        assert not any(budget.left for budget in budgets(build).values())
        assert any(mounted.weapons for mounted in build.mounts)
        assert build.core_bonuses[: len(before.core_bonuses)] == before.core_bonuses
        assert all(new >= old for new, old in zip(build.skills, before.skills, strict=True))
        for new, old in ((build.licences, before.licences), (build.talents, before.talents)):
            assert all(new[key] >= rank for key, rank in old.items())


def test_the_five_starters_move_into_five_frames_at_level_two_with_every_mount_armed():
    builds = [suggested(build, 2) for build in armoury().builds if not build.level]
    assert len({build.frame for build in builds} - {armoury().builds[0].frame}) == 5
    assert all(mounted.weapons for build in builds for mounted in build.mounts)
