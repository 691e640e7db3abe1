"""The base of content that has many optional fields, of which each entry gives only a few."""

from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field, SerializerFunctionWrapHandler, model_serializer

from engine.core.model import Model

T = TypeVar("T")
MOST_IN_A_LIST = 24

Several = Annotated[
    tuple[T, ...],
    Field(max_length=MOST_IN_A_LIST),
    BeforeValidator(lambda value: value if isinstance(value, list | tuple) else (value,)),
]
"""A list, in which a single entry may be written without the brackets."""


class Sparse(Model):
    """It is stored without its defaults, so changing a default takes a migration."""

    @model_serializer(mode="wrap")
    def _without_defaults(self, handler: SerializerFunctionWrapHandler) -> dict[str, Any]:
        fields, given = type(self).model_fields, self.model_fields_set
        return {
            name: value
            for name, value in handler(self).items()
            if name in given and getattr(self, name) != fields[name].get_default(call_default_factory=True)
        }
