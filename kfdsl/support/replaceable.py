"""Functions that need threads or a compiled library, which the site replaces, as a browser lacks them."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., object])

REPLACEMENTS: dict[str, Any] = {}
"""By the function's name. One must be here before the function's module is imported."""


def replaceable(function: Function) -> Function:
    chosen: Function = REPLACEMENTS.get(function.__name__, function)
    return chosen
