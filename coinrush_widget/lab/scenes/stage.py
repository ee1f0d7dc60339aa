"""What every scene has: lights, a camera that orbits, and text."""

from collections.abc import Iterable
from typing import Any

import pythreejs as three

Point = tuple[float, float, float]

WIDTH, HEIGHT = 680, 480
BACKGROUND = "#F7F5EC"
INK = "#2B2A26"


def stage(children: Iterable[Any], eye: Point, target: Point) -> Any:
    lights = [
        three.AmbientLight(name="ambient light", intensity=0.6),
        three.DirectionalLight(name="sun", position=(-3, 10, 6), intensity=0.5),
    ]
    # The controls open facing the origin whatever their target, so the scene moves to meet them.
    shift = tuple(-at for at in target)
    from_target = tuple(at + by for at, by in zip(eye, shift, strict=True))
    camera = three.PerspectiveCamera(position=from_target, fov=30, aspect=WIDTH / HEIGHT)
    return three.Renderer(
        scene=three.Scene(children=[*children, *lights], background=BACKGROUND, position=shift),
        camera=camera,
        controls=[three.OrbitControls(controlling=camera)],
        width=WIDTH,
        height=HEIGHT,
        antialias=True,
    )


def text(words: str, position: Point, height: float, color: str = INK) -> Any:
    """Words that always face the camera."""
    texture = three.TextTexture(string=words, color=color, size=64, squareTexture=True)
    material = three.SpriteMaterial(map=texture, transparent=True, depthWrite=False)
    # The texture is a square that fits the words, and pythreejs doesn't say how wide they were.
    side = height * max(1, 0.55 * len(words))
    return three.Sprite(material, name=words, position=position, scale=(side, side, 1))
