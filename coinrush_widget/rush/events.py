"""What an action caused, as frozen values in the order in which it happened.

Slots are numbered from 0, and an `index` counts coins from the back of a slot.
"""

from dataclasses import dataclass, field

from .config import GameConfig


@dataclass(frozen=True)
class Event:
    """The base of all events. Later releases may add kinds, so ignore those you don't know."""


@dataclass(frozen=True)
class DealStarted(Event):
    """Deal `number` begins; a `Dealt` follows for each of its stacks."""

    number: int


@dataclass(frozen=True)
class Dealt(Event):
    """`count` new coins of `tier` landed at the front of `slot`."""

    slot: int
    tier: int
    count: int


@dataclass(frozen=True)
class Moved(Event):
    """`count` coins of `tier` went from the front of `source` to the front of `target`."""

    source: int
    target: int
    tier: int
    count: int


@dataclass(frozen=True)
class Merged(Event):
    """`count` coins of `tier`, from `index` on, left `slot`, at `step` of a chain.

    `minted` coins of the next tier took their place, or none if the merge was banked.
    """

    slot: int
    index: int
    tier: int
    count: int
    minted: int
    step: int
    points: int
    bonus: int = field(default=2, kw_only=True, repr=False, compare=False)

    @property
    def multiplier(self) -> int:
        """The chain's bonus, which is already counted in `points`; 1 under an own `points` rule."""
        return int(self.bonus ** (self.step - 1))


@dataclass(frozen=True)
class Flew(Event):
    """`count` new coins, from `index` on in `source`, flew to the front of `target`."""

    source: int
    index: int
    target: int
    tier: int
    count: int


@dataclass(frozen=True)
class Shuffled(Event):
    """All the coins were lifted, and laid back as `slots`."""

    slots: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class LeveledUp(Event):
    """The game reached `level`, and progress toward the next one returned to 0."""

    level: int


@dataclass(frozen=True)
class UnlockedChanged(Event):
    """The first `unlocked` slots are now in play. Only a config change can make it fewer."""

    unlocked: int


@dataclass(frozen=True)
class Configured(Event):
    """The game goes on under `config`."""

    config: GameConfig


@dataclass(frozen=True)
class GameOver(Event):
    """A deal found no room, or went past the limit, which ends the game with `score`."""

    score: int


@dataclass(frozen=True)
class Undone(Event):
    """The last action was taken back. Read the restored board from the game."""
