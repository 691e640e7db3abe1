"""A game's content never changes, so a snapshot leaves it out, and tables share one copy of it."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

ContentT = TypeVar("ContentT", bound=BaseModel)


class _KeptApart:
    """When the context is the content itself, it is written as null, and a null is read as that content."""

    def __get_pydantic_core_schema__(
        self, kind: type[BaseModel], handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        def read(value: Any, in_full: Any, info: core_schema.ValidationInfo) -> Any:
            return info.context if value is None and isinstance(info.context, kind) else in_full(value)

        def write(value: Any, in_full: Any, info: core_schema.SerializationInfo) -> Any:
            return None if value is info.context else in_full(value)

        schema = handler(kind)
        writer = core_schema.wrap_serializer_function_ser_schema(write, schema=schema, info_arg=True)
        return core_schema.with_info_wrap_validator_function(read, schema, serialization=writer)


Shared = Annotated[ContentT, _KeptApart()]
"""Marks the field of a state that `Game.content` returns. Nothing may change what it holds."""
