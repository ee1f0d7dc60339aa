"""The log of a Lens Hunt widget, which `autosave` and `keep` store as versioned JSON."""

import json
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, NamedTuple, cast, get_args

from ...core.checks import items, real_number, short_repr, true_or_false, whole_number
from ...core.jsontext import check_version, parse_json
from ...core.rng import parse_seed_text
from ...kit.keeping import PlayFormat, Summary
from ..hunt import (
    MAX_ELAPSED,
    MAX_MISSES,
    Ending,
    Hunt,
    PathPoint,
    Trial,
    parse_path,
    parse_place,
    resume_hunt,
    trial_of,
)
from ..levels import MAX_LEVELS, Level, parse_levels
from .settings import DEFAULTS, Preferences, Setting, parse_setting

FORMAT = "coinrush-hunts"
VERSION = 2
# More trials than fit in a file of the largest allowed size.
MAX_TRIALS = 250_000

LOG_KEYS = ("format", "version", "seed", "run", "levels", "trials", "begun", "settings")
LEVEL_KEYS = tuple(it.name for it in fields(Level))
VIEWING_KEYS = ("zoom", "lens_radius", "colorblind")
ROW_KEYS = (
    *("run", "seed", "level", *LEVEL_KEYS, "found", "ending", "reaction_time", "elapsed"),
    *("misses", "points", "target_x", "target_y", "path"),
)


class BegunTrial(NamedTuple):
    """The state of the current level once play has begun, or of a finished hunt's last level."""

    level: Level
    elapsed: float
    misses: int
    path: list[PathPoint]


@dataclass(frozen=True)
class HuntLog:
    """All that was played in one widget.

    `trials` has the rows of all its hunts, which are numbered by their key "run". The other
    fields describe the current hunt.
    """

    seed: int
    levels: tuple[Level, ...]
    run: int
    trials: list[dict[str, Any]]
    begun: BegunTrial | None
    preferences: Preferences

    @classmethod
    def of(
        cls, hunt: Hunt, run: int, trials: list[dict[str, Any]], preferences: Preferences
    ) -> "HuntLog":
        trial = trial_of(hunt)
        has_begun = trial.elapsed or trial.misses or hunt.snapshot()["over"]
        begun = (
            BegunTrial(trial.level, trial.elapsed, trial.misses, trial.path) if has_begun else None
        )
        return cls(hunt.seed, hunt.levels, run, trials, begun, preferences)

    @property
    def current_trials(self) -> list[dict[str, Any]]:
        return [row for row in self.trials if row["run"] == self.run]

    @property
    def earlier_trials(self) -> list[dict[str, Any]]:
        return [row for row in self.trials if row["run"] != self.run]

    @property
    def is_over(self) -> bool:
        rows = self.current_trials
        return bool(rows) and (not rows[-1]["found"] or len(rows) == len(self.levels))

    def to_hunt(self) -> Hunt:
        rows = [
            {key: value for key, value in row.items() if key not in ("run", "seed")}
            for row in self.current_trials
        ]
        number = len(rows) + (not self.is_over)
        begun = self.begun or BegunTrial(self.levels[number - 1], 0.0, 0, [])
        trial = Trial(begun.level, self.seed, number)
        trial.elapsed, trial.misses, trial.path = begun.elapsed, begun.misses, begun.path.copy()
        return resume_hunt(self.seed, self.levels, rows, trial)


def summarize(log: HuntLog) -> Summary | None:
    """What the offer to take this log back says of it, or `None` if nothing was played."""
    if not (log.trials or log.begun):
        return None
    score = sum(row["points"] for row in log.trials)
    return Summary(score=score, count=len(log.trials), unit="trials")


def encode(log: HuntLog) -> str:
    # Seeds are written as text, because other programs would round a 64-bit number.
    content = {
        "format": FORMAT,
        "version": VERSION,
        "seed": str(log.seed),
        "run": log.run,
        "levels": [asdict(level) for level in log.levels],
        "trials": [row | {"seed": str(row["seed"])} for row in log.trials],
        "begun": log.begun and log.begun._asdict() | {"level": asdict(log.begun.level)},
        "settings": asdict(log.preferences),
    }
    return json.dumps(content) + "\n"


def decode(text: str | bytes) -> HuntLog:
    content = parse_json(text)
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError(f'it is not a Lens Hunt log, which has "format": "{FORMAT}"')
    check_version(content, "version", VERSION)
    if content["version"] == 1:
        content["settings"] = asdict(Preferences())
    _require_keys("it", content, LOG_KEYS)
    run = whole_number("run", content["run"], 1, 10**9)
    levels = items("levels", content["levels"], f"a list of up to {MAX_LEVELS}", MAX_LEVELS)
    rows = items("trials", content["trials"], f"a list of up to {MAX_TRIALS:,}", MAX_TRIALS)
    trials = []
    for number, row in enumerate(rows, 1):
        try:
            trials.append(_parse_row(row, run))
        except ValueError as error:
            raise ValueError(f"trial {number}: {error}") from None
    seed, begun = parse_seed_text(str(content["seed"])), _parse_begun(content["begun"])
    preferences = _parse_preferences(content["settings"])
    log = HuntLog(seed, parse_levels(map(_parse_level, levels)), run, trials, begun, preferences)
    _require_one_hunt(log)
    return log


def _require_keys(
    name: str, value: object, keys: tuple[str, ...], optional: tuple[str, ...] = ()
) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{name} must be an object, not {short_repr(value)}")
    if missing := [key for key in keys if key not in value]:
        raise ValueError(f'{name} lacks "{missing[0]}"')
    if unknown := [key for key in value if key not in keys + optional]:
        raise ValueError(f"{name} has the unknown key {short_repr(unknown[0])}")
    return value


def _parse_level(value: object) -> Level:
    return Level(**_require_keys("a level", value, LEVEL_KEYS))


def _parse_preferences(value: object) -> Preferences:
    parts = _require_keys("settings", value, ("given", "chosen"))
    return Preferences(_parse_settings(parts["given"]), _parse_settings(parts["chosen"]))


def _parse_settings(value: object) -> dict[str, Any]:
    settings = _require_keys("a part of settings", value, (), tuple(DEFAULTS))
    return {name: parse_setting(cast(Setting, name), it) for name, it in settings.items()}


def _parse_begun(value: object) -> BegunTrial | None:
    if value is None:
        return None
    begun = _require_keys("begun", value, BegunTrial._fields)
    return BegunTrial(_parse_level(begun["level"]), **_parse_clock(begun))


def _parse_clock(given: dict[str, Any]) -> dict[str, Any]:
    elapsed = real_number("elapsed", given["elapsed"], 0, MAX_ELAPSED)
    misses = whole_number("misses", given["misses"], 0, MAX_MISSES)
    return {"elapsed": elapsed, "misses": misses, "path": parse_path(given["path"], [], elapsed)}


def _parse_row(value: object, last_run: int) -> dict[str, Any]:
    row = _require_keys("it", value, ROW_KEYS, VIEWING_KEYS)
    clock, is_found = _parse_clock(row), row["ending"] == "found"
    if row["ending"] not in get_args(Ending):
        raise ValueError(f"{short_repr(row['ending'])} is not an ending")
    if (row["found"], row["reaction_time"]) != (is_found, clock["elapsed"] if is_found else None):
        raise ValueError("found and reaction_time don't agree with ending and elapsed")
    parse_place(row["target_x"], row["target_y"])
    true_or_false("colorblind", row.get("colorblind", False), ValueError)
    for name in "zoom", "lens_radius":
        real_number(name, row.get(name, 1), 1, 1000)
    return {
        **row,
        **clock,
        **asdict(Level(**{key: row[key] for key in LEVEL_KEYS})),
        "run": whole_number("run", row["run"], 1, last_run),
        "seed": parse_seed_text(str(row["seed"])),
        "level": whole_number("level", row["level"], 1, MAX_LEVELS),
        "found": is_found,
        "points": whole_number("points", row["points"], 0, 10**6),
    }


def _require_one_hunt(log: HuntLog) -> None:
    """Refuse a log whose current trials can't have come from playing one hunt."""
    rows = log.current_trials
    is_in_order = [row["level"] for row in rows] == list(range(1, len(rows) + 1))
    is_unbroken = all(row["found"] for row in rows[:-1]) and len(rows) <= len(log.levels)
    misses = sum(row["misses"] for row in rows) + (log.begun.misses if log.begun else 0)
    if not (is_in_order and is_unbroken and (log.is_over or misses < MAX_MISSES)):
        raise ValueError(f"the trials of run {log.run} are not those of one hunt")


class HuntLogFormat(PlayFormat[HuntLog]):
    """Settings are worth saving, but other settings don't make a log another game."""

    def is_blank(self, play: HuntLog) -> bool:
        return super().is_blank(play) and not play.preferences.chosen

    def is_same(self, one: HuntLog, other: HuntLog) -> bool:
        return super().is_same(one, replace(other, preferences=one.preferences))


HUNT_LOGS = HuntLogFormat("Lens Hunt", summarize, encode, decode, encode, decode)
