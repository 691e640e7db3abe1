"""Playing a LANCER action out with every roll of the dice."""

from engine.core.dice import ScriptedDice
from engine.lancer.game import LANCER


class _UnrolledError(Exception):
    pass


class _Prefix(ScriptedDice):
    def __init__(self, faces):
        super().__init__(faces)
        self.left = len(faces)

    def roll(self, sides=6, *stream):
        if not self.left:
            raise _UnrolledError(sides)
        self.left -= 1
        return super().roll(sides, *stream)


def every_roll(fight, action, alike=lambda faces, sides: {}):
    """Each state that can follow, with its chance. `alike` lets one face stand for several."""
    pending = [((), 1.0)]
    while pending:
        faces, share = pending.pop()
        try:
            yield LANCER.apply(fight.state, 0, action, _Prefix(faces)).state, share
        except _UnrolledError as unrolled:
            (sides,) = unrolled.args
            weights = alike(faces, sides) or dict.fromkeys(range(1, sides + 1), 1)
            pending += [((*faces, face), share * n / sides) for face, n in weights.items() if share > 1e-7]
