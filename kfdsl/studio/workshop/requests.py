"""The bodies of the workshop's requests. Each holds the parameters of the function that answers it."""

from collections.abc import Callable
from inspect import signature
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, JsonValue, create_model

from kfdsl.yamlio import limits


def _as_written(value: Any) -> Any:
    """The value with its numbers as text, as they are when a file is read."""
    if isinstance(value, dict):
        return {key: _as_written(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [_as_written(item) for item in value]
    return value if value is None or isinstance(value, str) else str(value).lower()


Line = Annotated[str, Field(max_length=5000)]
Key = Annotated[str, Field(min_length=1, max_length=200)]
FileText = Annotated[str, Field(max_length=limits.FILE_BYTES)]
FieldAddress = Annotated[tuple[Key, ...], Field(min_length=1, max_length=5)]
FieldValue = Annotated[JsonValue, AfterValidator(_as_written)]
ParentNames = Annotated[list[Line], Field(max_length=limits.PARENTS)]


class FieldChange(BaseModel):
    address: FieldAddress
    value: FieldValue


def body_of(function: Callable[..., object]) -> type[BaseModel]:
    """The model of a function's parameters, but for the first, which is the workshop."""
    _, *parameters = signature(function).parameters.values()
    fields: dict[str, Any] = {
        each.name: (each.annotation, ... if each.default is each.empty else each.default)
        for each in parameters
    }
    return create_model(function.__name__, **fields)
