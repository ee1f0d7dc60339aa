import itertools

import numpy as np
import pandas as pd
import pytest

from coinrush_widget import Game, GameConfig
from coinrush_widget.lab.inspection import inspect
from coinrush_widget.lab.plots.scenes import HEIGHT, surface


def parts(view):
    return {child.name: child for child in view.scene.children}


def coins(slot):
    return [child for child in slot.children if child.name.startswith("tier")]


def test_a_position_has_a_named_mesh_for_every_coin():
    scene = parts(inspect(Game(GameConfig(tier_colors=["#112233"]), slots=[[1, 2, 2], [], [1]])))
    assert [coin.name for coin in coins(scene["slot 0"])] == ["tier 1", "tier 2", "tier 2"]
    assert [len(coins(scene[f"slot {slot}"])) for slot in range(15)] == [3, 0, 1] + [0] * 12
    assert coins(scene["slot 0"])[0].material is coins(scene["slot 2"])[0].material
    assert coins(scene["slot 2"])[0].material.color == "#112233"
    assert scene["slot 4"].children[0].material is not scene["slot 5"].children[0].material


def test_only_a_game_can_be_inspected():
    with pytest.raises(TypeError, match=r"board\.game"):
        inspect(GameConfig())


def grid(rows):
    return pd.DataFrame(rows).rename_axis(index="away", columns="across")


def test_a_surfaces_heights_are_the_values_and_it_avoids_missing_ones():
    scene = parts(surface(grid([[300, 200, 100], [np.nan, 400, 0]]), "score"))
    heights = [point.position[1] / HEIGHT for point in scene["points"].children]
    assert heights == pytest.approx([0.75, 0.5, 0.25, 1, 0])
    corners = scene["surface"].geometry.index.array.tolist()
    assert len(corners) == 3 * 3
    assert set(corners) == {0, 1, 2, 4, 5}
    assert {"away", "across", "score", "400"} <= {it.name for it in scene["labels"].children}


@pytest.mark.parametrize(("away", "across"), [(-1, -1), (-1, 1), (1, -1), (1, 1)])
def test_a_slope_opens_facing_the_viewer(away, across):
    view = surface(grid(4 + np.add.outer(away * np.arange(3), across * np.arange(3))), "score")
    first, right, _, behind, *_ = (np.array(it.position) for it in parts(view)["points"].children)
    normal, eye = np.cross(right - first, behind - first), np.array(view.camera.position)
    assert (
        normal @ eye / np.linalg.norm(normal) / np.linalg.norm(eye) > 0.7
    )  # Level ground has 0.6.


def test_a_single_row_of_zeros_still_shows_its_points():
    assert len(parts(surface(grid([[0, 0]]), "score"))["points"].children) == 2


def test_the_surfaces_labels_stand_apart_inside_the_picture():
    grid = pd.DataFrame(
        np.full((8, 8), 150_000.0),
        pd.Index([*range(4, 11), None], dtype=object, name="merge_threshold"),
        pd.Index(range(100, 108), name="merges_per_level"),
    )
    view = surface(grid, "Median score")
    (labels,) = [it for it in view.scene.children if it.name == "labels"]
    eye = np.array(view.camera.position)
    forward = -eye / np.linalg.norm(eye)
    right = np.cross(forward, (0, 1, 0))
    right /= np.linalg.norm(right)
    boxes = {}
    for label in labels.children:
        (plate,) = label.children
        at = np.add(label.position, view.scene.position) - eye
        middle = np.array([at @ right, at @ np.cross(right, forward)])
        half = np.multiply(label.scale, plate.scale)[:2] / 2
        boxes[label.name] = np.array([middle - half, middle + half]) / (at @ forward)
    limit = np.tan(np.radians(view.camera.fov / 2)) * np.array([view.camera.aspect, 1])
    assert [name for name, box in boxes.items() if (abs(box) > limit).any()] == []
    pairs = itertools.combinations(boxes.items(), 2)
    assert [(m, n) for (m, a), (n, b) in pairs if ((a[0] < b[1]) & (b[0] < a[1])).all()] == []
