"""How far a profile's wins have taken it through the cities."""

from collections.abc import Sequence

from ..core.checks import unknown_name
from .city import STAGES, City
from .documents import TourError
from .profiles import Profile

CITIES_FOR_MASHUP = 2


class Progress:
    """The stars that a profile has won, and the cities and stages that those unlock."""

    def __init__(self, profile: Profile, cities: Sequence[City]) -> None:
        self.profile = profile
        self.cities = cities
        self._stars: dict[tuple[str, int], int] = {}
        for win in profile.wins:
            if win.city is not None and win.stage is not None:
                best = self._stars.get((win.city, win.stage), 0)
                self._stars[win.city, win.stage] = max(best, win.stars)
        self.mashup_wins = sum(win.city is None for win in profile.wins)
        self.cleared = [city for city in cities if all(self.stars(city))]
        # A city with a win stays open, even if a new city is inserted before it.
        self.unlocked = [
            city
            for before, city in zip([None, *cities], cities, strict=False)
            if before is None or all(self.stars(before)) or any(self.stars(city))
        ]

    def stars(self, city: City) -> list[int]:
        """The most stars won in each of the city's stages, or 0 for one that has not been won."""
        return [self._stars.get((city.id, stage), 0) for stage in range(STAGES)]

    @property
    def points(self) -> int:
        return sum(self._stars.values()) + self.mashup_wins

    @property
    def is_mashup_open(self) -> bool:
        return len(self.cleared) >= CITIES_FOR_MASHUP

    def is_stage_open(self, city: City, stage: int) -> bool:
        return city in self.unlocked and all(self.stars(city)[:stage])

    def city(self, id: object) -> City:
        for city in self.cities:
            if city.id == id:
                return city
        raise TourError(unknown_name("city", id, [city.id for city in self.cities]))

    def require_city(self, city: City) -> None:
        if city not in self.unlocked:
            before = self.cities[self.cities.index(city) - 1]
            raise TourError(f"{city.id} is locked: clear the three stages of {before.id} first")

    def require_stage(self, city: City, stage: int) -> None:
        self.require_city(city)
        if not self.is_stage_open(city, stage):
            first = self.stars(city).index(0)
            raise TourError(f"stage {stage} of {city.id} is locked: win stage {first} first")

    def require_mashup(self) -> None:
        if not self.is_mashup_open:
            raise TourError(
                f"Mashup is locked: it needs {CITIES_FOR_MASHUP} cleared cities, "
                f"and this profile has {len(self.cleared)}"
            )
