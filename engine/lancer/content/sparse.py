"""The base of content that has many optional fields, of which each entry gives only a few."""

import operator
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema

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

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler, /) -> CoreSchema:
        """Gives each field an `exclude_if`.

        A `model_serializer` could do the same, but it is several times slower, and pydantic builds it again
        inside every model that holds this one, which takes tens of megabytes.
        """
        schema = handler(source)
        with suppress(LookupError):  # It holds itself, and the outer call has not finished it yet.
            inner: Any = handler.resolve_ref_schema(schema)
            while inner["type"] != "model-fields":
                inner = inner["schema"]
            for name, field in cls.model_fields.items():
                if not field.is_required():
                    default = field.get_default(call_default_factory=True)
                    inner["fields"][name]["serialization_exclude_if"] = partial(operator.eq, default)
        return schema
