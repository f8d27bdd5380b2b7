"""A quick first cut for "did you mean", since a pack may hold thousands of long names."""

from collections.abc import Collection
from functools import lru_cache
from heapq import nlargest
from itertools import pairwise

_LENGTH = 12


def shortlist(word: str, names: Collection[str]) -> list[str]:
    """The names that share the most pairs of letters with the word."""
    wanted = _pairs(word[:80])
    return nlargest(_LENGTH, names, key=lambda name: len(wanted & _pairs(name)) / len(wanted | _pairs(name)))


@lru_cache(maxsize=4096)
def _pairs(name: str) -> frozenset[str]:
    return frozenset(map("".join, pairwise(f" {name} ")))
