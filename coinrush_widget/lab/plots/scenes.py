"""The pythreejs scenes: a tray of coins, and a sweep as a surface.

x runs to the right, y up, and z toward the viewer.
"""

import itertools
import math
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pythreejs as three
from matplotlib import colormaps
from matplotlib.colors import to_hex
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from ...rush.formats.svg import COLUMNS
from ...rush.position import SLOT_COUNT, Position

Point = tuple[float, float, float]

VIEW_WIDTH, VIEW_HEIGHT = 680, 480
BACKGROUND = "#F7F5EC"
INK = "#2B2A26"


def _renderer(children: Iterable[Any], eye: Point, target: Point) -> Any:
    """Add lights and an orbiting camera to some objects."""
    lights = [
        three.AmbientLight(name="ambient light", intensity=0.6),
        three.DirectionalLight(name="sun", position=(-3, 10, 6), intensity=0.5),
    ]
    # The controls open facing the origin whatever their target, so move the scene instead.
    shift = tuple(-at for at in target)
    from_target = tuple(at + by for at, by in zip(eye, shift, strict=True))
    camera = three.PerspectiveCamera(position=from_target, fov=30, aspect=VIEW_WIDTH / VIEW_HEIGHT)
    if colab := sys.modules.get("google.colab.output"):
        colab.enable_custom_widget_manager()
    return three.Renderer(
        scene=three.Scene(children=[*children, *lights], background=BACKGROUND, position=shift),
        camera=camera,
        controls=[three.OrbitControls(controlling=camera)],
        width=VIEW_WIDTH,
        height=VIEW_HEIGHT,
        antialias=True,
    )


def _text(words: str, position: Point, height: float, color: str = INK) -> Any:
    """A label that always faces the camera."""
    texture = three.TextTexture(string=words, color=color, size=64, squareTexture=True)
    material = three.SpriteMaterial(map=texture, transparent=True, depthWrite=False)
    side = _text_width(words, height)
    return three.Sprite(material, name=words, position=position, scale=(side, side, 1))


def _text_width(words: str, height: float) -> float:
    """An estimate: the texture is a square that fits the words, and pythreejs gives no measure."""
    return height * max(1, 0.55 * len(words))


ROWS = SLOT_COUNT // COLUMNS
SLOT_WIDTH, SLOT_LENGTH = 1.0, 2.1
COIN_RADIUS = 0.38
ROLL_LENGTH = 1.45
COIN_LEAN = math.radians(25)
TRAY_COLOR, OPEN_COLOR, LOCKED_COLOR = "#E4DFC4", "#C9C3A4", "#8A8A8A"


def tray(position: Position) -> Any:
    """A scene of the tray and its coins."""
    base = three.Mesh(
        three.BoxBufferGeometry(COLUMNS * SLOT_WIDTH + 0.2, 0.3, ROWS * SLOT_LENGTH + 0.2),
        three.MeshLambertMaterial(color=TRAY_COLOR),
        name="tray",
        position=(0, -0.16, 0),
    )
    parts = _TrayParts(position)
    slots = [parts.slot(slot) for slot in range(SLOT_COUNT)]
    return _renderer([base, *slots], eye=(0, 9.5, 9), target=(0, 0, 0.3))


class _TrayParts:
    """Builds the slots' meshes. They share geometries and materials, since each is a widget."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._pitch = ROLL_LENGTH / max(position.config.slot_capacity, *map(len, position.slots))
        self._coin = three.CylinderBufferGeometry(COIN_RADIUS, COIN_RADIUS, self._pitch * 0.6, 32)
        self._well = three.BoxBufferGeometry(SLOT_WIDTH - 0.12, 0.02, SLOT_LENGTH - 0.12)
        self._open = three.MeshLambertMaterial(color=OPEN_COLOR)
        self._locked = three.MeshLambertMaterial(color=LOCKED_COLOR)
        self._metals = {
            tier: three.MeshPhongMaterial(color=position.config.palette[tier - 1], shininess=60)
            for tier in set().union(*position.slots)
        }

    def slot(self, slot: int) -> Any:
        coins = self._position.slots[slot]
        is_open = slot < self._position.unlocked
        children = [three.Mesh(self._well, self._open if is_open else self._locked, name="well")]
        children += [self._coin_at(index, tier) for index, tier in enumerate(coins)]
        if coins:
            _, height, depth = children[-1].position
            children.append(_text(str(coins[-1]), (0, height + 0.2, depth + 0.2), 0.4))
        row, column = divmod(slot, COLUMNS)
        place = (column - (COLUMNS - 1) / 2) * SLOT_WIDTH, 0, ((ROWS - 1) / 2 - row) * SLOT_LENGTH
        return three.Group(children=children, name=f"slot {slot}", position=place)

    def _coin_at(self, index: int, tier: int) -> Any:
        half_turn = (math.pi / 2 - COIN_LEAN) / 2
        return three.Mesh(
            self._coin,
            self._metals[tier],
            name=f"tier {tier}",
            position=(0, COIN_RADIUS * math.cos(COIN_LEAN), index * self._pitch - ROLL_LENGTH / 2),
            quaternion=(math.sin(half_turn), 0, 0, math.cos(half_turn)),
        )


SIDE, HEIGHT = 4.0, 2.4
EYE = (5.6, 9.0, 8.8)
MOST_TICKS = 8
TICK_HEIGHT, TITLE_HEIGHT = 0.2, 0.24


def surface(grid: pd.DataFrame, label: str) -> Any:
    """A scene of a grid of values as a landscape, with a hole for each NaN.

    Columns run across, and rows away from the viewer, each in the direction that makes the slope
    face the viewer. The axes take the names of the grid's index and columns.
    """
    grid = _facing_the_viewer(grid)
    values = grid.to_numpy(float)
    heights = MaxNLocator(4).tick_values(0, np.nanmax(values) or 1)
    top = heights[-1]
    across, away = np.meshgrid(_spread(len(grid.columns)), -_spread(len(grid.index)))
    vertices = np.stack([across, np.nan_to_num(values) / top * HEIGHT, away], -1).reshape(-1, 3)
    colors = colormaps["viridis"](vertices[:, 1] / HEIGHT)[:, :3]
    known = ~np.isnan(values)

    ball = three.SphereBufferGeometry(0.05, 12, 8)
    points = [
        three.Mesh(ball, three.MeshBasicMaterial(color=to_hex(color)), position=tuple(vertex))
        for vertex, color in zip(vertices[known.flat], colors[known.flat], strict=True)
    ]
    children = [
        three.Group(children=points, name="points"),
        three.Group(children=_labels(grid, heights, label), name="labels"),
        _frame(vertices.reshape(*known.shape, 3), known, len(heights)),
    ]
    if triangles := _triangles(known):
        children.append(_sheet(vertices, colors, triangles))
    return _renderer(children, eye=EYE, target=(0, 1.35, 0))


def _facing_the_viewer(grid: pd.DataFrame) -> pd.DataFrame:
    """Put the high side at the back and the left, or the viewer would look along the slope."""
    values = grid.to_numpy(float)
    away, rightward = (np.nansum(np.diff(values, axis=axis)) for axis in (0, 1))
    return grid.iloc[:: -1 if away < 0 else 1, :: -1 if rightward > 0 else 1]


def _spread(count: int) -> NDArray[np.float64]:
    return np.linspace(-SIDE / 2, SIDE / 2, count) if count > 1 else np.zeros(1)


def _triangles(known: NDArray[np.bool_]) -> list[int]:
    """Vertex indices: two triangles for a cell with four known corners, and one for three."""
    rows, columns = known.shape
    found = []
    for row, column in itertools.product(range(rows - 1), range(columns - 1)):
        first = row * columns + column
        corners = [
            at for at in (first, first + 1, first + columns + 1, first + columns) if known.flat[at]
        ]
        for last in range(2, len(corners)):
            found += [corners[0], corners[last - 1], corners[last]]
    return found


def _attribute(array: Any, dtype: str = "float32") -> Any:
    return three.BufferAttribute(np.asarray(array, dtype), normalized=False)


def _sheet(vertices: NDArray[Any], colors: NDArray[Any], triangles: list[int]) -> Any:
    geometry = three.BufferGeometry(
        attributes={"position": _attribute(vertices), "color": _attribute(colors)},
        index=_attribute(triangles, "uint32"),
    )
    material = three.MeshPhongMaterial(
        vertexColors="VertexColors", side="DoubleSide", flatShading=True, shininess=5
    )
    return three.Mesh(geometry, material, name="surface")


def _frame(points: NDArray[Any], known: NDArray[np.bool_], ticks: int) -> Any:
    """The floor's edges, the heights along the far walls, and the points' stems and net."""
    edge = SIDE / 2
    corners = [(-edge, 0, edge), (edge, 0, edge), (edge, 0, -edge), (-edge, 0, -edge)]
    lines = [*itertools.pairwise([*corners, corners[0]]), (corners[0], (-edge, HEIGHT, edge))]
    for height in np.linspace(0, HEIGHT, ticks)[1:]:
        lines += itertools.pairwise((x, height, z) for x, _, z in (corners[0], *corners[:1:-1]))
    lines += [((x, 0, z), (x, y, z)) for x, y, z in points[known]]
    lifted = np.add(points, (0, 0.01, 0))  # Or the surface would hide half of each line.
    for rows, are_known in (lifted, known), (lifted.swapaxes(0, 1), known.T):
        both = are_known[:-1] & are_known[1:]
        lines += zip(rows[:-1][both], rows[1:][both], strict=True)
    geometry = three.BufferGeometry(attributes={"position": _attribute(np.reshape(lines, (-1, 3)))})
    material = three.LineBasicMaterial(color=INK, transparent=True, opacity=0.35)
    return three.LineSegments(geometry, material, name="frame")


def _labels(grid: pd.DataFrame, heights: Sequence[float], label: str) -> list[Any]:
    edge, left, right = SIDE / 2, -1, 1
    labels = [_label(label, (0, HEIGHT + 2.1, 0), TITLE_HEIGHT)]
    for at, tick in _ticks(grid.columns):
        labels.append(_label(tick, (at, -0.1, edge + 0.15), TICK_HEIGHT, left))
    for at, tick in _ticks(grid.index):
        labels.append(_label(tick, (edge + 0.15, -0.1, -at), TICK_HEIGHT, right))
    for value in heights:
        place = (-edge - 0.15, HEIGHT * value / heights[-1], edge)
        labels.append(_label(f"{value:,.10g}", place, TICK_HEIGHT, left))
    labels.append(_label(str(grid.columns.name), (0.2, -0.25, edge + 0.9), TITLE_HEIGHT, left))
    labels.append(_label(str(grid.index.name), (edge + 0.9, -0.25, 0), TITLE_HEIGHT, right))
    return labels


def _label(words: str, anchor: Point, height: float, direction: int = 0) -> Any:
    """Words on a light plate, which keeps them legible in front of the surface.

    As first seen, the words lie left of `anchor` if `direction` is -1, and right of it if 1.
    """
    width = _text_width(words, height)
    rightward = np.cross((0, 1, 0), EYE) / math.hypot(EYE[0], EYE[2])
    text = _text(words, tuple(anchor + rightward * direction * width / 2), height)
    # What is opaque is drawn first, which puts the plate under the words.
    paint = three.SpriteMaterial(color=BACKGROUND, transparent=False)
    text.children = [three.Sprite(paint, scale=(1, height / width, 1))]
    return text


def _ticks(values: "pd.Index[Any]") -> list[tuple[float, str]]:
    every = -(-len(values) // MOST_TICKS)
    return list(
        zip(_spread(len(values)), ("off" if it is None else str(it) for it in values), strict=True)
    )[::every]
