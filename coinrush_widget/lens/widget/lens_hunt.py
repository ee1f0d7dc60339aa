"""Lens Hunt's widget: a live view of one `Hunt` after another."""

import os
from collections.abc import Iterable
from dataclasses import astuple
from functools import partial
from typing import Any

from typing_extensions import Unpack

from ...core.checks import short_repr
from ...core.errors import ConfigError
from ...kit.keeping import keeper_for
from ...kit.traits import LiveTrait
from ...kit.widget import GameWidget, ViewOptions
from ..hunt import Hunt
from ..levels import LEVELS, Level
from .log import HUNT_LOGS, HuntLog
from .session import HuntSession
from .settings import SLIDERS, Preferences, parse_setting
from .state import Slider


class HuntOptions(ViewOptions, total=False):
    zoom: float
    lens_radius: float
    noise: float
    time: float
    colorblind: bool


def _slider(name: Slider) -> LiveTrait[float]:
    return LiveTrait(partial(parse_setting, name), SLIDERS[name].help)


class LensHunt(GameWidget[HuntSession]):
    """The magnifier search game. Give it a `Hunt` to show, or a `seed` and `levels` for a new one.

    `autosave` or `keep` names a file for the trials, the hunt and the settings. The attributes are
    traits. All but the last three, and `language` and `theme`, are also arguments.

    Attributes:
        zoom: 1 to 8; default 3.
        lens_radius: 30 to 200 units; default 80.
        noise: Scales the dots of levels that have not begun: 0.1 to 10.
        time: Scales their seconds: 0.5 to 5. Both stay within a level's limits.
        colorblind: Whether the palette is the one for red-blind players.
        score: The points so far.
        level: The level in play, from 1.
        over: Whether the hunt has ended.
    """

    zoom = _slider("zoom")
    lens_radius = _slider("lens_radius")
    noise = _slider("noise")
    time = _slider("time")
    colorblind = LiveTrait[bool](
        partial(parse_setting, "colorblind"), "Blue in the place of red, for red-blind players."
    )

    score = LiveTrait[int]()
    level = LiveTrait[int]()
    over = LiveTrait[bool]()

    def __init__(
        self,
        hunt: Hunt | None = None,
        *,
        seed: int | None = None,
        levels: Iterable[Level] | None = None,
        autosave: str | os.PathLike[str] | None = None,
        keep: str | os.PathLike[str] | None = None,
        **options: Unpack[HuntOptions],
    ) -> None:
        is_seeded = hunt is not None or seed is not None
        if hunt is None:
            hunt = Hunt(seed=seed, levels=LEVELS if levels is None else levels)
        elif not isinstance(hunt, Hunt):
            raise ConfigError(
                f"hunt must be a Hunt, not {short_repr(hunt)}; seed and levels go by name"
            )
        elif seed is not None or levels is not None:
            raise ConfigError("give a hunt, or a seed and levels: a hunt already has its own")
        keeper = keeper_for(HUNT_LOGS, autosave, keep)
        asked = repr((hunt.seed if is_seeded else None, [astuple(it) for it in hunt.levels]))
        given = HuntLog.of(hunt, 1, [{"run": 1} | row for row in hunt.trials()], Preferences())
        if session := keeper.session:
            super().__init__(session, **options)
            with self._closing_on_error():
                resumed = keeper.reopen(asked, given, partial(session.begin, hunt))
        else:
            resumed = keeper.resume(asked, given)
            super().__init__(HuntSession(hunt, keeper, resumed), **options)
        self._session.levels = resumed.levels if resumed and autosave is not None else hunt.levels

    @property
    def hunt(self) -> Hunt:
        """The `Hunt` that is shown. The view follows whatever a cell does to it."""
        return self._session.hunt

    def new_hunt(self, seed: int | None = None) -> None:
        """Start the widget's levels again, on the fields of `seed` or of a random one."""
        self._session.new_hunt(seed)

    def trials(self) -> list[dict[str, Any]]:
        """`hunt.trials()` of every hunt that this widget has shown, each with its `run` number."""
        return self._session.trials()
