"""A grid of values as a landscape. Columns run to the right, and rows away from the viewer."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.colors import to_hex
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from ...core.extras import require

require("A sweep's surface", "pythreejs")

import pythreejs as three  # noqa: E402

from .stage import INK, stage, text  # noqa: E402

SIDE, HEIGHT = 4.0, 2.4
MOST_TICKS = 8
TICK_HEIGHT, TITLE_HEIGHT = 0.2, 0.24


def surface(grid: pd.DataFrame, label: str) -> Any:
    """`grid`'s index and columns are named after their fields. A NaN leaves a hole."""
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
        _frame(vertices[known.flat]),
    ]
    if triangles := _triangles(known):
        children.append(_sheet(vertices, colors, triangles))
    return stage(children, eye=(5.6, 9.0, 8.8), target=(0, 1.35, 0))


def _spread(count: int) -> NDArray[np.float64]:
    return np.linspace(-SIDE / 2, SIDE / 2, count) if count > 1 else np.zeros(1)


def _triangles(known: NDArray[np.bool_]) -> list[int]:
    """Two for a cell with all four corners, and one for a cell with three."""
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


def _frame(vertices: NDArray[Any]) -> Any:
    """The floor's edges, the upright axis, and a stem under each point."""
    edge = SIDE / 2
    corners = [(-edge, 0, edge), (edge, 0, edge), (edge, 0, -edge), (-edge, 0, -edge)]
    lines = [*itertools.pairwise([*corners, corners[0]]), (corners[0], (-edge, HEIGHT, edge))]
    lines += [((x, 0, z), (x, y, z)) for x, y, z in vertices]
    geometry = three.BufferGeometry(attributes={"position": _attribute(np.reshape(lines, (-1, 3)))})
    material = three.LineBasicMaterial(color=INK, transparent=True, opacity=0.35)
    return three.LineSegments(geometry, material, name="frame")


def _labels(grid: pd.DataFrame, heights: Sequence[float], label: str) -> list[Any]:
    edge = SIDE / 2
    return [
        *(text(tick, (at, -0.1, edge + 0.25), TICK_HEIGHT) for at, tick in _ticks(grid.columns)),
        *(text(tick, (edge + 0.25, -0.1, -at), TICK_HEIGHT) for at, tick in _ticks(grid.index)),
        *(
            text(f"{it:,.10g}", (-edge - 0.5, HEIGHT * it / heights[-1], edge), TICK_HEIGHT)
            for it in heights
        ),
        text(str(grid.columns.name), (0, -0.25, edge + 0.9), TITLE_HEIGHT),
        text(str(grid.index.name), (edge + 1.1, -0.25, 0), TITLE_HEIGHT),
        text(label, (0, HEIGHT + 2.0, 0), TITLE_HEIGHT),
    ]


def _ticks(values: "pd.Index[Any]") -> list[tuple[float, str]]:
    every = -(-len(values) // MOST_TICKS)
    return list(
        zip(_spread(len(values)), ("off" if it is None else str(it) for it in values), strict=True)
    )[::every]
