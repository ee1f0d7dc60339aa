"""What a won run adds to a profile."""

from dataclasses import dataclass

from .albums import Entry


@dataclass(frozen=True)
class Rewards:
    """The run's stars, and what is new to the profile. It is false if nothing was stored."""

    stars: int = 0
    magnets: tuple[Entry, ...] = ()
    emblems: tuple[Entry, ...] = ()
    cats: tuple[Entry, ...] = ()
    shuffles: int = 0
    unlocked: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.stars > 0
