"""The meshes of `inspect`. x runs to the right, y up, and z toward the player."""

import math
from typing import Any

import pythreejs as three

from ...rush.position import SLOT_COUNT, Position
from ...rush.svg import COLUMNS
from .stage import stage, text

ROWS = SLOT_COUNT // COLUMNS
SLOT_WIDTH, SLOT_LENGTH = 1.0, 2.1
COIN_RADIUS = 0.38
ROLL_LENGTH = 1.45
COIN_LEAN = math.radians(25)
TRAY_COLOR, OPEN_COLOR, LOCKED_COLOR = "#E4DFC4", "#C9C3A4", "#8A8A8A"


def show_tray(position: Position) -> Any:
    base = three.Mesh(
        three.BoxBufferGeometry(COLUMNS * SLOT_WIDTH + 0.2, 0.3, ROWS * SLOT_LENGTH + 0.2),
        three.MeshLambertMaterial(color=TRAY_COLOR),
        name="tray",
        position=(0, -0.16, 0),
    )
    parts = _Parts(position)
    slots = [parts.slot(slot) for slot in range(SLOT_COUNT)]
    return stage([base, *slots], eye=(0, 9.5, 9), target=(0, 0, 0.3))


class _Parts:
    """Each geometry and material is a widget, so meshes share them."""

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
            children.append(text(str(coins[-1]), (0, height + 0.2, depth + 0.2), 0.4))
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
