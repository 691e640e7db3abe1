"""What a finished game did to the rankings, as its board tells it."""

from bot.rankings.tally import Tally
from engine.core.model import Model


class RatingChange(Model):
    seat: int
    season: tuple[int, int]
    """Before and after."""
    all_time: tuple[int, int]
    provisional: bool


class NewPlace(Model):
    """Where the game left a player on its season's board, or on its day's."""

    seat: int
    tally: Tally
    place: int | None = None
    """None until they have a win there, except in a daily."""
    members: int = 0


class NewAchievement(Model):
    """One that the player did not have before."""

    seat: int
    key: str


class Report(Model):
    changes: tuple[RatingChange, ...] = ()
    places: tuple[NewPlace, ...] = ()
    achievements: tuple[NewAchievement, ...] = ()
    voided: bool = False
    shared: bool = False
    """Whether a daily's player has posted its result."""
