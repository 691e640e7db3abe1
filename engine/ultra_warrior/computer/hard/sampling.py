"""The chance in a search: very many numbers from one roll of the computer's stream."""

from math import isqrt, sqrt

_PRIMES = [n for n in range(2, 1620) if all(n % factor for factor in range(2, isqrt(n) + 1))]
_STRIDES = [sqrt(prime) % 1 for prime in _PRIMES]
TRIALS = 1 << 20
"""A search begins at a trial that it rolls, up to this."""


def sample(trial: int, question: int) -> float:
    """From 0 up to 1.

    Neighbouring trials answer one question with evenly spread numbers, so a few trials make a fair sample.
    Rival options meet the same trials, so none of them wins by rolling better.
    """
    return trial * _STRIDES[question % len(_STRIDES)] % 1
