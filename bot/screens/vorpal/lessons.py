"""What a newcomer is told about the buttons in front of them."""

from engine.vorpal.state import Run

_FIGHT = "**Fight to the end** rolls for you. A roll above the other's Defense hits."
_RUN = "**Run** costs no Health and scores nothing. Save it for the costly fights."
_NO_WAY_OUT = "**Fight to the end** does not pause when you cannot run."
_EQUIP = "**Equip** or **Discard**? The chances are against the monsters still in the deck."
_EXIT = "**Leave** ends the game. **Go deeper** shuffles this Exit back in."
_KILLS_TO_LEARN = 3


def lessons(run: Run) -> dict[str, str]:
    """By their lasting keys, the most basic first."""
    card = run.card
    if card is None or card.kind == "exit":
        return {"exit": _EXIT}
    if card.kind == "equipment":
        return {"equip": _EQUIP}
    return {"fight": _FIGHT} | ({"run": _RUN} if run.can_run_safely else {"no-way-out": _NO_WAY_OUT})


def coach(run: Run) -> str:
    """A lesson explains fighting until the first kill, and running until the third."""
    lines = list(lessons(run).values())
    kills = sum(run.deck.cards[card].kind == "monster" for card in run.victory_pile)
    line = lines[-1 if kills else 0]
    return "" if line == _RUN and kills >= _KILLS_TO_LEARN else line
