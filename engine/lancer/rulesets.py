"""The two rulesets. They differ in nothing that is not listed here."""

from enum import StrEnum
from typing import NamedTuple


class RulesetName(StrEnum):
    REFERENCE = "reference"
    CORE = "core"


class Ruleset(NamedTuple):
    burn_strikes_at_once: bool
    """And is checked at the end of the victim's turn, not at the start."""
    mechs_reload: bool
    grapples_any_size: bool
    """And nobody in a grapple can Boost or react."""
    meltdown_retries_the_check: bool
    """Otherwise the overheat table is rolled again."""
    pilots_brace: bool
    free_boost_keeps_hidden: bool
    stabilizes_any_ally: bool


RULESETS = {
    RulesetName.REFERENCE: Ruleset(
        burn_strikes_at_once=False,
        mechs_reload=True,
        grapples_any_size=False,
        meltdown_retries_the_check=False,
        pilots_brace=True,
        free_boost_keeps_hidden=True,
        stabilizes_any_ally=True,
    ),
    RulesetName.CORE: Ruleset(
        burn_strikes_at_once=True,
        mechs_reload=False,
        grapples_any_size=True,
        meltdown_retries_the_check=True,
        pilots_brace=False,
        free_boost_keeps_hidden=False,
        stabilizes_any_ally=False,
    ),
}
