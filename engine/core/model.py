"""The base classes of every state, action and event."""

from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError


class Model(BaseModel):
    """An immutable value. Unknown fields are refused, so a typo in a file is reported."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)


class Draft(BaseModel):
    """A part of a state that rules assign to. `apply` only ever assigns to its own copy."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    def draft(self) -> Self:
        """A shallow copy to assign to."""
        return self.model_copy()


def explain(error: ValidationError) -> str:
    """The first problem in one line. It leaves out the offending value, which may be a secret."""
    first = error.errors(include_input=False, include_url=False)[0]
    where = ".".join(str(part) for part in first["loc"])
    message = first["msg"].removeprefix("Value error, ")
    return f"{where}: {message}" if where else message
