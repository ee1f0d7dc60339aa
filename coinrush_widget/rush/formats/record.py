"""A game as versioned JSON: how it opened, and every action since."""

import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from ...core.checks import short_repr, unknown_name
from ...core.errors import RecordError
from ...core.files import MAX_BYTES, read_record, write_record
from ...core.jsontext import check_version, parse_json
from ...core.rng import parse_seed_text
from ..actions import Action, Configure, Deal, Fork, Move, Shuffle, parse_move
from ..config import JSON_NAMES, LIMITS, MECHANICS, SPELLINGS, TABLES, GameConfig, by_field_name
from ..opening import parse_name, parse_opening, parse_player
from ..playtest import Playtest
from ..position import SLOT_COUNT
from ..rules import RULES_VERSION
from ..timeline import ASSISTS, Assist, Timeline, Watch

FORMAT = "coinrush-game"
VERSION = 5
MAX_ACTIONS = 1_000_000
_TOO_LARGE = f"a record holds at most {MAX_ACTIONS:,} actions and {MAX_BYTES // 10**6} MB"

REQUIRED_KEYS = ("format", "version", "rules", "seed", "config", "actions")
OPTIONAL_KEYS = ("slots", "undone", "assists", "challenge", "player", "playtest")

# Autosave encodes the whole log after every action, so the common entries are made once.
_MOVE_TEXTS = [
    [f'["move",{source},{target}]' for target in range(SLOT_COUNT)] for source in range(SLOT_COUNT)
]


def save(path: str | os.PathLike[str], timeline: Timeline) -> None:
    write_record(path, encode_for_file(timeline, str(path)))


def load(path: str | os.PathLike[str]) -> Timeline:
    return read_record(path, decode, _TOO_LARGE)


def encode_for_file(timeline: Timeline, name: str = "the game") -> str:
    """Encode a game, or raise `RecordError` if its file would be too long to open."""
    if timeline.length + len(list(timeline.undone())) > MAX_ACTIONS:
        raise RecordError(f"cannot save {name}: {_TOO_LARGE}")
    return encode(timeline)


def encode(timeline: Timeline) -> str:
    opening = timeline.opening
    played = ",".join(_action_texts(timeline.played, opening.config))
    undone = ",".join(_action_texts(timeline.undone(), timeline.position.config))
    header = {
        "format": FORMAT,
        "version": _oldest_version(timeline, played + undone),
        "rules": RULES_VERSION,
        "seed": str(opening.seed),
        "slots": opening.slots,
        "config": opening.config.to_dict(),
        "assists": sorted(timeline.lasting_assists),
    }
    names = {"challenge": opening.title, "player": opening.player}
    header |= {key: name for key, name in names.items() if name is not None}
    if playtest := timeline.playtest:
        header["playtest"] = {
            "rating": playtest.rating,
            "carried": playtest.carried / 10,
            "seconds": playtest.seconds(timeline.length),
        }
    lines = [f'"{key}": {json.dumps(value)}' for key, value in header.items()]
    lines += [f'"actions": [{played}]', f'"undone": [{undone}]']
    return "{\n  " + ",\n  ".join(lines) + "\n}\n"


def _oldest_version(timeline: Timeline, log_text: str) -> int:
    """The oldest format that can hold the game, so that older releases open all that they can.

    Version 2 added the shuffle; 3 limits, names and forks; 4 the mechanics; and 5 own rules
    and playtests.
    """
    # The text names such a field only if it was set, and is far quicker to search than the actions.
    text = json.dumps(timeline.opening.config.rules) + (log_text if "{" in log_text else "")
    if timeline.playtest or any(f'"{JSON_NAMES[name]}"' in text for name in TABLES):
        return 5
    if any(JSON_NAMES[name] in text for name in MECHANICS):
        return 4
    has_limits = any(JSON_NAMES[name] in text for name in LIMITS)
    has_names = (timeline.opening.title, timeline.opening.player) != (None, None)
    if has_names or "fork" in timeline.assists or has_limits:
        return 3
    return 2 if "shuffle" in timeline.assists else 1


def _action_texts(actions: Iterable[Action], config: GameConfig) -> Iterator[str]:
    for action in actions:
        if isinstance(action, Move):
            yield _MOVE_TEXTS[action.source][action.target]
        elif isinstance(action, Deal):
            yield '["deal"]'
        elif isinstance(action, Shuffle):
            yield '["shuffle"]'
        elif isinstance(action, Fork):
            yield f'["fork","{action.seed}"]'
        else:
            before, config = config.to_dict(), action.config
            # What `to_dict` no longer lists is back at its default: null, for a limit.
            after = {key: getattr(GameConfig, SPELLINGS[key]) for key in before} | config.to_dict()
            changes = {key: new for key, new in after.items() if new != before.get(key)}
            yield json.dumps(["configure", changes], separators=(",", ":"))


def decode(text: str | bytes, watch: Watch = lambda _: None) -> Timeline:
    """Replay a record. Any fault in it raises a `ValueError` that says where."""
    fields = _check_header(parse_json(text))
    played, undone = _list(fields, "actions"), _list(fields, "undone")
    if len(played) + len(undone) > MAX_ACTIONS:
        raise ValueError(_TOO_LARGE)
    assists = _parse_assists(_list(fields, "assists"))
    config = GameConfig.from_dict(fields["config"])
    opening = parse_opening(config, parse_seed_text(str(fields["seed"])), fields.get("slots"))
    title, player = fields.get("challenge"), parse_player(fields.get("player"))
    title = None if title is None else parse_name("challenge", title)
    playtest = _parse_playtest(fields, len(played))
    opening = replace(opening, title=title, player=player, is_playtest=bool(playtest))
    timeline = Timeline.start(opening)
    for number, entry in enumerate(played + undone, 1):
        watch(timeline.position)
        try:
            timeline, _ = timeline.play(_parse_action(entry, timeline.position.config))
        except ValueError as error:
            raise ValueError(f"action {number}, {short_repr(entry)}, is illegal: {error}") from None
    if undone:
        timeline = timeline.take_back(len(played))
    return timeline.with_assists(*assists).with_playtest(playtest)


def _check_header(fields: object) -> dict[str, Any]:
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise ValueError(f'it is not a Coin Rush record, which has "format": "{FORMAT}"')
    check_version(fields, "version", VERSION)
    check_version(fields, "rules", RULES_VERSION)
    for key in fields:
        if key not in REQUIRED_KEYS + OPTIONAL_KEYS:
            raise ValueError(unknown_name("key", key, REQUIRED_KEYS + OPTIONAL_KEYS))
    for key in REQUIRED_KEYS:
        if key not in fields:
            raise ValueError(f'"{key}" is missing')
    return fields


def _list(fields: dict[str, Any], key: str) -> list[Any]:
    value = fields.get(key, [])
    if not isinstance(value, list):
        raise ValueError(f'"{key}" must be a list, not {short_repr(value)}')
    return value


def _parse_assists(names: list[Any]) -> set[Assist]:
    for name in names:
        if name not in ASSISTS:
            raise ValueError(unknown_name("assist", name, ASSISTS))
    return set(names)


def _parse_playtest(fields: dict[str, Any], length: int) -> Playtest | None:
    match fields:
        case {
            "challenge": str(),
            "playtest": {"rating": rating, "carried": carried, "seconds": list(seconds)},
        } if len(seconds) == length:
            return Playtest.parse(seconds, carried, rating)
        case {"playtest": _}:
            raise ValueError(
                '"playtest" needs a "challenge", and must have "rating", "carried", and "seconds" '
                "with an entry for each action"
            )
    return None


def _parse_action(entry: object, config: GameConfig) -> Action:
    match entry:
        case ["move", source, target]:
            return parse_move(source, target)
        case ["deal"]:
            return Deal()
        case ["shuffle"]:
            return Shuffle()
        case ["fork", seed]:
            return Fork(parse_seed_text(str(seed)))
        case ["configure", changes]:
            return Configure(config.replace(**by_field_name(changes)))
    raise ValueError(
        'expected ["move", source, target], ["deal"], ["shuffle"], ["fork", seed] '
        'or ["configure", {...}]'
    )
