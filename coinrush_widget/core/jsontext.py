"""Strict JSON reading, shared by all of our files."""

import json
from collections.abc import Mapping
from typing import Any

from .checks import short_repr


def parse_json(text: str | bytes) -> object:
    """Raise `ValueError`, with the cause in words, for anything but one JSON value."""
    # Given bytes, the json module itself handles a byte order mark.
    data = text.encode() if isinstance(text, str) else text
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise ValueError(f"not valid JSON, or cut short ({error})") from None
    except UnicodeDecodeError:
        raise ValueError("not valid JSON: it is not UTF-8 text") from None
    except RecursionError:
        raise ValueError("not valid JSON: it is nested too deeply") from None


def check_version(fields: Mapping[str, Any], key: str, newest: int) -> None:
    version: Any = fields.get(key)
    if type(version) not in (int, float) or not version >= 1:
        raise ValueError(f'"{key}" must be a version number, not {short_repr(version)}')
    if version > newest:
        raise ValueError(
            f'it is from a newer release ("{key}" is {version}, and this one reads up to '
            f"{newest}); upgrade coinrush-widget"
        )


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {short_repr(key)} appears twice")
        found[key] = value
    return found
