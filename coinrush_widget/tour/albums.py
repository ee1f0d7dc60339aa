"""The albums of collectibles, and the rule that earns each item. Nothing here is stored."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .city import STAGES, City, Item
from .documents import Text
from .progress import Progress

AlbumName = Literal["magnets", "emblems", "cats"]


@dataclass(frozen=True)
class Entry:
    """One collectible: its `id`, `city` and `name`, whether it is `owned`, and a `hint` at how."""

    id: str
    city: str
    name: str
    owned: bool
    hint: str


@dataclass(frozen=True)
class Album:
    """All the collectibles of one kind as `entries`, with the counts `owned` and `total`."""

    entries: tuple[Entry, ...]

    @property
    def owned(self) -> int:
        return sum(entry.owned for entry in self.entries)

    @property
    def total(self) -> int:
        return len(self.entries)

    def __repr__(self) -> str:
        return f"<Album: {self.owned} of {self.total}>"


@dataclass(frozen=True)
class Rewards:
    """What a win earned. It is false if no win was stored.

    It has the `stars`, the new `magnets`, `emblems` and `cats` as entries, the `shuffles`, and the
    ids of the newly `unlocked` cities.
    """

    stars: int = 0
    magnets: tuple[Entry, ...] = ()
    emblems: tuple[Entry, ...] = ()
    cats: tuple[Entry, ...] = ()
    shuffles: int = 0
    unlocked: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.stars > 0


class ItemStatus(NamedTuple):
    """Whether a profile owns `item`, and how to get it. An `Entry` is its public, English form."""

    item: Item
    owned: bool
    hint: Text

    def entry(self) -> Entry:
        return Entry(self.item.id, self.item.city, self.item.name.en, self.owned, self.hint.en)


def _magnets(progress: Progress, city: City) -> Iterator[ItemStatus]:
    drawn = {win.magnet for win in progress.profile.wins}
    en, zh = city.name
    for index, magnet in enumerate(city.magnets):
        if index < STAGES:
            hint = Text(f"Win stage {index + 1} of {en}", f"通过{zh}第 {index + 1} 关")
            yield ItemStatus(magnet, magnet.id in drawn or progress.stars(city)[index] > 0, hint)
        elif city in progress.unlocked:
            yield ItemStatus(
                magnet, magnet.id in drawn, Text("Draw it in Mashup", "在混搭模式中抽取")
            )
        else:
            hint = Text(f"Draw it in Mashup once {en} is open", f"解锁{zh}后，在混搭模式中抽取")
            yield ItemStatus(magnet, magnet.id in drawn, hint)


def _emblems(progress: Progress, city: City) -> Iterator[ItemStatus]:
    seen = {emblem for win in progress.profile.wins for emblem in win.emblems}
    en, zh = city.name
    for tier, emblem in enumerate(city.emblems, 1):
        hint = Text(
            f"Win a run with {en}'s coin {tier} on the tray", f"见到{zh}的 {tier} 号硬币并获胜"
        )
        yield ItemStatus(emblem, emblem.id in seen, hint)


def _cats(progress: Progress, city: City) -> Iterator[ItemStatus]:
    en, zh = city.name
    hint = Text(f"Win all three stages of {en}", f"通过{zh}的全部三关")
    yield ItemStatus(city.cat, city in progress.cleared, hint)


RULES: dict[AlbumName, Callable[[Progress, City], Iterator[ItemStatus]]] = {
    "magnets": _magnets,
    "emblems": _emblems,
    "cats": _cats,
}


def item_statuses(progress: Progress) -> dict[AlbumName, list[ItemStatus]]:
    """Apply each album's rule to every city."""
    return {
        album: [status for city in progress.cities for status in rule(progress, city)]
        for album, rule in RULES.items()
    }


def albums(progress: Progress) -> dict[str, Album]:
    return {
        album: Album(tuple(status.entry() for status in found))
        for album, found in item_statuses(progress).items()
    }
