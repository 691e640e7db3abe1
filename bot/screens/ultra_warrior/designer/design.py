"""A member's scenario as it is kept, and the refs of its controls."""

from typing import NamedTuple

from bot.screens.refs import Ref, feature_ref
from engine.core.model import Model
from engine.ultra_warrior.scenarios import Scenario

FEATURE = "design"
MOST_DESIGNS = 25
"""As many as one menu holds."""


class Saved(Model):
    scenario: Scenario
    before: Scenario | None = None
    """What Undo brings back."""
    revision: int = 0
    """It rises when a warrior comes or goes, so that an older control cannot reach the wrong one."""


class Design(NamedTuple):
    key: str
    """It is never used again, so a control of a deleted scenario cannot change another."""
    saved: Saved

    @property
    def scenario(self) -> Scenario:
        return self.saved.scenario

    def ref(self, verb: str, page: str = "", *parts: object) -> Ref:
        """`page` is the one to show afterwards."""
        return feature_ref(FEATURE, self.key, self.saved.revision, verb, page, *parts)

    def then(self, scenario: Scenario, *, is_undo: bool = False) -> "Design":
        renumbered = len(scenario.forces) != len(self.scenario.forces)
        before = None if is_undo else self.scenario
        return Design(
            self.key, Saved(scenario=scenario, before=before, revision=self.saved.revision + renumbered)
        )


def list_ref(verb: str, *parts: object) -> Ref:
    """For a control that belongs to no one scenario."""
    return feature_ref(FEATURE, "", "", verb, "", *parts)
