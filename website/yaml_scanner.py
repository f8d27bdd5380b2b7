"""PyYAML's parser in Python, taught to read what libyaml reads: tabs as spaces, and a ? inside brackets."""

from collections.abc import Iterator
from typing import Any

import yaml


class Loader(yaml.BaseLoader):
    _is_in_plain = False

    def peek(self, index: int = 0) -> str:
        letter: str = self.buffer[self.pointer + index]
        return "_" if letter == "?" and self._is_in_plain else letter

    def scan_plain(self) -> Any:
        self._is_in_plain = True
        token = super().scan_plain()  # type: ignore[no-untyped-call]
        self._is_in_plain = False
        return token


def events(text: str) -> Iterator[Any]:
    parsed: Iterator[Any] = yaml.parse(text, Loader)
    return parsed
