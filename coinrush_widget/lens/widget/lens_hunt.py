"""Lens Hunt's widget: a live view of one `Hunt` after another."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import traitlets

from ...core.checks import Number, real_number, short_repr
from ...core.errors import ConfigError, IllegalMoveError
from ...kit.widget import BridgedWidget, Intent, Refusal
from ..hunt import MAX_MISSES, Hunt, News
from ..levels import LEVELS, Level
from ..trial import HIT_RADIUS, MISS_SECONDS, Trial
from .state import describe_field, describe_look

SLIDERS = {
    "zoom": Number(1, 8, 0.5, "How many times the lens magnifies."),
    "lens_radius": Number(30, 200, 5, "In field units."),
    "noise": Number(0.1, 10, 0.1, "Scales the dots of the levels that have not begun."),
    "time": Number(0.5, 5, 0.1, "Scales the seconds of the levels that have not begun."),
}
SETTINGS = (*SLIDERS, "colorblind")


class _Setting(traitlets.TraitType[float, float]):
    def validate(self, obj: object, value: object) -> float:
        name = str(self.name)
        try:
            return real_number(name, value, SLIDERS[name].low, SLIDERS[name].high)
        except ConfigError as error:
            raise traitlets.TraitError(str(error)) from None


class LensHunt(BridgedWidget):
    """The magnifier search game. Give it a `Hunt` to show, or a `seed` and `levels` for a new one.

    `zoom`, `lens_radius`, `noise`, `time` and `colorblind` are arguments, traits and controls.
    """

    _bundle_name = "lens"

    zoom = _Setting(3.0, help=SLIDERS["zoom"].help)
    lens_radius = _Setting(80.0, help=SLIDERS["lens_radius"].help)
    noise = _Setting(1.0, help=SLIDERS["noise"].help)
    time = _Setting(1.0, help=SLIDERS["time"].help)
    colorblind = traitlets.Bool(False, help="Blue in the place of red, for red-blind players.")

    score = traitlets.Int(0, read_only=True)
    level = traitlets.Int(1, read_only=True)
    over = traitlets.Bool(False, read_only=True)

    _unsubscribe: Callable[[], None] | None = None

    def __init__(
        self,
        hunt: Hunt | None = None,
        *,
        seed: int | None = None,
        levels: Iterable[Level] | None = None,
        **traits: Any,
    ) -> None:
        if hunt is None:
            hunt = Hunt(seed=seed, levels=LEVELS if levels is None else levels)
        elif not isinstance(hunt, Hunt):
            raise ConfigError(
                f"hunt must be a Hunt, not {short_repr(hunt)}; seed and levels go by name"
            )
        elif seed is not None or levels is not None:
            raise ConfigError("give a hunt, or a seed and levels: a hunt already has its own")
        super().__init__(hunt._lock, **traits)
        self._earlier_trials: list[dict[str, Any]] = []
        self._run = 1
        self._trial: Trial | None = None
        self._trial_count = 0
        self._is_drawn_colorblind = False
        self._follow(hunt)
        self.observe(lambda _: self._apply_settings(), list(SETTINGS))

    @property
    def hunt(self) -> Hunt:
        """The live engine: acting on it moves the picture."""
        return self._hunt

    def new_hunt(self, seed: int | None = None) -> None:
        """Start the same levels again, on the fields of `seed` or of a random one."""
        with self._lock:
            hunt = Hunt(seed=seed, levels=self._hunt.levels)
            hunt._lock = self._lock
            self._earlier_trials = self.trials()
            self._run += 1
            self._follow(hunt)

    def trials(self) -> list[dict[str, Any]]:
        """`hunt.trials()` of every hunt that this widget has shown, each with its `run` number."""
        with self._lock:
            earlier = [row | {"path": row["path"].copy()} for row in self._earlier_trials]
            return earlier + [{"run": self._run} | row for row in self._hunt.trials()]

    def close(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()
        super().close()

    def _follow(self, hunt: Hunt) -> None:
        if self._unsubscribe:
            self._unsubscribe()
        self._hunt = hunt
        self._unsubscribe = hunt._listeners.add(self._show)
        self._apply_settings()

    def _apply_settings(self) -> None:
        with self._lock:
            self._hunt._rescale(self.noise, self.time)
            logged = "zoom", "lens_radius", "colorblind"
            self._hunt._viewing = {name: getattr(self, name) for name in logged}
            self._show({})

    def _show(self, news: News) -> None:
        trial = self._hunt._trial
        if (trial, self.colorblind) != (self._trial, self._is_drawn_colorblind):
            self._trial_count += trial is not self._trial
            self._trial, self._is_drawn_colorblind = trial, self.colorblind
            self._assets = describe_field(trial, self.colorblind)
        self._publish(click=news or None)
        for name in ("score", "level", "over"):
            self.set_trait(name, self._hunt.snapshot()[name])

    def _describe(self) -> dict[str, Any]:
        hunt, trial = self._hunt, self._hunt._trial
        run = hunt.snapshot()
        return run | {
            "trial": self._trial_count,
            "levels": len(hunt.levels),
            "rules": {"maxMisses": MAX_MISSES, "missSeconds": MISS_SECONDS, "reach": HIT_RADIUS},
            "cue": describe_look(trial.field.target.look, trial, self.colorblind),
            "hasDimmer": trial.level.dimmer > 0,
            "seconds": trial.level.seconds,
            "allowed": trial.seconds_allowed,
            "elapsed": trial.elapsed,
            "target": hunt.target if run["over"] else None,
            "settings": {name: getattr(self, name) for name in SETTINGS},
            "ranges": {name: [it.low, it.high, it.step] for name, it in SLIDERS.items()},
        }

    def _intent_handlers(self) -> Mapping[str, Callable[[Intent], object]]:
        return {"click": self._play, "tick": self._play, "again": self._again, "set": self._set}

    def _play(self, intent: Intent) -> None:
        self._require_this_trial(intent)
        given: Mapping[str, Any] = dict.fromkeys(["x", "y", "elapsed"]) | dict(intent.details)
        path = given.get("path", ())
        try:
            if intent.kind == "click":
                self._hunt.click(given["x"], given["y"], given["elapsed"], path=path)
            else:
                self._hunt.tick(given["elapsed"], path=path)
        except IllegalMoveError:
            raise Refusal("illegal") from None

    def _again(self, intent: Intent) -> None:
        self._require_this_trial(intent)
        self.new_hunt()

    def _require_this_trial(self, intent: Intent) -> None:
        if intent.details.get("trial") != self._trial_count:
            raise Refusal("stale")

    def _set(self, intent: Intent) -> None:
        name = intent.details.get("name")
        if name not in SETTINGS:
            raise Refusal("illegal")
        try:
            setattr(self, name, intent.details.get("value"))
        except traitlets.TraitError:
            raise Refusal("illegal") from None
