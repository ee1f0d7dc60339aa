"""Cities, with their stages, collectibles and art. Each is read from a JSON file."""

import functools
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ..core.colors import parse_color
from ..rush.config import parse_colors
from .documents import Node, Text, TourError, reading
from .stages import TIERS, Stage, parse_stage

BUILT_IN = Path(__file__).with_name("cities")
VERSION = 1
MAX_BYTES = 2_000_000
STAGES, MAGNETS = 3, 4
MAX_SHAPES = 1_000
MAX_COORDINATE = 1_000

Layer = tuple[str, str, float]
"""SVG path data, a colour and a line width. A width of 0 fills the path."""
Art = tuple[Layer, ...]

# How each shape is written, for error messages.
_SHAPES = {
    "path": '["path", colour, data]',
    "line": '["line", colour, width, data]',
    "ellipse": '["ellipse", colour, cx, cy, rx, ry]',
    "rect": '["rect", colour, x, y, width, height, corner radius]',
}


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
            _parse_art(fields["skyline"]),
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
        f"{city}/{fields['id'].id()}", city, fields["name"].text(), _parse_art(fields["art"])
    )


def _parse_art(node: Node) -> Art:
    return tuple(_parse_shape(shape) for shape in node.items(1, MAX_SHAPES))


def _parse_shape(node: Node) -> Layer:
    kind, color, *rest = node.items(3, 7)
    paint = color.matching("#([0-9a-fA-F]{2}){3,4}", "a colour like '#CD7F32' or '#CD7F3280'")
    match kind.value, rest:
        case "path", [data]:
            return _path_data(data), paint, 0
        case "line", [width, data]:
            return _path_data(data), paint, width.real(0.1, MAX_COORDINATE)
        case "ellipse", [cx, cy, across, down]:
            x, y, rx, ry = _coordinate(cx), _coordinate(cy), _size(across), _size(down)
            half = f"a{rx:g} {ry:g} 0 1 0 "
            return f"M{x - rx:g} {y:g}{half}{2 * rx:g} 0{half}{-2 * rx:g} 0z", paint, 0
        case "rect", [left, top, *sizes] if len(sizes) == 3:
            return _rounded_rect(_coordinate(left), _coordinate(top), *map(_size, sizes)), paint, 0
    raise node.refuse(_SHAPES.get(str(kind.value), " or ".join(_SHAPES.values())))


def _path_data(node: Node) -> str:
    return node.matching(r"\s*[Mm][MmLlHhVvCcSsQqTtAaZzEe0-9\s,.+-]+", "SVG path data")


def _coordinate(node: Node) -> float:
    return node.real(-MAX_COORDINATE, MAX_COORDINATE)


def _size(node: Node) -> float:
    return node.real(0, MAX_COORDINATE)


def _rounded_rect(x: float, y: float, width: float, height: float, radius: float) -> str:
    r = min(radius, width / 2, height / 2)
    across, down, turn = width - 2 * r, height - 2 * r, f"a{r:g} {r:g} 0 0 1 "
    return (
        f"M{x + r:g} {y:g}h{across:g}{turn}{r:g} {r:g}v{down:g}{turn}{-r:g} {r:g}"
        f"h{-across:g}{turn}{-r:g} {-r:g}v{-down:g}{turn}{r:g} {-r:g}z"
    )
