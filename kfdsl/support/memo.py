"""Answers that are worked out once and then looked up at the speed of a dict."""

from collections.abc import Callable
from typing import Any, TypeVar

Key = TypeVar("Key")
Answer = TypeVar("Answer")


class Memo(dict[Key, Answer]):
    """A dict that fills itself.

    When it is full it starts afresh, so memory stays flat over any number of games.
    """

    __slots__ = ("_room", "_work_out")

    def __init__(self, work_out: Callable[[Key], Answer], room: int = 4096) -> None:
        self._work_out, self._room = work_out, room

    def __missing__(self, key: Key) -> Answer:
        if len(self) >= self._room:
            self.clear()
        answer = self[key] = self._work_out(key)
        return answer

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, (self._work_out, self._room)
