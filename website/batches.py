"""The items of a batch on their way to another worker, and their results on the way back."""

import pickle
from typing import Any

from pyodide.ffi import to_js


def pickled(value: object) -> Any:
    return to_js(pickle.dumps(value))


def run(function: Any, item: Any) -> Any:
    """The function's result, or what it raised."""
    try:
        return pickled(pickle.loads(function.to_bytes())(pickle.loads(item.to_bytes())))
    except Exception as error:
        return pickled(error)
