"""Quicker ways with the frozen dataclasses that every move copies and questions many times."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")
ValueT = TypeVar("ValueT")

if TYPE_CHECKING:  # The type checker then holds the changes to the class's fields.
    from dataclasses import replace as replace
else:

    def replace(value: Any, /, **changes: Any) -> Any:
        """As `dataclasses.replace`, in a tenth of the time. The class has no slots or `__post_init__`."""
        fields, old = value.__dataclass_fields__, value.__dict__
        copy = object.__new__(type(value))
        new = copy.__dict__
        # What was cached with the value may not hold for the copy.
        new.update(old if len(old) == len(fields) else {name: old[name] for name in fields}, **changes)
        if len(new) != len(fields):
            raise TypeError(f"{type(value).__name__} has no field {min(new.keys() - fields)}")
        return copy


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
