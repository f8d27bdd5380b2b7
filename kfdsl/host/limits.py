"""How much a host takes on."""

from dataclasses import dataclass
from time import monotonic


@dataclass(frozen=True)
class Limits:
    tables: int = 200
    connections: int = 1000
    connections_a_link: int = 20
    seconds_to_join: float = 5
    message_bytes: int = 4096
    messages_a_second: float = 20
    joins_a_second: float = 2
    burst: int = 40
    unread_messages: int = 500


USUAL_LIMITS = Limits()


class Rate:
    """A token bucket: `burst` events may come at once, and then `per_second` of them."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._tokens, self._counted_at = float(burst), monotonic()

    def allows_one(self) -> bool:
        now = monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
