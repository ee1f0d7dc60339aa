"""The state that Lens Hunt's view draws."""

import base64
import struct
from typing import Annotated, Literal

from typing_extensions import NotRequired, TypedDict

from ..field import STEPS_PER_UNIT, Look
from ..hunt import Click, Ending, Trial
from ..levels import BACKDROP, Shape, for_red_blind, is_blue

THING = struct.Struct("<HHB")

Slider = Literal["zoom", "lens_radius", "noise", "time"]


class LookState(TypedDict):
    color: str
    shape: Shape
    blink: Annotated[float | None, "Where in its one-second cycle it starts; null if steady."]
    halo: bool


class FieldAssets(TypedDict):
    backdrop: str
    radius: float
    looks: list[LookState]
    things: Annotated[str, "Base64 of five bytes for each: x and y in 64ths, and its look."]


class Settings(TypedDict):
    zoom: float
    lens_radius: float
    noise: float
    time: float
    colorblind: bool


class HuntRules(TypedDict):
    maxMisses: int
    missSeconds: int
    reach: int


class HuntState(TypedDict):
    trial: Annotated[int, "Changes with each new field."]
    level: int
    levels: int
    found: int
    score: int
    misses: int
    over: bool
    ending: Ending | None
    grade: Literal["S", "A", "B", "C"] | None
    rules: HuntRules
    cue: LookState
    hasDimmer: bool
    seconds: float
    allowed: Annotated[float, "The level's seconds, less its penalties."]
    elapsed: float
    target: Annotated[tuple[float, float] | None, "Only once the hunt is over."]
    cameNear: Annotated[bool, "The hunt is over, and the lens had been close to that target."]
    unsaved: Annotated[str | None, "Why the file of the trials is not being written."]
    settings: Settings
    ranges: Annotated[dict[Slider, tuple[float, float, float]], "Lowest, highest and step."]
    click: NotRequired[Click | None]


def describe_field(trial: Trial, is_colorblind: bool) -> FieldAssets:
    """Pack a field for the view.

    Things are listed from the top, and looks as they first occur, so no order reveals the target.
    """
    things = trial.field.things
    looks = {look: index for index, look in enumerate(dict.fromkeys(it.look for it in things))}
    packed = b"".join(
        THING.pack(int(x * STEPS_PER_UNIT), int(y * STEPS_PER_UNIT), looks[look])
        for y, x, look in things
    )
    return {
        "backdrop": BACKDROP,
        "radius": trial.level.radius,
        "looks": [describe_look(look, trial, is_colorblind) for look in looks],
        "things": base64.b64encode(packed).decode(),
    }


def describe_look(look: Look, trial: Trial, is_colorblind: bool) -> LookState:
    is_recolored = is_colorblind and not is_blue(trial.level.color)
    color = for_red_blind(look.color) if is_recolored else look.color
    return LookState(color=color, shape=look.shape, blink=look.blink, halo=look.halo)
