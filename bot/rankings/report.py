"""What a finished game did to the rankings, as its board tells it."""

from engine.core.model import Model


class RatingChange(Model):
    seat: int
    season: tuple[int, int]
    """Before and after."""
    all_time: tuple[int, int]
    provisional: bool


class Report(Model):
    changes: tuple[RatingChange, ...] = ()
    voided: bool = False
    shared: bool = False
    """Whether a daily's player has posted its result."""
