"""Vector art from a city's file, as paths that SVG and a canvas both draw (js/src/kit/art.ts)."""

from .documents import Node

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
