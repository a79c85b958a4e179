"""How much anyone may ask of the server. Each limit is far above what a real table needs."""

import time

from tablehand.web.guards.errors import Denied

API_BODY = 64_000
PAGE_BODY = 1_000_000
SOCKET_MESSAGE = 16_000
SOCKETS_PER_SEAT = 20
SOCKETS_OF_THE_GM = 200
SOCKETS_WITHOUT_A_SEAT = 100
"""At one campaign: displays, and phones on the join page."""
SOCKETS_PER_ADDRESS = 1000
SOCKETS = 5000
SEATS_PER_CAMPAIGN = 100
HEROES_PER_SEAT = 10
"""A seat that has this many can make no more."""
LINES_PER_TAP = 200
"""For a player. The GM's imports are longer."""
FIRST_MESSAGE_SECONDS = 10
STUCK_SECONDS = 20

_KEYS_KEPT = 10_000


class Allowance:
    """A token bucket for each key."""

    def __init__(self, per_second: float, burst: int, message: str) -> None:
        self._per_second = per_second
        self._burst = burst
        self._message = message
        self._left: dict[str, tuple[float, float]] = {}

    def check(self, key: str) -> float:
        """Refuses an empty bucket. Gives what is in any other."""
        left, then = self._left.get(key, (self._burst, time.monotonic()))
        left = min(self._burst, left + (time.monotonic() - then) * self._per_second)
        if left < 1:
            raise Denied(429, "too_large", self._message)
        return left

    def spend(self, key: str) -> None:
        left = self.check(key)
        self._left.pop(key, None)
        self._left[key] = left - 1, time.monotonic()
        if len(self._left) > _KEYS_KEPT:
            del self._left[next(iter(self._left))]


class Allowances:
    def __init__(self) -> None:
        hurry = "That is too many requests at once. Wait a few seconds."
        self.gm = Allowance(per_second=1000, burst=10_000, message=hurry)
        self.others = Allowance(per_second=50, burst=500, message=hurry)
        self.guesses = Allowance(
            per_second=0.2,
            burst=20,
            message="Too many wrong join codes. Wait a minute, and read the code with care.",
        )
