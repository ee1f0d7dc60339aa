"""One player's City Tour. A `Tour` caches nothing: it reads the store for every answer."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timezone
from typing import Any

from ..core.checks import short_repr, true_or_false, whole_number
from ..core.files import parse_path
from ..core.listeners import Listeners
from ..core.rng import parse_seed
from . import mashup
from .albums import Album, Rewards, albums
from .city import STAGES, load_cities
from .documents import TourError
from .profiles import (
    Profile,
    Win,
    changing_profile,
    read_profile,
    read_profile_file,
    read_team_members,
    write_profile_file,
)
from .progress import Progress
from .run import Run, RunStatus, Ticket, erase_saved_runs, status_of, ticket_of

DEFAULT_PROFILE = "Player"
MAX_NAME_LENGTH = 100

# Keyed by profile name, so that a widget follows every Tour of its profile in this kernel.
_LISTENERS: defaultdict[str, Listeners[None]] = defaultdict(Listeners)


class Tour:
    """The campaign of the player named `profile`. `cities` is a folder of more city files.

    Kernels can share a profile. Its name has 1 to 100 characters; case matters, and surrounding
    spaces don't. An unusable database raises `OSError`, and a run can then be finished later.
    """

    def __init__(
        self, profile: str = DEFAULT_PROFILE, *, cities: str | os.PathLike[str] | None = None
    ) -> None:
        self._name = _parse_name(profile)
        self._cities = load_cities(None if cities is None else parse_path("cities", cities))

    # Reading the profile

    @property
    def profile(self) -> str:
        """The player's name."""
        return self._name

    @property
    def cities(self) -> list[str]:
        """The ids of all cities, in order."""
        return [city.id for city in self._cities]

    @property
    def unlocked(self) -> list[str]:
        """The ids of the open cities."""
        return [city.id for city in self._progress().unlocked]

    @property
    def cleared(self) -> list[str]:
        """The ids of the cities whose three stages are won."""
        return [city.id for city in self._progress().cleared]

    @property
    def team(self) -> str | None:
        """The id of the team's city, or `None`."""
        return read_profile(self._name).team

    @property
    def shuffles(self) -> int:
        """How many shuffles there are to spend."""
        return read_profile(self._name).shuffles

    def stars(self, city: str) -> list[int]:
        """The most stars won in each of the city's stages, or 0 for one that has not been won."""
        progress = self._progress()
        return progress.stars(progress.city(city))

    def albums(self) -> dict[str, Album]:
        """The albums of magnets, emblems and cats, by those names."""
        return albums(self._progress())

    def standings(self) -> list[dict[str, Any]]:
        """`rank`, `profile`, `team` and `points` of this computer's profiles that have a team."""
        members = [(Progress(it, self._cities).points, it) for it in read_team_members()]
        members.sort(key=lambda member: (-member[0], member[1].name))
        ranked = [points for points, _ in members]
        return [
            {
                "rank": 1 + ranked.index(points),
                "profile": it.name,
                "team": it.team,
                "points": points,
            }
            for points, it in members
        ]

    def __repr__(self) -> str:
        return f"<Tour of {self._name!r}>"

    # Playing

    def start_stage(self, city: str, stage: int) -> Run:
        """Start a run of an unlocked city's stage, which is 0, 1 or 2."""
        progress = self._progress()
        place, index = progress.city(city), whole_number("stage", stage, 0, STAGES - 1, TourError)
        progress.require_stage(place, index)
        ticket = Ticket(self._name, (place.id, index), place.stages[index], place.emblems)
        return Run(ticket, self._spend_shuffle)

    def start_mashup(self, seed: int | None = None) -> Run:
        """Start a run of the stage that `seed` generates, or of a random one."""
        seed, progress = parse_seed(seed), self._progress()
        progress.require_mashup()
        emblems = mashup.mix_emblems(seed, progress.unlocked)
        return Run(Ticket(self._name, None, mashup.make_stage(seed), emblems), self._spend_shuffle)

    def finish(self, run: Run) -> Rewards:
        """Store a won run and return its rewards. An unwon or already stored run earns none."""
        if not isinstance(run, Run):
            raise TypeError(
                f"run must come from start_stage or start_mashup, not {short_repr(run)}"
            )
        ticket, status = ticket_of(run), status_of(run)
        if ticket.profile != self._name:
            raise TourError(f"this run belongs to the profile {ticket.profile!r}")
        with ticket.storing:
            if ticket.rewards is not None or status.tally.outcome != "won":
                return Rewards()
            with changing_profile(self._name) as profile:
                rewards = _add_win(ticket, status, Progress(profile, self._cities))
            ticket.rewards = rewards
        _LISTENERS[self._name].tell(None)
        return rewards

    def join_team(self, city: str) -> None:
        """Choose an unlocked city's team. The choice is final."""
        with self._changing() as profile:
            if profile.team is not None:
                raise TourError(f"{self._name!r} is in the team of {profile.team}, which is final")
            progress = Progress(profile, self._cities)
            chosen = progress.city(city)
            progress.require_city(chosen)
            profile.team = chosen.id

    # Exporting and erasing

    def export_profile(self, path: str | os.PathLike[str]) -> None:
        """Write the profile as JSON, without the run in progress."""
        write_profile_file(path, read_profile(self._name))

    def import_profile(self, path: str | os.PathLike[str], *, replace: bool = False) -> None:
        """Make an exported profile this one. Progress that would be lost needs `replace=True`."""
        replace, imported = true_or_false("replace", replace), read_profile_file(path, self._name)
        with self._changing() as profile:
            loses_nothing = (
                imported.has_wins_of(profile)
                and profile.team in (None, imported.team)
                and profile.shuffles_spent <= imported.shuffles_spent
            )
            if not (replace or loses_nothing):
                raise TourError(
                    f"{self._name!r} has progress that {os.fspath(path)} lacks; pass replace=True "
                    "to overwrite it, or import into a Tour of another profile"
                )
            vars(profile).update(vars(imported))

    def reset_profile(self) -> None:
        """Erase this profile's wins, team, shuffles and saved runs. Best scores are kept."""
        erase_saved_runs(self._name)
        with self._changing() as profile:
            vars(profile).update(vars(Profile(self._name)))

    def _subscribe(self, listener: Callable[[None], object]) -> Callable[[], None]:
        """Call `listener` after any `Tour` in this kernel has changed the profile."""
        return _LISTENERS[self._name].add(listener)

    def _progress(self) -> Progress:
        """The profile as it is stored now, with the cities."""
        return Progress(read_profile(self._name), self._cities)

    def _spend_shuffle(self) -> None:
        with self._changing() as profile:
            if profile.shuffles < 1:
                raise TourError("there is no shuffle to spend; a Mashup win may bring one")
            profile.shuffles_spent += 1

    @contextmanager
    def _changing(self) -> Iterator[Profile]:
        with changing_profile(self._name) as profile:
            yield profile
        _LISTENERS[self._name].tell(None)


# What the widget may do with a tour, besides what users may.

follow_tour = Tour._subscribe
progress_of = Tour._progress


def _add_win(ticket: Ticket, status: RunStatus, before: Progress) -> Rewards:
    """Add a won run to `before.profile`, and return what it earns.

    The stage must still be unlocked: the profile may have been reset since the run began.
    If another widget has won the same run, the better win stays, and no prize is given again.
    """
    profile = before.profile
    owned = {it.id for album in albums(before).values() for it in album.entries if it.owned}
    magnet = None
    if ticket.place is None:
        before.require_mashup()
        magnet = mashup.draw_magnet(ticket.stage.seed, before.mashup_wins, before.unlocked).id
    else:
        before.require_stage(before.city(ticket.place[0]), ticket.place[1])
    tally, (city, stage) = status.tally, ticket.place or (None, None)
    win = Win(
        ticket.id,
        city,
        stage,
        status.stars,
        tally.moves,
        tally.score,
        emblems=tuple(ticket.emblems[tier - 1].id for tier in sorted(tally.tiers)),
        magnet=magnet,
        shuffles=int(magnet in owned),
        won_at=datetime.now(timezone.utc).isoformat(timespec="seconds"),
    )
    if earlier := profile.win_of(ticket.id):
        profile.wins[profile.wins.index(earlier)] = earlier.merged_with(win)
    else:
        profile.wins.append(win)
    after = Progress(profile, before.cities)
    new = {
        name: tuple(it for it in album.entries if it.owned and it.id not in owned)
        for name, album in albums(after).items()
    }
    opened = tuple(city.id for city in after.unlocked if city not in before.unlocked)
    shuffles = 0 if earlier else win.shuffles
    return Rewards(win.stars, new["magnets"], new["emblems"], new["cats"], shuffles, opened)


def _parse_name(name: object) -> str:
    """Check a profile's name, and normalise its accents and surrounding spaces."""
    if not isinstance(name, str):
        raise TypeError(f"profile must be a name, not {short_repr(name)}")
    tidied = unicodedata.normalize("NFC", name).strip()
    if not 1 <= len(tidied) <= MAX_NAME_LENGTH:
        raise TourError(f"a profile's name must have 1 to {MAX_NAME_LENGTH} characters")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in tidied):
        raise TourError(f"a profile's name must be one line of plain text, not {short_repr(name)}")
    return tidied
