"""What earns each collectible. Neither the screens nor the stored wins know these rules."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .city import STAGES, City, Item
from .documents import Text
from .progress import Progress

AlbumName = Literal["magnets", "emblems", "cats"]


@dataclass(frozen=True)
class Entry:
    """A place in an album. `hint` says how to get it."""

    id: str
    city: str
    name: str
    owned: bool
    hint: str


@dataclass(frozen=True)
class Album:
    entries: tuple[Entry, ...]

    @property
    def owned(self) -> int:
        return sum(entry.owned for entry in self.entries)

    @property
    def total(self) -> int:
        return len(self.entries)

    def __repr__(self) -> str:
        return f"<Album: {self.owned} of {self.total}>"


class Claim(NamedTuple):
    item: Item
    owned: bool
    hint: Text

    def entry(self) -> Entry:
        return Entry(self.item.id, self.item.city, self.item.name.en, self.owned, self.hint.en)


def _magnets(progress: Progress, city: City) -> Iterator[Claim]:
    drawn = {win.magnet for win in progress.profile.wins}
    en, zh = city.name
    for index, magnet in enumerate(city.magnets):
        if index < STAGES:
            hint = Text(f"Win stage {index + 1} of {en}", f"通过{zh}第 {index + 1} 关")
            yield Claim(magnet, magnet.id in drawn or progress.stars(city)[index] > 0, hint)
        elif city in progress.unlocked:
            yield Claim(magnet, magnet.id in drawn, Text("Draw it in Mashup", "在混搭模式中抽取"))
        else:
            hint = Text(f"Draw it in Mashup once {en} is open", f"解锁{zh}后，在混搭模式中抽取")
            yield Claim(magnet, magnet.id in drawn, hint)


def _emblems(progress: Progress, city: City) -> Iterator[Claim]:
    seen = {emblem for win in progress.profile.wins for emblem in win.emblems}
    en, zh = city.name
    for tier, emblem in enumerate(city.emblems, 1):
        hint = Text(
            f"Win a run with {en}'s coin {tier} on the tray", f"见到{zh}的 {tier} 号硬币并获胜"
        )
        yield Claim(emblem, emblem.id in seen, hint)


def _cats(progress: Progress, city: City) -> Iterator[Claim]:
    en, zh = city.name
    hint = Text(f"Win all three stages of {en}", f"通过{zh}的全部三关")
    yield Claim(city.cat, city in progress.cleared, hint)


RULES: dict[AlbumName, Callable[[Progress, City], Iterator[Claim]]] = {
    "magnets": _magnets,
    "emblems": _emblems,
    "cats": _cats,
}


def claims(progress: Progress) -> dict[AlbumName, list[Claim]]:
    return {
        album: [claim for city in progress.cities for claim in rule(progress, city)]
        for album, rule in RULES.items()
    }


def albums(progress: Progress) -> dict[str, Album]:
    return {
        album: Album(tuple(claim.entry() for claim in found))
        for album, found in claims(progress).items()
    }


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
