"""Parts of a game's last views, kept while what they were made from stays the same.

One move changes little, and is shown to every seat. So its cost need not grow with the villages.
"""

from collections.abc import Callable, Hashable
from weakref import WeakKeyDictionary

from kfdsl.runner.recording import RecordingRunner
from kfdsl.studio.payloads import Json

_KEPT: WeakKeyDictionary[RecordingRunner, dict[Hashable, tuple[object, Json]]] = WeakKeyDictionary()


def unless_changed(runner: RecordingRunner, part: Hashable, facts: object, make: Callable[[], Json]) -> Json:
    """The last answer for this part if the facts are equal, or else a new one. Nobody may change it."""
    kept = _KEPT.setdefault(runner, {})
    last = kept.get(part)
    if last is None or last[0] != facts:
        last = kept[part] = facts, make()
    return last[1]
