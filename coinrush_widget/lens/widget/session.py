"""What happens in a Lens Hunt widget: one hunt after another, under the player's settings."""

from collections.abc import Callable
from typing import Any, Literal, cast

from ...core.acting import atomic
from ...core.checks import Number, real_number, true_or_false
from ...core.errors import ConfigError
from ...core.listeners import Follower
from ...kit.intents import Refusal, intent
from ...kit.keeping import Keeper, Problems
from ...kit.session import Session
from ..field import Field
from ..hunt import HIT_RADIUS, MAX_MISSES, MISS_SECONDS, Click, Hunt, Sample
from .log import HuntLog
from .state import FieldAssets, HuntState, Settings, Slider, describe_field, describe_look

SLIDERS: dict[Slider, Number] = {
    "zoom": Number(1, 8, 0.5, "How many times the lens magnifies."),
    "lens_radius": Number(30, 200, 5, "The lens's radius, in the units of the 800 by 600 field."),
    "noise": Number(0.1, 10, 0.1, "Scales the dots of the levels that have not begun."),
    "time": Number(0.5, 5, 0.1, "Scales the seconds of the levels that have not begun."),
}
DEFAULTS = Settings(zoom=3.0, lens_radius=80.0, noise=1.0, time=1.0, colorblind=False)
Setting = Slider | Literal["colorblind"]
LensPath = list[list[float]]


def parse_setting(name: Setting, value: object) -> float | bool:
    if name == "colorblind":
        return true_or_false(name, value, ConfigError)
    return real_number(name, value, SLIDERS[name].low, SLIDERS[name].high)


class HuntSession(Session[HuntState]):
    script = "lens"
    assets: FieldAssets

    def __init__(self, hunt: Hunt, keeper: Keeper[HuntLog], resumed: HuntLog | None) -> None:
        super().__init__(keeper)
        self.hunt = hunt
        self._problems = Problems(self.changed)
        self._settings = DEFAULTS
        self._earlier_trials: list[dict[str, Any]] = []
        self._hunt_number = 1
        self._field_number = 0
        self._assets_source: tuple[Field, bool] | None = None
        self._unsubscribe: Callable[[], None] | None = None
        self.until_closed(self._unwatch_hunt)
        if resumed:
            self._restore(resumed)

    @atomic
    def open(self) -> None:
        self.start_keeping(self, self._problems)
        super().open()
        self._watch_hunt()

    def catch_up(self) -> None:
        self._watch_hunt()

    @atomic
    def new_hunt(self, seed: int | None = None) -> None:
        hunt = Hunt(seed=seed, levels=self.hunt.levels)
        number = self._hunt_number + 1
        self.hunt, self._earlier_trials, self._hunt_number = hunt, self.trials(), number
        self._watch_hunt()

    @atomic
    def trials(self) -> list[dict[str, Any]]:
        return [row | {"path": row["path"].copy()} for row in self.current_play().trials]

    def current_play(self) -> HuntLog:
        current = [{"run": self._hunt_number} | row for row in self.hunt.trials()]
        return HuntLog.of(self.hunt, self._hunt_number, self._earlier_trials + current)

    def show_play(self, play: HuntLog) -> None:
        self._restore(play)
        self._watch_hunt()

    def _restore(self, log: HuntLog) -> None:
        self.hunt, self._hunt_number = log.to_hunt(), log.run
        self._earlier_trials = log.earlier_trials

    @intent
    def on_click(self, trial: int, x: float, y: float, elapsed: float, path: LensPath) -> None:
        self._require_field(trial)
        self.hunt.click(x, y, elapsed, path=cast(list[Sample], path))

    @intent
    def on_tick(self, trial: int, elapsed: float, path: LensPath) -> None:
        self._require_field(trial)
        self.hunt.tick(elapsed, path=cast(list[Sample], path))

    @intent
    def on_again(self, trial: int) -> None:
        self._require_field(trial)
        self.new_hunt()

    @intent
    def on_set(self, name: Setting, value: float | bool) -> None:
        try:
            self.write_traits({name: parse_setting(name, value)})
        except ConfigError:
            raise Refusal("illegal") from None

    def _require_field(self, number: int) -> None:
        """Refuse an intent that was meant for an earlier field."""
        if number != self._field_number:
            raise Refusal("stale")

    def _watch_hunt(self) -> None:
        self._unwatch_hunt()
        self._unsubscribe = self.hunt.subscribe(Follower(self._on_hunt_change))
        self._adjust_hunt()

    def _unwatch_hunt(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()

    def _adjust_hunt(self) -> None:
        """Apply the player's settings to the hunt."""
        viewing = dict(self._settings)
        del viewing["noise"], viewing["time"]  # Each row has the resulting dots and seconds.
        self.hunt.adjust(self._settings["noise"], self._settings["time"], viewing)

    def _on_hunt_change(self, click: Click | None) -> None:
        self.changed(click=click)

    def _update_assets(self) -> None:
        """Describe the field for the view again, if the field or the palette has changed."""
        trial, is_colorblind = self.hunt.trial, self._settings["colorblind"]
        is_new = self._assets_source is None or self._assets_source[0] is not trial.field
        if is_new or self._assets_source != (trial.field, is_colorblind):
            self._field_number += is_new
            self.assets = describe_field(trial, is_colorblind)
            self._assets_source = trial.field, is_colorblind

    def describe(self) -> HuntState:
        self._update_assets()
        hunt, trial, snapshot = self.hunt, self.hunt.trial, self.hunt.snapshot()
        return HuntState(
            trial=self._field_number,
            level=trial.number,
            levels=len(hunt.levels),
            found=snapshot["found"],
            score=snapshot["score"],
            misses=snapshot["misses"],
            over=snapshot["over"],
            ending=snapshot["ending"],
            grade=snapshot["grade"],
            rules={"maxMisses": MAX_MISSES, "missSeconds": MISS_SECONDS, "reach": HIT_RADIUS},
            cue=describe_look(trial.field.target.look, trial, self._settings["colorblind"]),
            hasDimmer=trial.level.dimmer > 0,
            seconds=trial.level.seconds,
            allowed=trial.seconds_allowed,
            elapsed=trial.elapsed,
            target=hunt.target if snapshot["over"] else None,
            cameNear=snapshot["over"] and trial.came_near,
            unsaved=self._problems.messages.get("autosave"),
            settings=self._settings,
            ranges={name: (it.low, it.high, it.step) for name, it in SLIDERS.items()},
        )

    def read_traits(self) -> dict[str, Any]:
        snapshot = self.hunt.snapshot()
        shown = {name: snapshot[name] for name in ("score", "level", "over")}
        return {**super().read_traits(), **self._settings, **shown}

    def write_traits(self, changes: dict[str, Any]) -> None:
        settings = {name: changes.get(name, value) for name, value in self._settings.items()}
        self._settings = cast(Settings, settings)
        if self._unsubscribe:  # A widget that fails to open must leave the hunt as it was.
            self._adjust_hunt()
        super().write_traits(changes)
