"""Quicker ways with the frozen dataclasses that every move copies and questions many times."""

from collections.abc import Callable
from functools import cache, wraps
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")
ValueT = TypeVar("ValueT")

if TYPE_CHECKING:  # The type checker then holds the changes to the class's fields.
    from dataclasses import replace as replace
else:

    def replace(value: Any, /, **changes: Any) -> Any:
        """As `dataclasses.replace`, in a fraction of the time.

        It does not run `__post_init__` on the changes. A class with slots must leave them assignable.
        """
        kind = type(value)
        if "__slots__" in kind.__dict__:
            copy = kind(*_reader_of(kind)(value))
            for name in changes:
                setattr(copy, name, changes[name])
            return copy
        fields, old, copy = kind.__dataclass_fields__, value.__dict__, object.__new__(kind)
        new = copy.__dict__
        # What was cached with the value may not hold for the copy.
        new.update(old if len(old) == len(fields) else {name: old[name] for name in fields}, **changes)
        if len(new) != len(fields):
            raise TypeError(f"{kind.__name__} has no field {min(new.keys() - fields)}")
        return copy


@cache
def _reader_of(kind: Any) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*kind.__dataclass_fields__)


def cached(work: Callable[[ValueT], T]) -> Callable[[ValueT], T]:
    """As `cached_property`, for a function of one frozen value. The result is kept with that value."""
    name = f"{work.__module__}.{work.__name__}"

    @wraps(work)
    def once(value: ValueT) -> T:
        known = value.__dict__
        if name not in known:
            known[name] = work(value)
        result: T = known[name]
        return result

    return once
