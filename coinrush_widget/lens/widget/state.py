"""A field in the form that Lens Hunt's view draws (js/src/lens/state.ts)."""

import base64
import struct
from typing import Any

from ..colors import BACKDROP, for_red_blind, is_blue
from ..field import STEPS_PER_UNIT, Look
from ..trial import Trial

THING = struct.Struct("<HHB")


def describe_field(trial: Trial, is_colorblind: bool) -> dict[str, Any]:
    """Things are listed from the top, and looks as they first occur: no order marks the target."""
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


def describe_look(look: Look, trial: Trial, is_colorblind: bool) -> dict[str, Any]:
    is_recolored = is_colorblind and not is_blue(trial.level.color)
    return vars(look) | {"color": for_red_blind(look.color) if is_recolored else look.color}
