"""Seeds, and SplitMix64: the generator behind every game, short enough to port exactly."""

import secrets
from dataclasses import dataclass

from .checks import whole_number

MAX_SEED = 2**64 - 1


@dataclass
class SplitMix64:
    state: int

    def next(self) -> int:
        self.state = (self.state + 0x9E3779B97F4A7C15) & MAX_SEED
        mixed = self.state
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & MAX_SEED
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & MAX_SEED
        return mixed ^ (mixed >> 31)

    def below(self, limit: int) -> int:
        """A number from 0 to `limit` - 1."""
        return ((self.next() >> 32) * limit) >> 32

    def between(self, low: int, high: int) -> int:
        """A number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)


def parse_seed(seed: object) -> int:
    """Check a seed. `None` gives a random one that is short enough to read out to a class."""
    return secrets.randbits(32) if seed is None else whole_number("seed", seed, 0, MAX_SEED)


def parse_seed_text(text: str) -> int:
    """Parse a seed that came from a view as text: a JavaScript number can't hold 64 bits."""
    digits = text.strip()
    is_number = digits.isdecimal() and len(digits) <= 40
    return whole_number("seed", int(digits) if is_number else text, 0, MAX_SEED)
