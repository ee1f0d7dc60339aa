"""Lights Out, a whole game on the kit. A press flips a light and its neighbours."""

from pathlib import Path
from typing import Any, TypedDict

from typing_extensions import Unpack

from coinrush_widget.core.acting import atomic
from coinrush_widget.core.checks import whole_number
from coinrush_widget.core.errors import IllegalMoveError
from coinrush_widget.core.rng import SplitMix64, parse_seed
from coinrush_widget.kit.intents import intent
from coinrush_widget.kit.session import Session
from coinrush_widget.kit.traits import LiveTrait
from coinrush_widget.kit.widget import GameWidget, ViewOptions

SIDE = 4
CELLS = range(SIDE * SIDE)


def lights_after(presses: tuple[int, ...]) -> list[bool]:
    """The rules: a light is on if it has been flipped an odd number of times."""

    def flips(press: int, cell: int) -> bool:
        return abs(press // SIDE - cell // SIDE) + abs(press % SIDE - cell % SIDE) <= 1

    return [sum(flips(press, cell) for press in presses) % 2 == 1 for cell in CELLS]


class LightsState(TypedDict):
    lights: list[bool]
    moves: int
    won: bool


class LightsSession(Session[LightsState]):
    script = str(Path(__file__).absolute().with_name("static") / "view.js")

    def __init__(self, seed: int) -> None:
        super().__init__()
        rng = SplitMix64(seed)
        # Made by pressing, so that it can be solved.
        self._puzzle = tuple(sorted(CELLS, key=lambda _: rng.next())[:3])
        self._played: tuple[int, ...] = ()

    @intent
    def on_press(self, cell: int) -> None:
        if self.describe()["won"]:
            raise IllegalMoveError("every light is out already")
        self._played += (whole_number("cell", cell, 0, CELLS[-1], IllegalMoveError),)
        self.changed()

    def describe(self) -> LightsState:
        lights = lights_after(self._puzzle + self._played)
        return LightsState(lights=lights, moves=len(self._played), won=not any(lights))

    def read_traits(self) -> dict[str, Any]:
        return super().read_traits() | self.describe()


class LightsOut(GameWidget[LightsSession]):
    moves = LiveTrait[int]()
    won = LiveTrait[bool]()

    def __init__(self, seed: int | None = None, **options: Unpack[ViewOptions]) -> None:
        super().__init__(LightsSession(parse_seed(seed)), **options)

    @atomic
    def press(self, cell: int) -> None:
        self._session.on_press(cell)
