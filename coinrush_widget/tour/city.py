"""Cities, each read from a data file."""

import functools
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..core.colors import parse_color
from ..core.rng import SplitMix64
from ..rush.config import GameConfig, parse_colors
from .documents import Node, Text, TourError, reading
from .stages import TIERS, Goal, Stage, parse_stage, tidy_tally

MAX_SHAPES = 1_000
REACH = 1_000

Layer = tuple[str, str, float]
"""Path data, a colour, and the width of its line; with a width of 0 it is filled."""
Art = tuple[Layer, ...]

_SHAPES = {
    "path": '["path", colour, data]',
    "line": '["line", colour, width, data]',
    "ellipse": '["ellipse", colour, cx, cy, rx, ry]',
    "rect": '["rect", colour, x, y, width, height, corner radius]',
}


def parse_art(node: Node) -> Art:
    return tuple(_parse_shape(shape) for shape in node.items(1, MAX_SHAPES))


def _parse_shape(node: Node) -> Layer:
    kind, color, *rest = node.items(3, 7)
    paint = color.matching("#([0-9a-fA-F]{2}){3,4}", "a colour like '#CD7F32' or '#CD7F3280'")
    match kind.value, rest:
        case "path", [data]:
            return _path_data(data), paint, 0
        case "line", [width, data]:
            return _path_data(data), paint, width.real(0.1, REACH)
        case "ellipse", [cx, cy, across, down]:
            x, y, rx, ry = _coordinate(cx), _coordinate(cy), _size(across), _size(down)
            half = f"a{rx:g} {ry:g} 0 1 0 "
            return f"M{x - rx:g} {y:g}{half}{2 * rx:g} 0{half}{-2 * rx:g} 0z", paint, 0
        case "rect", [left, top, *sizes] if len(sizes) == 3:
            return _rounded(_coordinate(left), _coordinate(top), *map(_size, sizes)), paint, 0
    raise node.refuse(_SHAPES.get(str(kind.value), " or ".join(_SHAPES.values())))


def _path_data(node: Node) -> str:
    return node.matching(r"\s*[Mm][MmLlHhVvCcSsQqTtAaZzEe0-9\s,.+-]+", "SVG path data")


def _coordinate(node: Node) -> float:
    return node.real(-REACH, REACH)


def _size(node: Node) -> float:
    return node.real(0, REACH)


def _rounded(x: float, y: float, width: float, height: float, radius: float) -> str:
    r = min(radius, width / 2, height / 2)
    across, down, turn = width - 2 * r, height - 2 * r, f"a{r:g} {r:g} 0 0 1 "
    return (
        f"M{x + r:g} {y:g}h{across:g}{turn}{r:g} {r:g}v{down:g}{turn}{-r:g} {r:g}"
        f"h{-across:g}{turn}{-r:g} {-r:g}v{-down:g}{turn}{r:g} {-r:g}z"
    )


BUILT_IN = Path(__file__).with_name("cities")
VERSION = 1
MAX_BYTES = 2_000_000
STAGES, MAGNETS = 3, 4


@dataclass(frozen=True)
class Item:
    """An emblem, a magnet or a cat. Its `id` starts with its city's."""

    id: str
    city: str
    name: Text
    art: Art


@dataclass(frozen=True, eq=False)
class City:
    id: str
    order: int
    name: Text
    motto: Text
    sky: tuple[str, ...]
    palette: tuple[str, ...]
    skyline: Art
    stages: tuple[Stage, ...]
    emblems: tuple[Item, ...]
    magnets: tuple[Item, ...]
    cat: Item

    @property
    def items(self) -> tuple[Item, ...]:
        return *self.emblems, *self.magnets, self.cat


def load_cities(folder: Path | None) -> tuple[City, ...]:
    """The built-in cities and those in `folder`, in the order of the tour."""
    cities = {city.id: city for city in _built_in()}
    for path in _city_files(folder) if folder else ():
        city = read_city(path)
        if cities.setdefault(city.id, city) is not city:
            raise TourError(f"cannot open {path}: id {city.id!r} is another city's")
    return tuple(sorted(cities.values(), key=lambda city: (city.order, city.id)))


@functools.cache
def _built_in() -> tuple[City, ...]:
    return tuple(map(read_city, _city_files(BUILT_IN)))


def _city_files(folder: Path) -> list[Path]:
    # Editors and macOS leave hidden files beside the real ones.
    visible = (path for path in folder.iterdir() if not path.name.startswith("."))
    return sorted(path for path in visible if path.suffix.lower() == ".json")


def read_city(path: Path) -> City:
    with reading(path, "city", VERSION, MAX_BYTES) as root:
        names = "id order name motto sky palette skyline stages emblems magnets cat"
        fields = root.fields(*names.split())
        id = fields["id"].id()
        colors = [color.value for color in fields["palette"].items(TIERS, TIERS)]
        palette = parse_colors("palette", colors)
        city = City(
            id,
            fields["order"].whole(-(10**6), 10**6),
            fields["name"].text(),
            fields["motto"].text(),
            tuple(parse_color(color.place, color.value) for color in fields["sky"].items(2, 2)),
            palette,
            parse_art(fields["skyline"]),
            tuple(parse_stage(it, palette) for it in fields["stages"].items(STAGES, STAGES)),
            tuple(_parse_item(it, id) for it in fields["emblems"].items(TIERS, TIERS)),
            tuple(_parse_item(it, id) for it in fields["magnets"].items(MAGNETS, MAGNETS)),
            _parse_item(fields["cat"], id),
        )
        ((commonest, count),) = Counter(item.id for item in city.items).most_common(1)
        if count > 1:
            raise ValueError(f"emblems, magnets and cat must differ in id, but {commonest} repeats")
        return city


def _parse_item(node: Node, city: str) -> Item:
    fields = node.fields("id", "name", "art")
    return Item(
        f"{city}/{fields['id'].id()}", city, fields["name"].text(), parse_art(fields["art"])
    )


SPARE_DEALS = 2
TWO_STAR_MARGIN = 1.35
# In moves of the tidy bot: long enough to be a game, and short enough for a break.
FAIR_LENGTH = range(30, 91)
# Keep the stage, the coins and the prize apart from each other and from the game's own deals.
STAGE_SALT, COIN_SALT, PRIZE_SALT = 0x57A6E << 40, 0xC0175 << 40, 0x9512E << 40


def make_stage(seed: int) -> Stage:
    """The first of a row of candidates that the tidy bot wins, at a fair length."""
    rng = SplitMix64(seed ^ STAGE_SALT)
    while True:
        stage = _candidate(seed, rng)
        tally = tidy_tally(stage)
        if tally.outcome == "won" and tally.moves in FAIR_LENGTH:
            return replace(
                stage,
                deals=tally.deals + SPARE_DEALS,
                three_stars=tally.moves,
                two_stars=math.ceil(tally.moves * TWO_STAR_MARGIN),
            )


def _candidate(seed: int, rng: SplitMix64) -> Stage:
    config = GameConfig(
        merge_threshold=rng.between(5, 7),
        slot_capacity=rng.between(8, 11),
        starting_slots=rng.between(4, 6),
        level_up_frequency=rng.between(3, 4),
        deal_batch_multiplier=rng.between(5, 7) / 4,
    )
    goals = (
        Goal("mint", 2 * rng.between(2, 4), rng.between(4, 6)),
        Goal("chain", rng.between(3, 4)),
        Goal("score", 1000 * rng.between(5, 15)),
    )
    return Stage(config, seed, goals[rng.below(len(goals))], 20, 0, 0)


def mix_emblems(seed: int, cities: Sequence[City]) -> tuple[Item, ...]:
    """The cities take turns in a random order, so that even the two lowest tiers are a mix."""
    rng = SplitMix64(seed ^ COIN_SALT)
    order = sorted(cities, key=lambda _: rng.next())
    return tuple(order[index % len(order)].emblems[index] for index in range(TIERS))


def draw_magnet(seed: int, earlier_wins: int, cities: Sequence[City]) -> Item:
    """Winning one seed again draws anew."""
    rng = SplitMix64(SplitMix64(seed ^ PRIZE_SALT).next() + earlier_wins)
    magnets = [magnet for city in cities for magnet in city.magnets]
    return magnets[rng.below(len(magnets))]
