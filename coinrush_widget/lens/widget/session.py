"""What happens in a Lens Hunt widget: one hunt after another, under the player's settings."""

from collections.abc import Callable
from typing import Any, cast

from ...core.acting import atomic
from ...core.errors import ConfigError
from ...core.listeners import Follower
from ...kit.intents import Refusal, intent
from ...kit.keeping import Keeper, Problems
from ...kit.session import Session
from ..field import Field
from ..hunt import (
    HIT_RADIUS,
    MAX_MISSES,
    MISS_SECONDS,
    Click,
    Hunt,
    PathPoint,
    adjust_hunt,
    follow_hunt,
    trial_of,
)
from .log import HuntLog
from .settings import DEFAULTS, SLIDERS, Preferences, Setting, parse_setting
from .state import FieldAssets, HuntState, Settings, describe_field, describe_look

LensPath = list[list[float]]


class HuntSession(Session[HuntState]):
    """`levels` are those of each new hunt, even if one with others has been taken back."""

    script = "lens"
    assets: FieldAssets

    def __init__(self, hunt: Hunt, keeper: Keeper[HuntLog], resumed: HuntLog | None) -> None:
        super().__init__(keeper)
        self.hunt = hunt
        self._problems = Problems(self.changed)
        self.levels = hunt.levels
        self._preferences = resumed.preferences if resumed else Preferences()
        self._earlier_trials: list[dict[str, Any]] = []
        self._hunt_number = 1
        self._field_number = 0
        self._assets_source: tuple[Field, bool] | None = None
        self._unsubscribe: Callable[[], None] | None = None
        self.until_closed(self._unwatch_hunt)
        if resumed:
            self._restore(resumed)

    @property
    def _settings(self) -> Settings:
        return self._preferences.settings

    @atomic
    def open(self) -> None:
        self.start_keeping(self, self._problems)
        super().open()
        self._watch_hunt()

    def catch_up(self) -> None:
        self._watch_hunt()

    def take_arguments(self, values: dict[str, Any]) -> None:
        given = {name: values.pop(name) for name in DEFAULTS if name in values}
        self._preferences = Preferences(given).resuming(self._preferences)
        super().take_arguments(values)

    def begin(self, hunt: Hunt) -> None:
        """Show `hunt` in a new log, with only the settings that the cell gave."""
        self.hunt, self._earlier_trials, self._hunt_number = hunt, [], 1
        self._preferences = Preferences(self._preferences.given)
        self._watch_hunt()

    @atomic
    def new_hunt(self, seed: int | None = None) -> None:
        hunt = Hunt(seed=seed, levels=self.levels)
        if hunt.levels != self.hunt.levels:  # Another experiment, which needs its own log.
            self.replace_play(HuntLog.of(hunt, 1, [], self._preferences))
            return
        number = self._hunt_number + 1
        self.hunt, self._earlier_trials, self._hunt_number = hunt, self.trials(), number
        self._watch_hunt()

    @atomic
    def trials(self) -> list[dict[str, Any]]:
        return [row | {"path": row["path"].copy()} for row in self.current_play().trials]

    def current_play(self) -> HuntLog:
        current = [{"run": self._hunt_number} | row for row in self.hunt.trials()]
        trials = self._earlier_trials + current
        return HuntLog.of(self.hunt, self._hunt_number, trials, self._preferences)

    def show_play(self, play: HuntLog) -> None:
        self._restore(play)
        self._preferences = self._preferences.resuming(play.preferences)
        self._watch_hunt()

    def _restore(self, log: HuntLog) -> None:
        self.hunt, self._hunt_number = log.to_hunt(), log.run
        self._earlier_trials = log.earlier_trials

    @intent
    def on_click(self, trial: int, x: float, y: float, elapsed: float, path: LensPath) -> None:
        self._require_field(trial)
        self.hunt.click(x, y, elapsed, path=cast(list[PathPoint], path))

    @intent
    def on_tick(self, trial: int, elapsed: float, path: LensPath) -> None:
        self._require_field(trial)
        self.hunt.tick(elapsed, path=cast(list[PathPoint], path))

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
        self._unsubscribe = follow_hunt(self.hunt, Follower(self._on_hunt_change))
        self._adjust_hunt()

    def _unwatch_hunt(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()

    def _adjust_hunt(self) -> None:
        """Apply the player's settings to the hunt."""
        viewing = dict(self._settings)
        del viewing["noise"], viewing["time"]  # Each row has the resulting dots and seconds.
        adjust_hunt(self.hunt, self._settings["noise"], self._settings["time"], viewing)

    def _on_hunt_change(self, click: Click | None) -> None:
        self.changed(click=click)

    def _update_assets(self) -> None:
        """Describe the field for the view again, if the field or the palette has changed."""
        trial, is_colorblind = trial_of(self.hunt), self._settings["colorblind"]
        is_new = self._assets_source is None or self._assets_source[0] is not trial.field
        if is_new or self._assets_source != (trial.field, is_colorblind):
            self._field_number += is_new
            self.assets = describe_field(trial, is_colorblind)
            self._assets_source = trial.field, is_colorblind

    def describe(self) -> HuntState:
        self._update_assets()
        hunt, trial, snapshot = self.hunt, trial_of(self.hunt), self.hunt.snapshot()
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
        settings = {name: value for name, value in changes.items() if name in DEFAULTS}
        self._preferences = self._preferences.choosing(settings)
        if self.is_open:  # Until then the widget may fail, and must leave the hunt as it was.
            self._adjust_hunt()
        super().write_traits(changes)
