"""Plain classes for what the rules build and read thousands of times in one click.

Reading a field of a pydantic model is several times slower, and so is building or copying one, or a frozen
dataclass. Pydantic still checks these classes as they are loaded, and saves them as it would a model.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple, dataclass_transform

from pydantic import BaseModel

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


@dataclass_transform(frozen_default=True)
def immutable(kind: type[T]) -> type[T]:
    """A dataclass that the type checker keeps frozen, at no cost while it runs."""
    return dataclass(slots=True, unsafe_hash=True)(kind)


def differences(old: Any, new: Any) -> dict[str, Any]:
    """The fields in which two of one dataclass differ, with the values that the first has."""
    values = ((field.name, getattr(old, field.name)) for field in fields(old))
    return {name: value for name, value in values if value != getattr(new, name)}


def cached_by_identity(most: int) -> Callable[[Callable[[*Arguments], T]], Callable[[*Arguments], T]]:
    """For work on parts of a content, which tables share and never change, and which are slow to hash."""

    def decorate(work: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
        kept: dict[tuple[int, ...], tuple[T, object]] = {}

        @wraps(work)
        def cached(*arguments: *Arguments) -> T:
            key = tuple(map(id, arguments))
            if (found := kept.get(key)) is None:
                if len(kept) >= most:
                    kept.clear()
                # An id is another object's once its own is freed, so the arguments are kept too.
                found = kept[key] = work(*arguments), arguments
            return found[0]

        return cached

    return decorate


def field_of(model: BaseModel | None, name: str) -> Any:
    """None if it has no such field. Pydantic makes `getattr` take fifty times as long to find that out."""
    return model.__dict__.get(name) if model is not None else None
